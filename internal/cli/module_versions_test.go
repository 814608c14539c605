package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// wantRun runs a command, and looks for each text in what it prints.
func wantRun(t *testing.T, status int, stdin string, args []string, wants ...string) string {
	t.Helper()
	got := run(t, stdin, args...)
	for _, want := range wants {
		if !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%v: want %q in %+v", args, want, got)
		}
	}
	if got.status != status {
		t.Errorf("%v: want status %d, got %+v", args, status, got)
	}
	return got.stdout
}

var generateHCL = []string{"generate", "-", "--target", "hcl"}

// addQueue adds a module whose one required input is named after its version, beside an optional size.
func addQueue(t *testing.T, source, version string, wants ...string) {
	t.Helper()
	input := "in_" + strings.NewReplacer(".", "_", "-", "_").Replace(version)
	dir := terraformFolder(t, "main.tf", fmt.Sprintf("variable %q {}\nvariable \"size\" { default = 1 }", input))
	wantRun(t, 0, "", []string{"add", dir, "--name", "queue", "--source", source, "--version", version}, wants...)
}

func TestWhatCallsName(t *testing.T) {
	const registry, git = "app.example.com/acme/queue/aws", "git::https://example.com/q.git"
	for _, c := range []struct{ form, flags, want string }{
		{"", "--source " + registry + " --version v2.1.0", "source  = \"" + registry + "\"\n  version = \"2.1.0\"\n"},
		{"", "--source " + git + "?depth=1 --version v2", `source = "` + git + "?depth=1&ref=v2\"\n}"},
		{"", "--source git::https://me:hush@example.com/q.git?ref=v1&sshkey=hush", `source = "` + git + "?ref=v1\"\n}"},
		{"", "--source https://me:hush@example.com/q.zip", "source = \"https://example.com/q.zip\"\n}"},
		{"", "--source ../shared/queue --version 1.0.0", "source = \"../shared/queue\"\n}"},
		{"source: " + registry + "\nversion: 1.0.0", "", "source  = \"" + registry + "\"\n  version = \"1.0.0\"\n"},
		{"source: " + registry + "\nversion: ~> 1.2", "", `version = "~> 1.2"`},
		{"source: " + registry + "\nversion: ~> 1.2", "--version 1.3.0", `version = "1.3.0"`},
		{"source: " + registry + "\nversion: 1.0.0", "--source " + git + "?ref=v3", `source = "` + git + "?ref=v3\"\n}"},
		{"source: " + registry + "\nversion: 1.0.0", "--source " + git, `source = "` + git + "\"\n}"},
		{"source: ./modules/queue", "", "source = \"./modules/queue\"\n}"},
	} {
		catalog := t.TempDir()
		t.Setenv("FORMWORK_CATALOG", catalog)
		dir := terraformFolder(t, "main.tf", `variable "a" { default = 1 }`, "formwork.yaml", "formworkForm: 1\n"+c.form)
		said := wantRun(t, 0, "", append([]string{"add", dir, "--name", "queue"}, strings.Fields(c.flags)...))
		wantRun(t, 0, run(t, "", "new", "module:queue").stdout, generateHCL, c.want)
		files, _ := filepath.Glob(filepath.Join(catalog, "modules", "*"))
		if stored, err := os.ReadFile(files[0]); err != nil || strings.Contains(string(stored)+said, "hush") || strings.Contains(string(stored), dir) {
			t.Errorf("%s: said %s and stored %s, %v", c.flags, said, stored, err)
		}
	}
	dir := terraformFolder(t, "main.tf", `variable "a" {}`)
	wantRun(t, 1, "", []string{"add", dir, "--source", "modules/queue"}, "none that Terraform takes")
	wantRun(t, 1, "", []string{"add", dir, "--source", registry, "--version", "main"}, "a registry's versions are numbers")
}

