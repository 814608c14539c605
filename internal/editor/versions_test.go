package editor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/catalog"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

var queueVersions = map[string]string{
	"1.0.0": `
variable "name" { type = string }
variable "legacy" { default = "" }
variable "unused" { default = "" }
variable "team" { default = "core" }
variable "size" {
  type    = string
  default = null
}
variable "count_of" {
  type    = number
  default = null
}
variable "days" { default = 7 }
variable "readers" {
  type    = list(object({ id = string, role = optional(string) }))
  default = []
}`,
	"2.0.0": `
variable "name" { type = string }
variable "region" { type = string }
variable "team" {}
variable "fifo" { default = false }
variable "size" {
  type    = number
  default = null
}
variable "count_of" {
  type    = string
  default = null
}
variable "days" { default = 14 }
variable "readers" {
  type    = list(object({ id = string, scope = optional(string) }))
  default = []
}`,
}

// versionedForm is an editor with a server that answers at once.
type versionedForm struct {
	*editor.Editor
	t     *testing.T
	types *catalog.Catalog
}

func openWithVersions(t *testing.T, source, code string) versionedForm {
	types := catalog.Open(t.TempDir())
	for version, text := range queueVersions {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "variables.tf"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, _, err := types.AddModules(t.Context(), dir, catalog.ModuleOptions{Name: "queue", Source: source, Version: version}); err != nil {
			t.Fatal(err)
		}
	}
	job, err := engine.LoadFile(types, importer.File{Name: "main.tf", Data: []byte(code)})
	if err != nil {
		t.Fatal(err)
	}
	return versionedForm{editor.New(job.Scope.Project, job.Scope.Schemas, "hcl"), t, types}
}

func (f versionedForm) job() *engine.Job {
	job, err := engine.Load(f.types, projectfile.Compact(f.Project()))
	if err != nil {
		f.t.Fatal(err)
	}
	return job
}

func (f versionedForm) do(action editor.Action, path, value string) {
	for f.Update(editor.Event{Action: action, Path: path, Value: value}); len(f.MissingTypes()) > 0; {
		f.AddSchemas(f.MissingTypes(), f.job().Scope.Schemas)
	}
}

func (f versionedForm) code() string { return f.job().Generate("hcl").Files[0].Text }

// version returns the labels of the Version's options, with the chosen one in brackets, and then its messages and changes.
// A ! marks a group that needs work, and a * an input that the call sets.
func (f versionedForm) version() (lines []string) {
	field := f.View().Settings[slices.IndexFunc(f.View().Settings, func(field *editor.Field) bool { return field.Label == "Version" })]
	var labels []string
	for _, option := range field.Options {
		if labels = append(labels, option.Label); option.Selected {
			labels[len(labels)-1] = "[" + option.Label + "]"
		}
	}
	lines = append(lines, strings.Join(labels, ", "))
	for _, message := range field.Messages {
		lines = append(lines, string(message.Level)+": "+message.Text)
	}
	if field.Changes != nil {
		lines = append(lines, field.Changes.Summary)
		for _, group := range field.Changes.Groups {
			line := map[bool]string{true: "! "}[group.NeedsWork] + group.Title
			for _, change := range group.Changes {
				line += " | " + strings.TrimSpace(change.Name+map[bool]string{true: "*"}[change.IsSet]+" "+change.Detail)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

const queueInputs = `
  size     =  5 # text in the first version
  name     = "jobs"
  count_of = "3"
  legacy   = "kept"
  readers  = [{ id = "a", role = "r" }]
}
`

func TestMovingACallChangesOneLineAndSaysWhatDiffers(t *testing.T) {
	for _, c := range []struct{ source, before, after, options string }{
		{"acme/queue/aws", "source = \"registry.terraform.io/acme/queue/aws\"\n  version = \"~> 1.0\" # why", "source = \"registry.terraform.io/acme/queue/aws\"\n  version = \"2.0.0\" # why", "[~> 1.0 (gives 1.0.0)], 2.0.0 (newest), 1.0.0, A constraint…"},
		{"git::https://example.com/queue.git", `source = "git::https://example.com/queue?ref=1.0.0&depth=1"`, `source = "git::https://example.com/queue?ref=2.0.0&depth=1"`, "2.0.0 (newest), [1.0.0]"},
	} {
		const start = "module \"jobs\" {\n  "
		f := openWithVersions(t, c.source, start+c.before+queueInputs)
		if diff := cmp.Diff([]string{c.options}, f.version()); diff != "" {
			t.Error(diff)
		}
		f.do(editor.Choose, "resources[0].version", "=2.0.0")
		if diff := cmp.Diff(start+c.after+queueInputs, f.code()); diff != "" {
			t.Error(diff)
		}
		want := []string{
			"From 1.0.0 to 2.0.0, these inputs change. What you entered is kept.",
			"! Now required: 2 | region new | team",
			"! Removed: 3, 2 set here | legacy* | readers[*].role* | unused",
			"! Other type: 2, 2 set here | count_of* number → string | size* string → number",
			"Other default: 1 | days 7 → 14",
			"Added: 2 | fifo | readers[*].scope",
		}
		if diff := cmp.Diff(want, f.version()[1:]); diff != "" {
			t.Error(diff)
		}
		if !slices.ContainsFunc(f.View().Problems.List, func(p editor.Problem) bool { return p.Place == "jobs.legacy" && p.Level == editor.ErrorLevel }) {
			t.Errorf("the removed input is no error: %v", f.View().Problems.List)
		}
		f.do(editor.Undo, "", "")
		if f.code() != start+c.before+queueInputs || f.View().Bar.CanUndo || len(f.version()) != 1 {
			t.Errorf("one undo gives %s\n%v", f.code(), f.version())
		}
	}
}

func TestAnAddedCallNamesTheNewestVersion(t *testing.T) {
	f := openWithVersions(t, "acme/queue/aws", "module \"old\" {\n  source  = \"acme/queue/aws\"\n  version = \"0.9.0\"\n}\n")
	if got := f.version(); len(got) != 2 || !strings.HasPrefix(got[1], "warning: No version of this module in the catalog fits 0.9.0; it has 2.0.0 and 1.0.0.") {
		t.Errorf("got %v", got)
	}
	for i := range 2 {
		f.do(editor.Add, model.ResourcesKey, "module:queue")
		if call := f.Project().Resources[1+i]; call.Version != "2.0.0" || strings.Count(f.code(), `version = "2.0.0"`) != 1+i {
			t.Errorf("got %+v in %s", call, f.code())
		}
	}
	f.do(editor.Choose, "resources[2].version", "other")
	f.do(editor.TypeText, "resources[2].version", "< 2.0")
	if got := f.version(); !strings.Contains(f.code(), `version = "< 2.0"`) || !strings.HasPrefix(got[1], "From 2.0.0 to 1.0.0") {
		t.Errorf("got %v in %s", got, f.code())
	}
}
