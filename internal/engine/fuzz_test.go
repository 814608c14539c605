package engine_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// FuzzAnyFile takes each format from its reader to every target, and into the form.
func FuzzAnyFile(f *testing.F) {
	for _, pattern := range []string{
		"../../examples/*.*[ln]", "../../examples/modules/*/variables.tf", "../importer/testdata/*.*", "../importer/terraform/testdata/stack/*", "../importer/terraform/testdata/*.tf.json",
	} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(text)
		}
	}
	f.Add([]byte(`{"terraformBlueprint": {"gcsSource": "gs://a/b", "inputValues": {"a": {"inputValue": [1]}}}, "name": "projects/p/locations/l/deployments/d"}`))
	for _, text := range codegentest.Cases(f) {
		f.Add([]byte(text))
	}
	types := codegentest.Catalog(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		job, err := engine.Load(types, text)
		if _, isInput := engine.InputProblem(err); isInput {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, target := range model.TargetNames() {
			job.Locate(append(job.Check(), job.Generate(target).Diagnostics...))
		}
		saved := projectfile.Compact(job.Scope.Project)
		reopened, err := projectfile.Decode(saved)
		if err != nil || !bytes.Equal(projectfile.Compact(reopened), saved) {
			t.Fatalf("the saved project does not open as it was: %v\n%s", err, saved)
		}
		form := editor.New(reopened, job.Scope.Schemas, model.Targets[0].Name)
		for _, item := range reopened.Items(model.Sections...) {
			form.Update(editor.Event{Action: editor.Select, Path: item.String()})
		}
	})
}
