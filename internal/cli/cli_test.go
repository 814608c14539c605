package cli_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/cli"
	"formwork/internal/model"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// asCommand is the variable that makes the test program act as formwork, so that a process of it can be measured.
const asCommand = "FORMWORK_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	// Never the catalog of whoever runs the tests.
	_ = os.Setenv("FORMWORK_CATALOG", filepath.Join("testdata", "empty-catalog"))
	// Nor the public registry: no request can be sent to this address.
	_ = os.Setenv("FORMWORK_PULUMI_REGISTRY", "none:")
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := cli.Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

const wrongType = "resources:\n  env:\n    type: harness:Environment\n    properties:\n      appId: a\n      type: NONPROD\n"

func TestCheckNamesFileLineAndColumn(t *testing.T) {
	want := outcome{status: 1, stdout: `<stdin>:6:7: error: env.type: "NONPROD" is not allowed. Did you mean NON_PROD?` + "\n  6 |       type: NONPROD\n    |       ^^^^^^^^^^^^^\n"}
	if got := run(t, wrongType, "check", "-"); got != want {
		t.Errorf("got %+v", got)
	}
	var report struct {
		Diagnostics []struct {
			Severity, Path string
			Line, Column   int
		}
	}
	if err := json.Unmarshal([]byte(run(t, wrongType, "check", "-", "--json").stdout), &report); err != nil {
		t.Fatal(err)
	}
	if d := report.Diagnostics[0]; d.Severity != "error" || d.Path != "resources[0].inputs.type" || d.Line != 6 || d.Column != 7 {
		t.Errorf("got %+v", d)
	}
}

func TestGeneratePrintsWhatItCanBesideErrors(t *testing.T) {
	got := run(t, wrongType, "generate", "-", "--target", "python")
	if got.status != 1 || !strings.Contains(got.stdout, `type="NONPROD"`) || !strings.HasPrefix(got.stderr, "<stdin>:6:7: error:") {
		t.Errorf("got %+v", got)
	}
}

func TestExitStatus(t *testing.T) {
	for call, want := range map[string]int{
		"list":                       0,
		"list no-such-thing-at-all":  0,
		"check -":                    1,
		"check no-such-file":         1,
		"new harness:Nothing":        1,
		"add no-such-file":           1,
		"generate -":                 2,
		"generate - --target golang": 2,
		"check":                      2,
		"check - --yaml":             2,
		"serve --addr 8080":          2,
		"completion bash":            0,
		"completion":                 2,
		"completion bosh":            2,
		"serve --log-level loud":     2,
		"help generate":              0,
		"help completion bash":       0,
		"help deploy":                2,
		"deploy":                     2,
	} {
		if got := run(t, "", strings.Fields(call)...); got.status != want || got.stdout+got.stderr == "" {
			t.Errorf("%s: got %+v, want status %d", call, got, want)
		}
	}
}

func TestAnEmptyListSaysWhetherTheProviderIsUnknown(t *testing.T) {
	for query, want := range map[string]string{
		"provider:azur network":    `No provider is called "azur"; there are archive, aws, azure,`,
		"provider:azurerm zzzzzzz": "No type matches.",
		"zzzzzzz":                  "No type matches.",
	} {
		if got := run(t, "", "list", query); got.stdout != "" || !strings.HasPrefix(got.stderr, want) {
			t.Errorf("%s: got %+v", query, got)
		}
	}
}

