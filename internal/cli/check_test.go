package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// inTree makes the working folder a new one with those files.
func inTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		writeFile(t, ".", name, text)
	}
}

const wrongKey = "resource \"tls_private_key\" \"k\" {\n  algorithm = \"ROT13\"\n}\n"

var errorSpot = regexp.MustCompile(`(?m)^(\S+): error:`)

func wantErrorsAt(t *testing.T, got outcome, want ...string) {
	t.Helper()
	var spots []string
	for _, match := range errorSpot.FindAllStringSubmatch(got.stdout, -1) {
		spots = append(spots, filepath.ToSlash(match[1]))
	}
	if !slices.Equal(spots, want) || len(want) > 0 && got.status != 1 {
		t.Errorf("want errors at %v, got %+v", want, got)
	}
}

func TestCheckGoesOnPastAPathThatFailsAndTakesEachOnce(t *testing.T) {
	inTree(t, map[string]string{"a/main.tf": wrongKey, "b.yaml": wrongType, "good.yaml": "variables: {a: 1}"})
	got := run(t, "", "check", "a", "gone.tf", "b.yaml", "./a/", "a/main.tf")
	wantErrorsAt(t, got, "a/main.tf:2:3", "b.yaml:6:7")
	wantAll(t, got.stderr, "gone.tf")
	if got := run(t, "", "check", "good.yaml", "gone.tf"); got.status != 1 {
		t.Errorf("%+v", got)
	}
	for _, call := range []string{"check", "check a --format xml", "check a --json --format sarif"} {
		if got := run(t, "", strings.Fields(call)...); got.status != 2 {
			t.Errorf("%s: %+v", call, got)
		}
	}
}

func TestRecursiveFindsFoldersAndYAMLPrograms(t *testing.T) {
	inTree(t, map[string]string{
		"envs/prod/main.tf": "module \"key\" {\n  source = \"../../modules/key\"\n}\n", "modules/key/main.tofu": wrongKey,
		"envs/prod/.terraform/modules/x/main.tf": wrongKey, "node_modules/x/main.tf": wrongKey,
		"one/Pulumi.yaml": wrongType + "name: a\nruntime: yaml\n", "one/Pulumi.dev.yaml": "config: [",
		"two/Pulumi.yaml": "name: a\nruntime: {name: yaml}\nmain: src/\n", "two/src/Main.yaml": wrongType,
		"typescript/Pulumi.yaml": wrongType + "runtime: nodejs\n", "unreadable/Pulumi.yml": "a: b: c", "ansible/main.yaml": wrongType,
	})
	wantErrorsAt(t, run(t, "", "check", "--recursive"), "modules/key/main.tofu:2:3", "one/Pulumi.yaml:6:7", "two/src/Main.yaml:6:7", "unreadable/Pulumi.yml:1:1")
	if got := run(t, "", "check", "-r", "ansible"); got.status != 1 || !strings.Contains(got.stderr, "no Terraform folder") {
		t.Errorf("%+v", got)
	}
}

func TestAModulesProblemIsShownOnceWhateverLeadsToIt(t *testing.T) {
	inTree(t, map[string]string{
		"main.tf": `module "a" { source = "./key" }`, "prod/main.tf": `module "b" { source = "../key" }`, "key/main.tf": wrongKey,
	})
	for _, paths := range []string{"prod", ". prod", "key prod", "prod key", "-r"} {
		got := run(t, "", append([]string{"check"}, strings.Fields(paths)...)...)
		wantErrorsAt(t, got, "key/main.tf:2:3")
		wantAll(t, got.stdout, `2 | algorithm = "ROT13"`)
	}
}

func TestALineOfACalledModuleIsHiddenByThatModulesSecrets(t *testing.T) {
	inTree(t, map[string]string{
		"main.tf":    `module "a" { source = "./db" }`,
		"db/main.tf": "resource \"aws_ssm_parameter\" \"p\" {\n  name = \"p\"\n  type = local.a\n  value = local.a\n}\n" + "locals { a = \"hunter2\" }\nresource \"random_pet\" \"a\" { nope = \"hunter2\" }\n",
	})
	if got := run(t, "", "check", "."); !strings.Contains(got.stdout, "db/main.tf:7:") || strings.Contains(got.stdout, "hunter2") {
		t.Errorf("%+v", got)
	}
}

