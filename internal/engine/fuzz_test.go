package engine_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/importer"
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
	types := catalog.Open("")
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

func TestInputPastALimitIsRefused(t *testing.T) {
	repeated := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for text, want := range map[string]string{
		"outputs:\n" + repeated("  o%d: 1\n", model.MaxItems+1):                                                 "at most 10000 variables, locals",
		repeated("moved { from = a.b%d }\n", model.MaxItems+1):                                                  "at most 10000 blocks",
		repeated("resource \"aws_vpc\" \"a%d\" {}\n", importer.MaxResources+1):                                  "at most 2000 resources",
		`{"locals": {"a": ` + strings.Repeat("[", 90) + strings.Repeat("]", 90) + "}}":                          "nested too deeply",
		"outputs:\n  o:\n" + repeated("    k%d: 1\n", model.MaxKeys+1):                                          "at most 5000 keys",
		"variables:\n  big: [" + strings.Repeat("1,", 5000) + "]\noutputs:\n" + repeated("  o%d: ${big}\n", 40): "at most 150000 values",
		"locals { a = try([" + strings.Repeat("0.1,", model.MaxValues+1) + "]) }":                               "at most 150000 values",
		"locals { a = 1e999999999 }":                                                                            "too many digits",
	} {
		_, err := engine.Load(catalog.Open(""), []byte(text))
		if problem, isInput := engine.InputProblem(err); !isInput || !strings.Contains(problem.Message, want) {
			t.Errorf("%.40q gives %v", text, err)
		}
	}
}
