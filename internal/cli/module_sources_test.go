package cli_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const callOfVPC = "module \"net\" {\n  source       = \"./modules/vpc\"\n  network_name = \"x\"\n}\n"

func TestACallIsCheckedAgainstItsOwnModule(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	namesake := terraformFolder(t, "vpc/main.tf", `variable "cidr" {}`)
	if got := run(t, "", "add", filepath.Join(namesake, "vpc")); got.status != 0 {
		t.Fatalf("got %+v", got)
	}
	for child, want := range map[string]string{
		`variable "network_name" { type = string }`: "",
		`variable "network_nam" { default = "" }`:   `main.tf:3:3: error: net.network_name: vpc has no input "network_name". Did you mean network_nam?`,
		"variable \"network_name\" {\n":             filepath.FromSlash("modules/vpc/main.tf:1:25: error: Unclosed"),
		`module "a" { source = "../gone" }`:         "main.tf:2:3: error: There is no folder modules/gone.",
		`module "a" { source = "../.." }`:           "main.tf:2:3: error: The module in . cannot be read: it calls itself",
	} {
		got := run(t, "", "check", terraformFolder(t, "main.tf", callOfVPC, "modules/vpc/main.tf", child))
		if !strings.Contains(got.stdout, want) || want == "" && got != (outcome{}) {
			t.Errorf("%s: got %+v, want %s", child, got, want)
		}
	}
	got := run(t, callOfVPC, "generate", "-", "--target", "hcl")
	if got.status != 0 || !strings.Contains(got.stdout, `"./modules/vpc"`) || !strings.Contains(got.stderr, "Formwork does not have this module") {
		t.Errorf("the file alone: got %+v", got)
	}
}

func TestLocalModulesWithOneNameStayApart(t *testing.T) {
	dir := terraformFolder(t, "a/vpc/main.tf", `variable "a" {}`, "b/vpc/main.tofu", `variable "b" { type = object({ x = number }) }`,
		"main.tf", "module \"a\" {\nsource = \"./a/vpc\"\na = 1\n}\nmodule \"b\" {\nsource = \"./b/vpc\"\nb = { x = 1, extra = 2 }\n}")
	got := run(t, "", "check", dir)
	if got.status != 0 || strings.Count(got.stdout, "warning:") != 1 || !strings.Contains(got.stdout, `warning: b.b.extra: b has no attribute "extra", so Terraform drops it.`) {
		t.Errorf("got %+v", got)
	}
}

func TestAModuleWithNoFilesIsFoundByItsSourceLater(t *testing.T) {
	const project = `{"formwork": 1, "resources": [{"name": "net", "type": "module:example-service"}], "modules": [{"name": "example-service", "source": "SOURCE"}]}`
	for source, want := range map[string]string{"./modules/example-network": "net.project_id: A value is required", "acme/vpc/aws": "does not have this module"} {
		got := run(t, strings.Replace(project, "SOURCE", source, 1), "generate", "-", "--target", "hcl")
		if !strings.Contains(got.stderr, want) || !strings.Contains(got.stdout, `source = "`+source+`"`) {
			t.Errorf("%s: got %+v", source, got)
		}
	}
}

func TestTheErrorForAModuleWithNoCodeSaysHowToGetThatModule(t *testing.T) {
	for call, want := range map[string]string{
		"source = \"acme/vpc/aws\"\nversion = \"~> 5.0\"":    "`formwork add acme/vpc/aws --version '~> 5.0'`",
		`source = "git::https://example.com/vpc.git?ref=v1"`: "`formwork add 'git::https://example.com/vpc.git?ref=v1'`",
		`source = "./modules/vpc"`:                           "Open a folder that holds both the call and the module.",
	} {
		for _, target := range []string{"python", "yaml"} {
			wantRun(t, 1, "module \"m\" {\n"+call+"\n}\n", []string{"generate", "-", "--target", target}, want)
		}
	}
}

func TestPulumiCodeSaysNothingOfProviderRequirements(t *testing.T) {
	dir := terraformFolder(t, "m/main.tf", `resource "random_pet" "inner" {}`, "main.tf", "module \"m\" { source = \"./m\" }\nresource \"random_pet\" \"outer\" {}")
	for _, target := range []string{"python", "yaml"} {
		if got := run(t, "", "generate", dir, "--target", target); got.status != 0 || strings.Contains(got.stderr, "required_providers") {
			t.Errorf("%s: got %+v", target, got)
		}
	}
}

func TestRemoteStateIsNotTakenForAMisspeltType(t *testing.T) {
	wantRun(t, 1, `data "terraform_remote_state" "net" { backend = "local" }`, []string{"generate", "-", "--target", "python"}, "read it with a stack reference")
}

func TestTheErrorForAModuleInsideACatalogModuleSuggestsNoCommand(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	dir := terraformFolder(t, "main.tf", `module "inner" { source = "./inner" }`, "inner/main.tf", `resource "random_pet" "p" {}`)
	wantRun(t, 0, "", []string{"add", dir, "--name", "net", "--source", "acme/net/random"})
	wantRun(t, 1, `module "net" { source = "acme/net/random" }`, []string{"generate", "-", "--target", "python"}, "copy the outer module into your own folder")
}