func TestCommandsReadFilesOnlyInsideTheFolder(t *testing.T) {
	reading := func(name string) string { return strings.Replace(wrongKey, `"ROT13"`, `file("`+name+`")`, 1) }
	inTree(t, map[string]string{
		"a/main.tf": reading("${path.module}/kind"), "a/kind": "ROT13", "b/main.tf": reading("../a/kind"), "c/main.tf": reading("good"), "c/good": "RSA", "c/bad": "ROT13",
	})
	wantErrorsAt(t, run(t, "", "check", "a"), "a/main.tf:2:3")
	wantErrorsAt(t, run(t, "", "check", "a/main.tf"), "a/main.tf:2:3")
	wantAll(t, run(t, "", "generate", "a", "--target", "hcl").stderr, "a/main.tf:2:3: error:")
	if outside := run(t, "", "check", "b"); strings.Contains(outside.stdout, "ROT13") {
		t.Errorf("%+v", outside)
	}
	if got := run(t, "", "set", "c", "tls_private_key.k.algorithm", `file("bad")`); got.status != 1 || !strings.Contains(got.stderr, "ROT13") {
		t.Errorf("%+v", got)
	}
}

func TestTheRangeNarrowsToThePartThatIsWrong(t *testing.T) {
	got := run(t, "variable \"a\" { type = object({ b = string }) }\nresource \"random_pet\" \"a\" {\n  prefix   =  true?upper( var.a.nope ):\"\"\n}\n", "check", "-")
	if lines := strings.Split(got.stdout, "\n"); len(lines) < 3 || !strings.HasSuffix(lines[1][:len(lines[2])], "nope") || strings.Count(lines[2], "^") > len("var.a.nope") {
		t.Errorf("%+v", got)
	}
}

func TestWhatNoRuleCouldJudgeIsCountedAndStrictFailsForAnUndecidedRule(t *testing.T) {
	inTree(t, map[string]string{"main.tf": "variable \"a\" { type = string }\nresource \"random_pet\" \"a\" { prefix = var.a }\n", "a.tfvars": `a = "corp"`})
	rules := ruleFile(t, ".", "random_pet", "{at: prefix, pattern: ^corp}")
	if got := run(t, "", "check", ".", "--strict"); got != (outcome{stderr: "Not checked against rules: 1 value known only at deployment (types were checked).\n"}) {
		t.Errorf("%+v", got)
	}
	wantAll(t, run(t, "", "check", ".", "--json", "--rules", rules).stdout, `"knownAtDeployment": 1`, `"gap": "undecided-rule"`)
	for flags, want := range map[string]int{"": 0, "--strict": 1, "--strict --var-file a.tfvars": 0} {
		if got := run(t, "", append([]string{"check", ".", "--rules", rules}, strings.Fields(flags)...)...); got.status != want {
			t.Errorf("%s: %+v", flags, got)
		}
	}
}

func TestStrictFailsForWhatWasNotChecked(t *testing.T) {
	for code, want := range map[string]int{
		`resource "aws_s3_buckt" "a" {}`:                                                         1,
		`module "a" { source = "someone/thing/aws" }`:                                            1,
		`resource "random_password" "a" { length = "8" }`:                                        0,
		"variable \"a\" {\n  default = \"x\"\n  sensitive = true\n}\noutput \"a\" { value = 1 }": 0,
	} {
		if lax, strict := run(t, code, "check", "-"), run(t, code, "check", "-", "--strict"); lax.status != 0 || strict.status != want || lax.stdout != strict.stdout {
			t.Errorf("%s: %+v, and with --strict %+v", code, lax, strict)
		}
	}
}

