package inframanager_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

// generate returns the problems and then the files.
func generate(t *testing.T, file, target string) string {
	t.Helper()
	job, err := engine.Load(catalog.Open(""), []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	result := job.Generate(target)
	var text strings.Builder
	for _, problem := range job.Locate(append(job.Check(), result.Diagnostics...)) {
		fmt.Fprintln(&text, problem)
	}
	for _, file := range result.Files {
		fmt.Fprintf(&text, "-- %s --\n%s", file.Name, file.Text)
	}
	return text.String()
}

const (
	account  = "projects/p/serviceAccounts/a@p.iam.gserviceaccount.com"
	settings = `"project": "p", "location": "us-east1", "deploymentId": "d", "serviceAccount": "` + account + `"`
	inGit    = `, "source": {"gitSource": {"repo": "https://git.example.com/m.git"}}`
)

func external(deployment string) string {
	return `, "externalValues": {"size": {"deployment": "` + deployment + `", "outputName": "o"}}`
}

// call is a project that calls a module with a required `size` and a sensitive `token`.
func call(inputs, moreSettings string) string {
	return `{"formwork": 1, "modules": [{"name": "m", "files": [{"name": "variables.tf", "text":
		"variable \"size\" { type = number }\nvariable \"token\" {\nsensitive = true\ndefault = null\n}"}]}],
		"resources": [{"name": "size", "type": "module:m", "inputs": {` + inputs + `}},
		{"name": "d", "type": "infra-manager:Deployment", "inputs": {` + settings + moreSettings + `}}]}`
}

func plain(moreSettings string) string {
	return `{"formwork": 1, "variables": [{"name": "team", "type": "string"}],
		"resources": [{"name": "app", "type": "harness:Application", "inputs": {"name": {"$ref": "team"}}},
		{"name": "d", "type": "infra-manager:Deployment", "inputs": {` + settings + moreSettings + `}}]}`
}

func TestDeployments(t *testing.T) {
	var many []string
	for i := range 151 {
		many = append(many, fmt.Sprintf(`"v%d": {"inputValue": 1}`, i))
	}
	const near, far = "projects/p/locations/us-east1/deployments/net", "projects/p/locations/us-west1/deployments/net"
	for name, c := range map[string]struct {
		file string
		// The first of want is what the output starts with when it is a file's heading, so that no problem comes before.
		want []string
	}{
		"external value excuses a required input": {call("", inGit+external(near)), []string{"-- deployment.json", `"deploymentSource"`, "has no flag for external values"}},
		"other location":              {call("", inGit+external(far)), []string{"error: d.externalValues.size.deployment: Must be in the same project and location"}},
		"name in both maps":           {call(`"size": 1`, inGit+external(near)), []string{"error: size.size: size also comes from another deployment"}},
		"no source":                   {call(`"size": 1`, ""), []string{"error: d.source: Say where the module is"}},
		"sensitive":                   {call(`"size": 1, "token": "t"`, inGit), []string{"warning: size.token: This is sensitive"}},
		"past 2^53":                   {call(`"size": 9007199254740993`, inGit), []string{"arrives as 9007199254740992", `"inputValue": 9007199254740993`}},
		"too large":                   {call(`"size": 1, "token": "`+strings.Repeat("x", 950_000)+`"`, inGit), []string{"takes fewer than 950000"}},
		"version of a folder":         {call(`"size": 1`, `, "source": {"gcsSource": "gs://bucket/m#1"}`), []string{"Only a zip file can have"}},
		"artifacts inside the source": {call(`"size": 1`, `, "source": {"gcsSource": "gs://bucket/m"}, "artifactsGcsBucket": "gs://bucket/m/a"`), []string{"lies inside the source"}},
		"artifacts beside the source": {call(`"size": 1`, `, "source": {"gcsSource": "gs://bucket/m"}, "artifactsGcsBucket": "gs://bucket/more"`), []string{"-- deployment.json"}},
		"paid version":                {call(`"size": 1`, inGit+`, "tfVersionConstraint": ">= 1.5"`), []string{"warning: d.tfVersionConstraint: Versions after 1.5.7"}},
		"reference in a setting":      {plain(`, "labels": {"a": {"$ref": "team"}}`), []string{"error: d.labels: This is sent before"}},

		"plain resources":    {plain(`, "inputValues": {"team": "a,b"}`), []string{"-- deployment.json", "-- blueprint/main.tf", "--local-source=blueprint", "--input-values='^;^team=a,b'"}},
		"variable not given": {plain(""), []string{"error: d.inputValues: The variable team has no default"}},
		"misspelt variable":  {plain(`, "inputValues": {"team": "a", "taem": "a"}`), []string{`warning: d.inputValues.taem: The root module has no variable "taem"`}},

		"bare blueprint": {`{"gcs_source": "gs://bucket/net.zip", "input_values": {"my_key": {"input_value": {"a_b": 1}}}}`, []string{"error: deployment.serviceAccount", `"my_key"`, `"a_b": 1`, "${PROJECT:?}"}},
		"unknown field":  {"{\"terraformBlueprint\": {},\n \"serviceAcount\": \"x\"}", []string{`2:2: error: deployment.serviceAcount: Deployment has no input "serviceAcount". Did you mean serviceAccount?`}},
		"bare value":     {"{\"inputValues\": {\n\"a\": 1}}", []string{`2:1: error: blueprint.a: This must be written as {"inputValue": …}`}},
		"151 values":     {`{"inputValues": {` + strings.Join(many, ",") + `}}`, []string{"at most 150 input values, and this one has 151"}},
	} {
		got := generate(t, c.file, model.InfraManager)
		for _, want := range c.want {
			if !strings.Contains(got, want) || want == "-- deployment.json" && !strings.HasPrefix(got, want) {
				t.Errorf("%s: want %q in:\n%.1500s", name, want, got)
			}
		}
	}
}

func TestOtherTargetsLeaveTheSettingsOut(t *testing.T) {
	for _, target := range model.LanguageNames() {
		if got := generate(t, plain(""), target); strings.Contains(got, account) || !strings.HasPrefix(got, "-- ") {
			t.Errorf("%s:\n%s", target, got)
		}
	}
	got := generate(t, call("", inGit+external("projects/p/locations/us-east1/deployments/net")), "hcl")
	if !strings.Contains(got, "size = var.size") || !strings.Contains(got, `variable "size"`) || strings.Contains(got, "error") {
		t.Errorf("an external value is no variable in:\n%s", got)
	}
}