func TestOutWritesTheProjectButNeverOverItsInput(t *testing.T) {
	dir := t.TempDir()
	program := "# Mine.\n" + strings.Replace(wrongType, "NONPROD", "PROD", 1)
	input := filepath.Join(dir, "Pulumi.yaml")
	if err := os.WriteFile(input, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	refused := run(t, "", "generate", input, "--target", "go", "--out", dir)
	if kept, _ := os.ReadFile(input); refused.status != 1 || string(kept) != program {
		t.Errorf("got %+v, and the input is now:\n%s", refused, kept)
	}
	written := run(t, "", "generate", input, "--target", "java", "--out", filepath.Join(dir, "java"))
	if _, err := os.Stat(filepath.Join(dir, "java", "pom.xml")); written != (outcome{}) || err != nil {
		t.Errorf("got %+v, %v", written, err)
	}
}

func TestASampleOfEachHandWrittenTypePassesInEveryTarget(t *testing.T) {
	for _, name := range []string{"harness", "azure-native"} {
		listed := run(t, "", "list", name).stdout
		if !strings.HasPrefix(listed, name+":") {
			t.Fatalf("list %s gives %q", name, listed)
		}
		for line := range strings.Lines(listed) {
			typeName := strings.Fields(line)[0]
			for _, target := range model.LanguageNames() {
				if got := run(t, run(t, "", "new", typeName).stdout, "generate", "-", "--target", target); strings.HasPrefix(typeName, name+":") && got.status != 0 {
					t.Errorf("%s in %s: %s", typeName, target, got.stderr)
				}
			}
		}
	}
}

func TestReferenceExamplesGenerateInEveryTarget(t *testing.T) {
	folder := os.Getenv("FORMWORK_REFERENCE")
	if folder == "" {
		t.Skip("set FORMWORK_REFERENCE to a folder with the YAML examples of the providers' reference pages")
	}
	examples, _ := filepath.Glob(filepath.Join(folder, "*.yaml"))
	if len(examples) == 0 {
		t.Fatalf("%s has no examples", folder)
	}
	for _, example := range examples {
		for _, target := range model.LanguageNames() {
			if got := run(t, "", "generate", example, "--target", target); got.status != 0 || got.stdout == "" {
				t.Errorf("%s in %s: %+v", filepath.Base(example), target, got)
			}
		}
	}
}

func TestATerraformFolderIsOneInput(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"main.tf":          "resource \"harness_application\" \"shop\" {\n  name = var.name\n  nme  = upper(1)\n}\n",
		"inputs.tf.json":   `{"variable": {"name": {"type": "string"}}}`,
		"terraform.tfvars": `name = "given"`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got := run(t, "", "generate", folder, "--target", "python")
	if got.status != 1 || !strings.Contains(got.stdout, "name=name") || !strings.Contains(got.stderr, "\n"+filepath.Join(folder, "main.tf")+":3:3: error: ") {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "", "generate", folder, "--target", "hcl", "--out", folder); !strings.Contains(got.stderr, "is a folder that was read") {
		t.Errorf("got %+v", got)
	}
}

func TestShellsAreOfferedWhatFits(t *testing.T) {
	folder := t.TempDir()
	run(t, "", "add", "testdata/pair/pulumi.json", "--version", "1.0.0", "--catalog", folder)
	t.Setenv("FORMWORK_CATALOG", folder)
	const files, noFiles, folders = ":0\n", ":4\n", ":16\n"
	for line, want := range map[string]string{
		"new harness:Appl":    "harness:Application\n" + noFiles,
		"remove ":             "pulumi:farm\n" + noFiles,
		"serve --log-format ": "text\njson\n" + noFiles,
		"list ":               noFiles,
		"check ":              files,
		"add ":                files,
		"generate - --out ":   folders,
	} {
		if got := run(t, "", strings.Split("__complete "+line, " ")...).stdout; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestAWrongExpressionGetsOneErrorInAProgrammingLanguage(t *testing.T) {
	for expression, want := range map[string]string{
		"upper(each.key)":       "exist only inside",
		"upper(":                "Missing expression",
		"yamlencode({ a = 1 })": "no translation of yamlencode()",
	} {
		project := `{"formwork": 1, "resources": [{"name": "p", "type": "random_pet", "inputs": {"prefix": {"$source": ["hcl", "` + expression + `"]}}}]}`
		got := run(t, project, "generate", "-", "--target", "python")
		if got.status != 1 || strings.Count(got.stderr, "error:") != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", expression, got)
		}
	}
}
