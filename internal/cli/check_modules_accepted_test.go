package cli_test

import (
	"strings"
	"testing"
)

func TestWhatTerraformAcceptsAroundModulesGetsNoError(t *testing.T) {
	const pin = `terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.0" }
  }
}
`
	for name, files := range map[string][2]string{
		"the root's pin holds inside a module": {pin + `module "m" { source = "./m" }`, `resource "aws_eip" "a" { vpc = true }`},
		"depends_on takes any step after a module": {
			"module \"a\" {\n  source = \"./m\"\n  count = 1\n}\nmodule \"b\" {\n  source = \"./m\"\n  depends_on = [module.a.id]\n}\n", `output "id" { value = 1 }`,
		},
	} {
		if got := run(t, "", "check", terraformFolder(t, "main.tf", files[0], "m/main.tf", files[1])); got.status != 0 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestThePathOfAFileIsNoSecret(t *testing.T) {
	const code = "resource \"aws_secretsmanager_secret_version\" \"v\" {\n  secret_id = \"x\"\n  secret_string = file(\"a.txt\")\n}\n"
	if got := run(t, "", "check", terraformFolder(t, "main.tf", code, "a.txt", "text")); strings.Contains(got.stdout, "warning") {
		t.Errorf("got %+v", got)
	}
}
