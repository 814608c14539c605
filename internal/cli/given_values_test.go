package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const withVariables = `
variable "env" {
  type    = string
  default = "dev"
}
variable "release" { type = string }
variable "ports" { type = list(number) }
variable "public" { default = false }
variable "token" {
  type      = string
  sensitive = true
}
resource "harness_application" "app" { name = "jobs-${var.env}" }
`

func folderWithValues(t *testing.T, more ...string) string {
	t.Helper()
	return terraformFolder(t, append(more, "main.tf", withVariables,
		"terraform.tfvars", "env = \"test\"\nrelease = \"1.10\"\nports = [80, \"443\"]\npublic = true\ntoken = \"hunter2\"\n",
		"z.auto.tfvars.json", `{"env": "prod"}`)...)
}

// generatedFile runs generate --out, and returns one of its files.
func generatedFile(t *testing.T, stdin, input, target string) func(name string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out")
	got := run(t, stdin, "generate", input, "--target", target, "--rewrite", "--out", out)
	if got.status != 0 || strings.Contains(got.stderr, "Use --out") {
		t.Fatalf("%s: got %+v", target, got)
	}
	return func(name string) string {
		text, err := os.ReadFile(filepath.Join(out, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

func TestValuesReachTerraform(t *testing.T) {
	file := generatedFile(t, "", folderWithValues(t,
		"more.tf", "variable \"tags\" { type = map(string) }\nvariable \"loose\" {}\nvariable \"none\" { default = \"a\" }",
		"a.auto.tfvars", "tags = { a = \"b\" }\nloose = [1]\nnone = null\nstray = 1.50\n"), "hcl")
	const want = `env     = "prod"
release = "1.10"
ports   = [80, 443]
public  = true
token   = "hunter2"
loose   = [1]
none    = null
stray   = 1.50

tags = {
  a = "b"
}
`
	if diff := cmp.Diff(want, file("terraform.tfvars")); diff != "" {
		t.Error(diff)
	}
	if main := file("main.tf"); !strings.Contains(main, `default = "dev"`) || strings.Contains(main, "stray") {
		t.Error(main)
	}
}

func TestValuesReachPulumiButSecretsDoNot(t *testing.T) {
	const want = "config:\n  project:env: \"prod\"\n  project:release: \"1.10\"\n  project:ports: [80, 443]\n  project:public: \"true\"\n"
	dir := folderWithValues(t)
	for _, target := range []string{"yaml", "typescript", "python", "go", "csharp", "java"} {
		want := want
		if target == "yaml" {
			// Its runtime would make 1.1 of the bare text.
			want = strings.Replace(want, `"1.10"`, `"\"1.10\""`, 1)
		}
		if diff := cmp.Diff(want, generatedFile(t, "", dir, target)("Pulumi.dev.yaml")); diff != "" {
			t.Errorf("%s:\n%s", target, diff)
		}
	}
	if readme := generatedFile(t, "", dir, "yaml")("README.md"); strings.Count(readme, "pulumi config set") != 1 || !strings.Contains(readme, "--secret token") {
		t.Error(readme)
	}
}

func TestValuesReachTheBlueprintUnlessTheDeploymentGivesOthers(t *testing.T) {
	const project = `{"formwork": 1,
		"variables": [{"name": "a", "type": "string", "value": "own"}, {"name": "b", "type": "string", "value": "replaced"}],
		"outputs": [{"name": "o", "value": {"$ref": "a"}}],
		"resources": [{"name": "d", "type": "infra-manager:Deployment", "inputs": {"project": "my-shop", "location": "us-west1", "deploymentId": "shop",
			"serviceAccount": "projects/my-shop/serviceAccounts/d@my-shop.iam.gserviceaccount.com", "inputValues": {"b": "sent"}}}]}`
	if got := generatedFile(t, project, "-", "infra-manager")("blueprint/terraform.tfvars"); got != "a = \"own\"\n" {
		t.Error(got)
	}
}

func TestPrintingOnlyTheCodeSaysWhereTheValuesAre(t *testing.T) {
	for target, file := range map[string]string{"hcl": "terraform.tfvars", "go": "Pulumi.dev.yaml"} {
		if got := run(t, "", "generate", folderWithValues(t), "--target", target); got.status != 0 || !strings.Contains(got.stderr, "but in "+file+". Use --out") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestValuesAreChecked(t *testing.T) {
	for values, want := range map[string]string{
		"\nports = \"x\"": "terraform.tfvars:2:1: error: ports: Must be a list",
		"enw = 1":         `terraform.tfvars:1:1: warning: tfvars.enw: No variable is called "enw"`,
		`token = "x"`:     "terraform.tfvars:1:1: warning: token: This secret is stored as plain text",
	} {
		if got := run(t, "", "check", terraformFolder(t, "main.tf", withVariables, "terraform.tfvars", values)); !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v", values, got)
		}
	}
	got := run(t, "", "generate", terraformFolder(t, "main.tf", withVariables, "terraform.tfvars", "env = null"), "--target", "go")
	if got.status != 1 || !strings.Contains(got.stderr, "this code cannot read it") {
		t.Errorf("null in Pulumi: got %+v", got)
	}
}

func TestASecretValueGetsOneWarning(t *testing.T) {
	for target, want := range map[string]string{"typescript": "pulumi config set --secret token", "yaml": "pulumi config set --secret token", "hcl": "stored as plain text"} {
		said := run(t, "", "generate", folderWithValues(t), "--target", target).stderr
		if strings.Count(said, "warning: token:") != 1 || !strings.Contains(said, want) {
			t.Errorf("%s: %s", target, said)
		}
	}
}

func TestALargeNumberKeepsItsDigitsInYAMLsText(t *testing.T) {
	const code = "variable \"n\" { type = number }\nvariable \"small\" { default = 80 }\n" +
		"output \"a\" { value = \"n-${var.n}\" }\noutput \"b\" { value = \"port-${var.small}\" }\n"
	got := run(t, "", "generate", terraformFolder(t, "main.tf", code, "terraform.tfvars", "n = 3", "prod.tfvars", "n = 7000000"), "--target", "yaml")
	if got.status != 0 || !strings.Contains(got.stdout, "fn::toJSON: ${n} # as text") || !strings.Contains(got.stdout, "b: port-${small}") {
		t.Errorf("got %+v", got)
	}
	got = run(t, "", "generate", terraformFolder(t, "main.tf", code, "terraform.tfvars", "n = 3", "prod.tfvars", "n = 0.0000001"), "--target", "yaml")
	if got.status != 1 || !strings.Contains(got.stderr, "error: a: Pulumi YAML would write n with an exponent") {
		t.Errorf("got %+v", got)
	}
}