func TestRulesOnTheCommandLineAllApplyAndAreNotStored(t *testing.T) {
	inTree(t, map[string]string{"pet.tf": "resource \"random_pet\" \"a\" {\n  prefix = \"a\"\n  length = 9\n}\n"})
	first, second := ruleFile(t, t.TempDir(), "random_pet", "{at: prefix, pattern: ^corp}"), ruleFile(t, t.TempDir(), "random:RandomPet", "{at: length, range: {max: 3}}")
	wantErrorsAt(t, run(t, "", "check", ".", "--rules", first, "--rules", second), "pet.tf:2:3", "pet.tf:3:3")
	wantErrorsAt(t, run(t, "", "check", "."))
	for file, want := range map[string]string{"gone.yaml": "gone.yaml: no such file", ruleFile(t, ".", "random_pet", "{at: prefx, required: true}"): "rules.yaml:4:7: random_pet has no input prefx."} {
		if got := run(t, "", "check", ".", "--rules", file); got.status != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: %+v", file, got)
		}
	}
}

func TestARuleForAModuleJudgesTheCallsOfItsFolder(t *testing.T) {
	const variable = "variable \"replicas\" { type = number }"
	call := func(name, source string) string {
		return "module \"" + name + "\" {\n  source = \"" + source + "\"\n  replicas = 1\n}\n"
	}
	inTree(t, map[string]string{
		"svc/main.tf": variable, "copy/svc/main.tf": variable, "other/main.tf": variable,
		"main.tf": call("a", "./svc") + call("b", "./copy/svc/") + call("c", "./other"),
	})
	given := run(t, "", "check", ".", "--rules", ruleFile(t, t.TempDir(), "module:svc", "{at: replicas, range: {min: 2}}", "{at: replcas, required: true}"))
	if wantErrorsAt(t, given, "main.tf:3:3", "main.tf:7:3"); strings.Count(given.stderr, "was not used") != 1 || !strings.Contains(given.stderr, "rules.yaml:5:7") {
		t.Errorf("%+v", given)
	}
	run(t, "", "add", "./svc", "--name", "service")
	run(t, "", "add", ruleFile(t, t.TempDir(), "module:service", "{at: replicas, range: {min: 2}}"))
	wantErrorsAt(t, run(t, "", "check", "."), "main.tf:3:3", "main.tf:7:3")
}

func TestTheLastVariablesFileWinsAndIsNamedAsGiven(t *testing.T) {
	const sized = "variable \"size\" {\n  type = number\n}\noutput \"size\" { value = var.size }\nresource \"random_pet\" \"a\" {}\n"
	inTree(t, map[string]string{
		"infra/main.tf": sized + "module \"a\" { source = \"./a\" }\n", "infra/a/main.tf": "resource \"random_pet\" \"a\" {}\n", "infra/terraform.tfvars": "size = 1",
		"good.tfvars": "size = 2", "env/bad.tfvars": "\nsize = [\"hunter2\"]", "broken.tfvars.json": "{", "program.yaml": "variables: {a: 1}",
	})
	for _, path := range [][]string{{"infra"}, {"infra/main.tf"}, {"-"}, {"--recursive", "infra"}} {
		call := append([]string{"check"}, path...)
		got := run(t, sized, append(call, "--var-file", "good.tfvars", "--var-file", "env/bad.tfvars")...)
		if wantErrorsAt(t, got, "env/bad.tfvars:2:1"); strings.Contains(got.stdout, "hunter2") || strings.Contains(got.stdout, "No variable") {
			t.Errorf("%s: %s", path, got.stdout)
		}
		wantErrorsAt(t, run(t, sized, append(call, "--var-file", "env/bad.tfvars", "--var-file", "good.tfvars")...))
	}
	wantErrorsAt(t, run(t, "", "check", "infra", "--var-file", "broken.tfvars.json"), "broken.tfvars.json:1:2")
	for _, call := range []string{"check infra --var-file gone.tfvars", "check program.yaml --var-file good.tfvars"} {
		if got := run(t, "", strings.Fields(call)...); got.status != 1 || !strings.Contains(got.stderr, "--var-file") {
			t.Errorf("%s: %+v", call, got)
		}
	}
}

