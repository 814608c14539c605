package ownfiles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/secrets"
	"formwork/internal/workspace"
)

func choosing(t *testing.T, job *engine.Job, name string) *engine.Job {
	t.Helper()
	job, err := engine.LoadOwn(types, job.Scope.Project.Own.Choosing(name))
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func reloaded(t *testing.T, project *model.Project) *engine.Job {
	t.Helper()
	job, err := engine.Load(types, projectfile.Compact(project))
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func filesOf(texts map[string]string) (files []importer.File) {
	for name, text := range texts {
		files = append(files, importer.File{Name: name, Data: []byte(text)})
	}
	return files
}

var environments = map[string]string{
	"main.tf":          "variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" {}\nvariable \"word\" { sensitive = true }\n",
	"terraform.tfvars": "a = \"base\"\nb = \"base\"\n", "env/prod.tfvars": "a = \"prod\"\nword = \"hunter2\"\n", "broken.tfvars": "a = \"\n",
}

func TestTheChosenFileGivesTheValues(t *testing.T) {
	job := open(t, environments, ".")
	for _, c := range [][2]string{
		{"env/prod.tfvars", "prod in env/prod.tfvars, base in terraform.tfvars,  in env/prod.tfvars"},
		{"", "base in terraform.tfvars, base in terraform.tfvars,  in terraform.tfvars"},
	} {
		job = reloaded(t, choosing(t, job, c[0]).Scope.Project)
		project, got := job.Scope.Project, []string(nil)
		for i, variable := range project.Variables[:3] {
			got = append(got, variable.Value.Literal()+" in "+project.ValuesFileOf(model.ItemPath(model.VariablesKey, i)))
		}
		if strings.Join(got, ", ") != c[1] {
			t.Errorf("with %q, got %q", c[0], got)
		}
		generated := map[string]string{}
		for _, file := range job.Generate(model.HCLSource).Files {
			generated[file.Name] = file.Text
		}
		if diff := cmp.Diff(environments, generated); diff != "" {
			t.Errorf("with %q, the code differs:\n%s", c[0], diff)
		}
	}
	if _, err := engine.LoadOwn(types, job.Scope.Project.Own.Choosing("broken.tfvars")); err == nil || !strings.HasPrefix(err.Error(), "broken.tfvars:1:") {
		t.Errorf("choosing a broken file gives %v", err)
	}
}

func TestWhatAVariablesFileDoesNotFollowIsSaid(t *testing.T) {
	job := choosing(t, open(t, environments, "."), "env/prod.tfvars")
	var got []string
	for _, d := range reloaded(t, applied(t, job.Scope.Project, []string{`variables[0].name = "z"`, `variables[0].value =`})).Generate(model.HCLSource).Diagnostics {
		got = append(got, d.Path.String()+": "+d.Message)
	}
	want := []string{"variables[0].name: broken.tfvars cannot be read, so it keeps the name a.", "variables[0].value: With no value in env/prod.tfvars, the one in terraform.tfvars counts."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestALinkKeepsTheChoiceAndWhatIsNoSecret(t *testing.T) {
	for _, name := range []string{"env/prod.tfvars", ""} {
		// The secret that was there before the edit is still among the saved texts.
		edited, err := written(applied(t, choosing(t, open(t, environments, "."), "env/prod.tfvars").Scope.Project, []string{`variables[3].value = "hunter2-new"`}))
		if err != nil {
			t.Fatal(err)
		}
		job, err := engine.LoadOwn(types, edited.Choosing(name))
		if err != nil {
			t.Fatal(err)
		}
		safe, leftOut := new(secrets.Finder).Without(reloaded(t, job.ForBrowser()).Scope)
		if text := string(projectfile.Compact(safe)); strings.Contains(text, "hunter2") || !strings.Contains(strings.Join(leftOut, " "), "word") || !slices.Contains(leftOut, "broken.tfvars") {
			t.Errorf("with %q, %q is left out of %s", name, leftOut, text)
		}
		if file := safe.Own.File("env/prod.tfvars"); strings.TrimSpace(file.Text) != `a = "prod"` || file.InForce != (name != "") {
			t.Errorf("with %q, the file is %+v", name, file)
		}
	}
}

func TestAFolderOpensWhateverItsOptionalFilesAre(t *testing.T) {
	disk := filesOf(map[string]string{
		"app/main.tf": `variable "a" {}`, "app/prod.tfvars": `a = "prod"`, "app/vars/eu/terraform.tfvars": "a = ", "app/child/main.tf": "", "app/child/test.tfvars": "",
		"app/encrypted.tfvars": "\x00GITCRYPT\x00\xff\xfe\x80", "app/huge.tfvars": strings.Repeat("#\n", model.MaxTreeSize), "elsewhere/prod.tfvars": "a = 1",
	})
	job, err := engine.LoadTree(types, disk)
	if err != nil {
		t.Fatal(err)
	}
	own := job.Scope.Project.Own.Choosing("app/prod.tfvars")
	var optional []string
	for _, file := range own.Optional(own.Folder) {
		optional = append(optional, file.Name)
	}
	if !slices.Equal(optional, []string{"app/prod.tfvars", "app/vars/eu/terraform.tfvars"}) || !slices.Equal(own.Folders(), []string{"app", "app/child"}) {
		t.Errorf("got %q, and the modules %q", optional, own.Folders())
	}
	if joined, err := workspace.Join(own, disk, false); err != nil || joined.HasNews {
		t.Errorf("the same disk gives %+v, %v", joined, err)
	}
	disk[slices.IndexFunc(disk, func(file importer.File) bool { return file.Name == "app/prod.tfvars" })].Data = []byte(`a = "new"`)
	if joined, err := workspace.Join(own, disk, false); err != nil || joined.Own.Chosen("app") == nil || joined.Own.Chosen("app").Text != `a = "new"` {
		t.Errorf("a change on disk gives %+v, %v", joined.Own, err)
	}
}

func TestFilesOpenTogetherWithTheirOptionalValues(t *testing.T) {
	job, err := engine.LoadModule(types, filesOf(map[string]string{"variables.tf": `variable "a" {}`, "prod.tfvars": `a = "prod"`, "broken.tfvars": "{"}))
	if err != nil {
		t.Fatal(err)
	}
	if before, after := job.Scope.Project.Variables[0].Value, choosing(t, job, "prod.tfvars").Scope.Project.Variables[0].Value; before.IsSet() || after.Literal() != "prod" {
		t.Errorf("got %v, then %v", before, after)
	}
}
