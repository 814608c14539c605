package translation

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/conformance/clouds"
	"formwork/conformance/judge"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

var functionTargets = flag.String("function-targets", "yaml", "the languages, beside HCL, that must give the values of Pulumi YAML's functions")

const (
	dataText   = "é\r\n"
	hiddenText = "hunter2"
)

// exported is an output's value with no marks inside it.
type exported struct {
	Value     any
	Sensitive bool
}

// pulumi-yaml's evaluator runs the program as it was written, and each translation has to export the same.
func TestPulumiYAMLsFunctionsKeepTheirValues(t *testing.T) {
	text := must(os.ReadFile("testdata/functions.yaml"))
	for _, function := range model.Functions {
		isAsset := function.Result == model.AssetType || function.Result == model.ArchiveType
		if !isAsset && !strings.Contains(string(text), "fn::"+model.NameInYAML(function.Name)+":") {
			t.Errorf("the program lacks %s", function.Name)
		}
	}
	types, cache := catalog.Open(t.TempDir()), must(toolbox.OpenCache())
	job := must(engine.Load(types, text))
	job.Rewrite()
	generate := func(target string) (files []judge.File) {
		result := job.Generate(target)
		if problems := job.Locate(append(job.Check(), result.Diagnostics...)); slices.ContainsFunc(problems, func(p engine.Problem) bool { return p.Severity == model.Error }) {
			t.Fatalf("%s: %v", target, problems)
		}
		for _, file := range result.Files {
			files = append(files, judge.File{Name: file.Name, Text: file.Text})
		}
		return files
	}
	run := func(target string, files []judge.File) map[string]exported {
		program := judge.Program{
			ID: "p0", Project: "functions", Files: files, Data: []judge.File{{Name: "data.txt", Text: dataText}},
			Config: []judge.Setting{{Name: "hidden", Text: hiddenText, Secret: true}},
			Mocks:  []judge.Mock{mockOf("random_pet", "my-pet", map[string]any{"id": "id", "separator": "a", "length": 4})},
		}
		batch := judge.Batch{Programs: []judge.Program{program}, Packages: []*sdk.Package{must(randomPackage(types))}, Cache: cache, Scratch: t.TempDir()}
		verdict := must(clouds.Judges[target].Judge(t.Context(), batch))[0]
		if verdict.Failed != "" {
			t.Errorf("%s: %s: %s", target, verdict.Failed, verdict.Message)
		}
		outputs := map[string]exported{}
		for name, value := range verdict.Outputs {
			var output exported
			output.Value = withoutMarks(value, &output.Sensitive)
			outputs[name] = output
		}
		return outputs
	}
	want := run("yaml", []judge.File{{Name: "Pulumi.yaml", Text: string(text)}})
	if len(want) != len(job.Scope.Project.Outputs) {
		t.Fatalf("the original exports %v", want)
	}
	for target := range strings.SplitSeq(*functionTargets, ",") {
		if diff := cmp.Diff(want, run(target, generate(target))); diff != "" {
			t.Errorf("%s (-pulumi-yaml +ours):\n%s", target, diff)
		}
	}
	tofu := must(opentofu.Open(t.Context(), cache))
	defer tofu.Close()
	files := map[string][]byte{"main.tf": []byte(generate("hcl")[0].Text), "data.txt": []byte(dataText), "terraform.tfvars": []byte(`hidden = "` + hiddenText + `"`)}
	var state struct{ Outputs map[string]exported }
	if err := json.Unmarshal(must(apply(t.Context(), tofu, files)), &state); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, state.Outputs); diff != "" {
		t.Errorf("hcl (-pulumi-yaml +OpenTofu):\n%s", diff)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func withoutMarks(value any, isSecret *bool) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = withoutMarks(item, isSecret)
		}
	case map[string]any:
		if value[judge.SignatureKey] == judge.SecretSignature {
			*isSecret = true
			return withoutMarks(value["value"], isSecret)
		}
		for key, field := range value {
			value[key] = withoutMarks(field, isSecret)
		}
	}
	return value
}
