package catalog_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/model"
)

// writeModule makes a module whose one variable has the given name.
func writeModule(t *testing.T, dir, variable string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "variables.tf"), fmt.Appendf(nil, "variable %q {}\n", variable), 0o644); err != nil {
		t.Fatal(err)
	}
}

// addModule returns the added module's variable and source.
func addModule(t *testing.T, types *catalog.Catalog, source, name, typeName string) string {
	t.Helper()
	if _, _, err := types.AddModules(t.Context(), source, catalog.ModuleOptions{Name: name}); err != nil {
		t.Fatal(err)
	}
	schema, err := types.Lookup(typeName)
	if schema == nil {
		t.Fatalf("%s is missing: %v", typeName, err)
	}
	local, err := types.LocalSource(schema)
	if err != nil {
		t.Fatal(err)
	}
	return schema.Properties[0].Name + " " + cmp.Or(local, schema.TerraformModule.Source)
}

func TestAModuleFromAFolder(t *testing.T) {
	types, dir := catalog.Open(t.TempDir()), filepath.Join(t.TempDir(), "bucket")
	writeModule(t, dir, "first")
	t.Chdir(dir)
	if got := addModule(t, types, ".", "", "module:bucket"); got != "first "+filepath.ToSlash(dir) {
		t.Errorf("got %s", got)
	}
	if matches, err := types.Search("bucket"); len(matches) == 0 || matches[0].Type != "module:bucket" {
		t.Errorf("search finds %v, %v", matches, err)
	}
	writeModule(t, dir, "not a name")
	if _, _, err := types.AddModules(t.Context(), dir, catalog.ModuleOptions{}); err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, "variables.tf")+":1:10: ") {
		t.Errorf("got %v", err)
	}
	if schema, err := types.Lookup("module:bucket"); err != nil || schema.Property("first") == nil {
		t.Errorf("the failure changed the catalog: %v", err)
	}
}

func runGit(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return strings.TrimSpace(string(output))
}

// newRepository has a tag, a branch and a commit that differ from its head, and returns that commit.
func newRepository(t *testing.T) (dir, commit string) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir = t.TempDir()
	runGit(t, dir, "init")
	save := func(variable string) {
		writeModule(t, filepath.Join(dir, "modules", "vpc"), variable)
		runGit(t, dir, "add", ".")
		runGit(t, dir, "commit", "-m", variable)
	}
	save("tagged")
	runGit(t, dir, "tag", "-a", "v1", "-m", "v1")
	save("branched")
	runGit(t, dir, "branch", "feature/x")
	save("committed")
	commit = runGit(t, dir, "rev-parse", "HEAD")
	save("latest")
	return dir, commit
}

func TestAModuleFromGit(t *testing.T) {
	dir, commit := newRepository(t)
	types, address := catalog.Open(t.TempDir()), "file://"+filepath.ToSlash(dir)
	for query, variable := range map[string]string{"": "latest", "?ref=v1": "tagged", "?ref=feature/x": "branched", "?ref=" + commit: "committed", "?ref=" + commit[:8]: "committed"} {
		source := address + "//modules/vpc" + query
		if got := addModule(t, types, source, "", "module:vpc"+cmp.Or(query, model.RefMark)); got != variable+" git::"+source {
			t.Errorf("got %s, want %s", got, variable)
		}
	}
	for source, want := range map[string]string{
		address:                   "no .tf or .tofu file",
		address + "//nowhere":     "has no folder nowhere",
		address + "//../x":        "outside the repository",
		address + "?ref=v9":       "v9",
		address + "?ref=abcdef12": "has no tag, branch or commit abcdef12",
		address + "?ref=--all":    "is not a tag, a branch or a commit",
		"git::--version":          "not the address of a Git repository",
		"git::ext::true":          "transport 'ext' not allowed",
	} {
		if _, _, err := types.AddModules(t.Context(), source, catalog.ModuleOptions{Name: "m"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestCredentialsAreUsedButNeverKept(t *testing.T) {
	dir, _ := newRepository(t)
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "hush" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	defer server.Close()
	t.Setenv("no_proxy", "*")
	types := catalog.Open(t.TempDir())
	as := func(user string) string {
		return strings.Replace(server.URL, "://", "://"+user, 1) + "/.git//modules/vpc"
	}
	if got := addModule(t, types, as("me:hush@"), "", "module:vpc"); got != "latest git::"+as("") {
		t.Errorf("got %s", got)
	}
	for _, user := range []string{"", "hush@", "me:hush-wrong@", "me:hush/x@"} {
		if _, _, err := types.AddModules(t.Context(), as(user), catalog.ModuleOptions{}); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("as %q: got %v", user, err)
		}
	}
}

func TestAProjectsModulesHideTheCatalogs(t *testing.T) {
	module := func(name, text string) model.Module {
		return model.Module{Name: name, Files: []model.ModuleFile{{Name: "variables.tf", Text: text}}}
	}
	types := catalog.Open("")
	project := &model.Project{
		Modules:   []model.Module{module("example-network", `variable "own" {}`), module("example-service", "variable {")},
		Resources: []model.Resource{{Type: "module:example-network"}, {Type: "module:example-service"}},
	}
	schemas, err := types.SchemasFor(project)
	if err != nil {
		t.Fatal(err)
	}
	own := schemas.ByType["module:example-network"]
	if own.Property("own") == nil || own.TerraformModule.Bundled {
		t.Errorf("got %+v", own)
	}
	if reason := schemas.Unknown("module:example-service"); schemas.ByType["module:example-service"] != nil || !strings.Contains(reason, "cannot be read: variables.tf:1:") {
		t.Errorf("got %s", reason)
	}
	if again, _ := types.SchemasFor(project); again.ByType[own.Type] != own {
		t.Error("the same text was read twice")
	}
	project.Modules[0] = module("example-network", `variable "edited" {}`)
	if edited, _ := types.SchemasFor(project); edited.ByType[own.Type].Property("edited") == nil {
		t.Error("an edit was not read")
	}
}