func TestEachCallGetsItsOwnVersion(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	const source = "acme/queue/aws"
	addQueue(t, source, "1.9.0")
	saved := run(t, "", "new", "module:queue").stdout
	addQueue(t, source, "2.0.0")
	addQueue(t, source, "1.10.0", "new calls get 2.0.0")
	addQueue(t, source, "3.0.0-rc1")
	addQueue(t, source, "2.0.0")
	wantRun(t, 0, "", []string{"list", "module:queue"}, "module:queue  2.0.0, 1.10.0, 1.9.0, 3.0.0-rc1  ")
	wantRun(t, 0, saved, generateHCL, `version = "1.9.0"`, "in_1_9_0")
	wantRun(t, 0, "", []string{"new", "module:queue"}, `"version": "2.0.0"`)
	wantRun(t, 0, "", []string{"new", "module:queue@~> 1.0"}, `"version": "1.10.0"`)

	var calls string
	for constraint, input := range map[string]string{"": "2_0_0", "~> 1.9": "1_10_0", "~> 1.9.0": "1_9_0", ">= 1, != 2.0.0": "1_10_0", "3.0.0-rc1": "3_0_0_rc1", "= 1.9": "1_9_0"} {
		version := fmt.Sprintf("version = %q", constraint)
		calls += fmt.Sprintf("module \"m%d\" {\nsource = %q\n%s\nin_%s = 1\n}\n", len(calls), source, strings.TrimSuffix(version, `version = ""`), input)
	}
	if got := run(t, calls, "check", "-", "--strict"); got != (outcome{}) {
		t.Errorf("got %+v for %s", got, calls)
	}
	const unmet = "module \"m\" {\nsource = \"acme/queue/aws\"\nversion = \">= 3.0.0-beta\"\nnovel = 1\n}\noutput \"o\" { value = module.m.novel }"
	wantRun(t, 0, unmet, []string{"check", "-"}, "<stdin>:3:1: warning: m: No version of this module in the catalog fits >= 3.0.0-beta", "against another version")
	wantRun(t, 1, unmet, []string{"check", "-", "--strict"})

	rules := terraformFolder(t, "rules.yaml", "formworkRules: 2\nrules:\n  module:queue:\n    - {at: size, range: {max: 5}}\n    - {at: in_1_9_0, allowed: [a]}\n")
	wantRun(t, 0, "", []string{"add", filepath.Join(rules, "rules.yaml")})
	if said := wantRun(t, 1, strings.ReplaceAll(calls, " = 1\n", " = 1\nsize = 6\n"), []string{"check", "-"}); strings.Count(said, ".size: ") != 6 || strings.Count(said, ".in_1_9_0: ") != 2 {
		t.Errorf("the rules gave %s", said)
	}
	wantRun(t, 1, strings.Replace(unmet, "novel = 1", "size = 6", 1), []string{"check", "-"}, "error: m.size")

	wantRun(t, 1, "", []string{"add", terraformFolder(t, "main.tf", ""), "--name", "queue", "--source", "other/queue/aws", "--version", "9.0.0"}, "is from acme/queue/aws", "--replace")
	wantRun(t, 0, "", []string{"remove", "queue@1.9.0"}, "Removed module:queue@1.9.0\n")
	wantRun(t, 0, saved, generateHCL, `version = "1.9.0"`, "No version of this module in the catalog fits 1.9.0")
	wantRun(t, 1, "", []string{"remove", "queue@1.9.0"}, "module:queue@1.10.0")
	wantRun(t, 0, "", []string{"remove", "module:queue"}, "Removed module:queue@1.10.0, module:queue@2.0.0 and module:queue@3.0.0-rc1\n")
	wantRun(t, 1, "", []string{"new", "module:queue"})
}