func TestACalledModuleIsJudgedByItsCallersValues(t *testing.T) {
	inTree(t, map[string]string{
		"main.tf":   "module \"m\" {\n  source = \"./m\"\n  p = \"a\"\n}\n",
		"m/main.tf": "variable \"p\" {}\nresource \"random_pet\" \"a\" { prefix = var.p }\n",
		"team.yaml": "formworkRules: 2\nrules:\n  random_pet:\n    - {at: prefix, allowed: [a]}\n",
	})
	for path, want := range map[string]int{".": 0, "m": 1} {
		if got := run(t, "", "check", "--recursive", "--strict", "--rules", "team.yaml", path); got.status != want {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

func TestInstancesPastTheBudgetDoNotPassInSilence(t *testing.T) {
	inTree(t, map[string]string{
		"main.tf":   "module \"m\" {\n  source = \"./m\"\n  count = 300\n  x = count.index == 299 ? \"BAD\" : \"aaaa\"\n}\n",
		"m/main.tf": "variable \"x\" { type = string }\n",
		"team.yaml": "formworkRules: 2\nrules:\n  module:m:\n    - {at: x, pattern: '^[a-z]{1,1000}[a-z]{0,1000}$'}\n",
	})
	if got := run(t, "", "check", "--strict", "--rules", "team.yaml", "."); got.status != 1 || !strings.Contains(got.stdout, "Some inputs are not checked") {
		t.Errorf("%+v", got)
	}
}

func TestTextMarksTheRangeAsATerminalShowsIt(t *testing.T) {
	long := strings.Repeat("x", 200)
	for line, want := range map[string][2]string{
		"\t/* 日本 */ algorithm = \"A\" # \x1b[2J ##[error]": {`  /* 日本 */ algorithm = "A" # \x1b[2J ##\x5berror]`, `             ^^^^^^^^^^^^^^^`},
		"/* " + long + " */ algorithm = \"" + long + "\"":  {"…" + long[:36] + ` */ algorithm = "` + long[:67] + "…", strings.Repeat(" ", 41) + strings.Repeat("^", 80)},
	} {
		got := run(t, "\uFEFFresource \"tls_private_key\" \"k\" {\r\n"+line+"\r\n}\r\n", "check", "-").stdout
		if _, shown, _ := strings.Cut(got, "\n"); shown != "  2 | "+want[0]+"\n    | "+want[1]+"\n" {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestNoFormatShowsASecret(t *testing.T) {
	const secret = "hunter2"
	user := func(arguments string) string {
		return "resource \"aws_iam_user\" \"u\" {\n  name = \"u\"\n  " + arguments + "\n}\n"
	}
	for name, text := range map[string]string{
		"in the field.tf":        "resource \"aws_db_instance\" \"d\" {\n  password = \"hunter2\"\n}\n",
		"known by its schema.tf": "resource \"aws_ssm_parameter\" \"p\" {\n  value = \"hunter2\"\n}\n",
		"spelled oddly.tf":       "resource \"aws_db_instance\" \"d\" {\n  password = \"hunter2\\u0021\"\n}\n",
		"through a local.tf":     "locals { a = \"hunter2\" }\nresource \"aws_db_instance\" \"d\" { password = local.a }\n",
		"in a default.tf":        "variable \"a\" {\n  sensitive = true\n  default = \"hunter2\"\n}\n" + user(""),
		"in a kept block.tf":     "resource \"nope_thing\" \"a\" { password = \"hunter2\" }\n",
		"in a remark.tf":         user(`pth = "/" # password = "hunter2"`),
		"in an address.tf":       user(`pth = "https://me:hunter2@example.com"`),
		"quoted by a rule.tf":    "variable \"a\" {\n  sensitive = true\n  default = \"hunter2\"\n}\nresource \"tls_private_key\" \"k\" { algorithm = \"hunter2\" }\n",
		"unreadable.tf":          "resource \"a\" \"b\" {\n  password = \"hunter2\n}\n",
		"one line.tf.json":       `{"resource": {"aws_db_instance": {"d": {"nope": 1, "password": "hunter2"}}}}`,
		"flow.yaml":              resourceOf("aws:rds:Instance", `{nope: 1, password: "hunter2\x21"}`),
		"project.json":           `{"formwork": 1, "resources": [{"name": "d", "type": "aws_db_instance", "inputs": {"nope": 1, "password": "hunter2"}}]}`,
	} {
		inTree(t, map[string]string{name: text})
		for _, format := range []string{"text", "json", "sarif", "github"} {
			if got := run(t, "", "check", name, "--format", format); !regexp.MustCompile(`error|warning`).MatchString(got.stdout) || strings.Contains(got.stdout+got.stderr, secret) {
				t.Errorf("%s as %s: %+v", name, format, got)
			}
		}
	}
	wantAll(t, run(t, "resource \"aws_db_instance\" \"d\" {\n  password = \"hunter2\"\n  nope = 1\n}\n", "check", "-").stdout, "3 | nope = 1")
}

func TestJSONNamesFilesFromItsOnePathOrElseFromHere(t *testing.T) {
	inTree(t, map[string]string{"a/main.tf": wrongKey, "b.yaml": "variables: {a: 1}"})
	for call, want := range map[string]string{
		"check a --json":               "{a [] [{main.tf k.algorithm 2 3 2 22}]}",
		"check a/main.tf --json":       "{a/main.tf [] [{ k.algorithm 2 3 2 22}]}",
		"check a b.yaml --format json": "{ [a b.yaml] [{a/main.tf k.algorithm 2 3 2 22}]}",
	} {
		var report struct {
			File        string
			Checked     []string
			Diagnostics []struct {
				File, Place                      string
				Line, Column, EndLine, EndColumn int
			}
		}
		if err := json.Unmarshal([]byte(run(t, "", strings.Fields(call)...).stdout), &report); err != nil || fmt.Sprint(report) != want {
			t.Errorf("%s: %v, %v", call, report, err)
		}
	}
	wantAll(t, run(t, "", "check", "b.yaml", "--json").stdout, `"diagnostics": []`)
}

func TestCodeHostsGetEscapedPathsFromTheRepositorysTop(t *testing.T) {
	inTree(t, map[string]string{".git/HEAD": "", "infra/a, b:%/main.tf": "resource \"random_pet\" \"a\" {\n  prefix = \"é\"\n  keepers = {\n  }\n}\n"})
	rules := ruleFile(t, t.TempDir(), "random_pet", `{at: prefix, pattern: x, message: "100% {0}\n::error::[a](b)"}`, `{at: keepers, length: {min: 1}, severity: warning, message: Some.}`)
	t.Chdir("infra")
	want := `::error title=Formwork,file=infra/a%2C b%3A%25/main.tf,line=2,endLine=2,col=3,endColumn=15::a, b:%25/main.tf:2:3: a.prefix: 100%25 {0}\n::error::[a](b)
::warning title=Formwork,file=infra/a%2C b%3A%25/main.tf,line=3,endLine=4::a, b:%25/main.tf:3:3: a.keepers: Some.
`
	if got := run(t, "", "check", "-r", "--rules", rules, "--format", "github"); got.status != 1 || got.stdout != want {
		t.Errorf("got %+v", got)
	}
	var log struct {
		Version string
		Runs    []struct {
			Invocations []struct{ ExecutionSuccessful bool }
			Results     []struct {
				RuleID, Level string
				Message       struct{ Text string }
				Locations     []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
					}
				}
			}
		}
	}
	want = "{2.1.0 [{[{false}] [{error error {a.prefix: 100% {{0}}\n::error::[a\\](b)} [{{{infra/a,%20b:%25/main.tf} {2 3 2 15}}}]} " +
		"{warning warning {a.keepers: Some.} [{{{infra/a,%20b:%25/main.tf} {3 3 4 4}}}]}]}]}"
	if err := json.Unmarshal([]byte(run(t, "", "check", "-r", ".", "gone.tf", "--rules", rules, "--format", "sarif").stdout), &log); err != nil || fmt.Sprint(log) != want {
		t.Errorf("got %v, %v", log, err)
	}
}
