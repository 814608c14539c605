// Package inframanager_test holds the infra-manager target to Google's own types and client, and to a shell.
package inframanager_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"formwork/examples"
	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

type object = map[string]any

var awkwardTexts = []string{
	"", "plain", "a,b", "a=b,c=d", `it's "quoted"`, "$(touch injected)", "`touch injected`", "${x} $${y} %{z}", "one\ntwo\n", "crlf\r\n",
	`C:\new\`, "^;^", ",;|~#@!:+*", "-x", " padded ", "日本語 😀", "<&>", "tab\t", "007", "true",
}

// A request is a deployment as its test states it, in the API's own terms.
type request struct {
	name string
	// inputs and settings make the project; body is what the API should receive.
	inputs, settings, body object
}

const (
	parent         = "projects/my-project/locations/us-central1"
	deploymentID   = "shop"
	serviceAccount = "projects/my-project/serviceAccounts/deployer@my-project.iam.gserviceaccount.com"
)

var gitSource = object{"repo": "https://git.example.com/m.git", "directory": "modules/a b", "ref": "release/1"}

func newRequest(name string, inputs, passedOn object) request {
	values := object{}
	for key, value := range inputs {
		values[key] = object{"inputValue": value}
	}
	r := request{name: name, inputs: inputs}
	r.settings = object{"project": "my-project", "location": "us-central1", "deploymentId": deploymentID, "serviceAccount": serviceAccount}
	r.body = object{
		"name": parent + "/deployments/" + deploymentID, "serviceAccount": serviceAccount,
		"terraformBlueprint": object{"gitSource": gitSource, "inputValues": values},
	}
	for key, value := range passedOn {
		r.settings[key], r.body[key] = value, value
	}
	return r
}

func requests() []request {
	all := []request{
		newRequest("no inputs", object{}, nil),
		newRequest("plain values", object{"count": 3, "ratio": 0.25, "on": false, "zones": []any{"a", "b"}, "disk": object{"size": 10, "tags": []any{}}}, nil),
		newRequest("odd values", object{"nothing": nil, "low": -1, "empty": object{}, "tagged": object{"$ref": "x"}, "snake": object{"input_value": 1}}, nil),
		newRequest("every setting", object{"a": "b"}, object{
			"tfVersionConstraint": "=1.5.7", "workerPool": parent + "/workerPools/private", "artifactsGcsBucket": "gs://logs/it's here",
			"importExistingResources": true, "quotaValidation": "ENFORCED", "providerConfig": object{"sourceType": "SERVICE_MAINTAINED"},
			"labels": object{"team": "shop"}, "annotations": object{"my_note": "a,b"},
		}),
	}
	external := newRequest("external value from storage", object{"a": "b"}, nil)
	origin := object{"deployment": parent + "/deployments/network", "outputName": "subnet_id"}
	external.settings["externalValues"], external.settings["source"] = object{"subnet": origin}, object{"gcsSource": "gs://bucket/m.zip#12"}
	external.body["terraformBlueprint"] = object{
		"gcsSource": "gs://bucket/m.zip#12", "inputValues": object{"a": object{"inputValue": "b"}},
		"externalValues": object{"subnet": object{"deploymentSource": origin}},
	}
	all = append(all, external)

	for i, text := range awkwardTexts {
		all = append(all,
			newRequest(fmt.Sprintf("text %d", i), object{"first": text, "second": "x"}, object{"annotations": object{"note": text}}),
			newRequest(fmt.Sprintf("text %d in a collection", i), object{"list": []any{text}, "map": object{text: 1}}, nil))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		all = append(all, newRequest(fmt.Sprintf("random %d", i), object{"a": randomValue(random, 3), "b-2": randomValue(random, 2)}, nil))
	}
	return all
}

func randomValue(random *rand.Rand, depth int) any {
	text := func() string {
		if random.IntN(4) == 0 {
			return awkwardTexts[random.IntN(len(awkwardTexts))]
		}
		return []string{"a", "in", "index", "for", "format", "true_name", "x-1", "a b", "#c", "//", "{}", "it's"}[random.IntN(12)]
	}
	switch random.IntN(3 + 2*min(depth, 1)) {
	case 0:
		return text()
	case 1:
		return float64(random.IntN(400)-20) / 4
	case 2:
		return random.IntN(2) == 0
	case 3:
		return []any{randomValue(random, depth-1), randomValue(random, depth-1)}
	}
	return object{text(): randomValue(random, depth-1), "k": randomValue(random, depth-1)}
}

func marshal(t *testing.T, v any) []byte {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// project writes the request as a project file.
func (r request) project(t *testing.T) []byte {
	t.Helper()
	literal := func(v any) *model.Value {
		value, err := model.DecodeLiteral(json.NewDecoder(bytes.NewReader(marshal(t, v))))
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	return marshal(t, object{"formwork": 1, "resources": []object{
		{"name": "m", "type": "module:m", "source": "git::https://git.example.com/m.git//modules/a b?ref=release/1", "inputs": literal(r.inputs)},
		{"name": "deployment", "type": model.DeploymentType, "inputs": literal(r.settings)},
	}})
}

// generate returns the download's files by name.
func generate(t *testing.T, file []byte) map[string][]byte {
	t.Helper()
	job, err := engine.Load(catalog.Open(""), file)
	if err != nil {
		t.Fatal(err)
	}
	result := job.Generate(model.InfraManager)
	if diagnostics := append(job.Check(), result.Diagnostics...); model.HasErrors(diagnostics) {
		t.Fatalf("%v", job.Locate(diagnostics))
	}
	files := map[string][]byte{}
	for _, file := range result.Files {
		files[file.Name] = []byte(file.Text)
	}
	return files
}

func example(t *testing.T, name string) map[string][]byte {
	t.Helper()
	text, _ := examples.Project(name)
	return generate(t, text)
}