func TestAModuleThatAnEarlierReleaseStoredKeepsItsProjects(t *testing.T) {
	const (
		source  = "git::https://example.com/queue.git"
		stored  = `{"formworkModule":1,"summary":"A module.","name":"queue","source":"` + source + `?ref=v1","files":[{"name":"main.tf","text":"variable \"in_v1\" {}"}]}`
		project = `{"formwork": 1, "resources": [{"name": "q", "type": "module:queue", "inputs": {"in_v1": 1}}]}`
	)
	t.Setenv("FORMWORK_CATALOG", terraformFolder(t, "modules/queue.json", stored))
	for _, version := range []string{"v2", "v1", "main"} {
		addQueue(t, source, version)
		wantRun(t, 0, project, generateHCL, source+`?ref=v1"`)
		wantRun(t, 0, run(t, "", "new", "module:queue").stdout, generateHCL, source+`?ref=v2"`)
	}
	call := func(ref, input string) string {
		return fmt.Sprintf("module \"m\" {\nsource = \"%s?ref=%s\"\n%s = 1\n}", source, ref, input)
	}
	wantRun(t, 1, call("main", "in_v2"), []string{"check", "-"}, "m.in_main: A value is required")
	wantRun(t, 0, call("v7", "in_v7"), []string{"check", "-"}, "<stdin>:2:1: warning: m: The catalog does not have this module at v7; it has v2, v1 and main.")
	pinned := run(t, "", "new", "module:queue@v1").stdout
	wantRun(t, 0, "", []string{"remove", "queue@v1"}, "Removed module:queue@v1\n")
	wantRun(t, 0, pinned, generateHCL, source+`?ref=v1"`, "warning")
}

func TestAFolderOfModules(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	const fine = `variable "a" { default = 1 }`
	dir := terraformFolder(t, "aws/queue/main.tf", fine, "aws/queue/modules/inner/main.tf", fine, "aws/queue/examples/basic/main.tf", fine, ".terraform/modules/cached/main.tf", fine,
		"aws/broken/main.tf", "\nvariable {", "aws/vpc/main.tf", fine, "google/vpc/main.tf", fine, "zone/main.tofu", fine)
	wantRun(t, 1, "", []string{"add", dir, "--source", "git::https://example.com/all.git//modules?ref=v1"},
		"Added module:queue@v1", "Added module:zone@v1", filepath.Join(dir, "aws", "broken", "main.tf")+":2:", "aws/vpc and google/vpc would have the same name", "3 modules could not be added")
	if files, _ := filepath.Glob(filepath.Join(os.Getenv("FORMWORK_CATALOG"), "modules", "*")); len(files) != 2 {
		t.Errorf("stored %v", files)
	}
	wantRun(t, 0, run(t, "", "new", "module:queue").stdout, generateHCL, `"git::https://example.com/all.git//modules/aws/queue?ref=v1"`)

	both := []string{"add", filepath.Join(dir, "aws", "queue"), "--recursive", "--source", "acme/queue/aws", "--version", "1.0.0"}
	wantRun(t, 1, "", both, "Added module:inner@1.0.0", "the catalog's module:queue@v1 is from git::")
	wantRun(t, 0, run(t, "", "new", "module:inner").stdout, generateHCL, `"acme/queue/aws//modules/inner"`, `version = "1.0.0"`)
	wantRun(t, 0, "", append(both, "--replace"), "in place of the one from git::")
	wantRun(t, 0, "", []string{"list", "module:queue"}, "module:queue  1.0.0  ")

	wantRun(t, 0, "", []string{"add", terraformFolder(t, "dns/main.tf", fine)})
	wantRun(t, 1, "", []string{"add", terraformFolder(t, "dns/main.tf", fine)}, "the catalog's module:dns is from")
	wantRun(t, 1, "", []string{"add", dir, "--name", "x"}, "--name goes with one module")
}

func TestAPublishedModuleStaysItsOwn(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	addQueue(t, "acme/queue/aws", "1.0.0")
	other := terraformFolder(t, "main.tf", `variable "a" {}`)
	wantRun(t, 1, "", []string{"add", other, "--name", "queue", "--version", "9.0.0"}, "is from acme/queue/aws")
	wantRun(t, 1, "", []string{"add", other, "--name", "second", "--source", "acme/queue/aws", "--version", "2.0.0"}, "--name queue")
}

func TestAConstraintIsNoVersion(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	dir := terraformFolder(t, "main.tf", `variable "a" { default = 1 }`, "formwork.yaml", "formworkForm: 1\nsource: acme/queue/aws\nversion: ~> 6.0")
	wantRun(t, 0, "", []string{"add", dir, "--name", "queue"})
	wantRun(t, 0, "module \"q\" {\nsource = \"acme/queue/aws\"\nversion = \"6.6.0\"\n}\n", []string{"check", "--strict", "-"})
}
