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
