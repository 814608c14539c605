package e2e

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const variablesFile = `
variable "tier" {
  type = string
  validation {
    condition     = contains(["small", "large"], var.tier)
    error_message = "The tier is small or large."
  }
}

variable "network" { type = string }

variable "range" {
  type = string
  validation {
    condition     = can(cidrhost(var.range, 0))
    error_message = "The range is a CIDR block."
  }
}

variable "disk" {
  type    = object({ size = number, label = optional(string) })
  default = null
}
`

func TestPastedVariablesBecomeADeployment(t *testing.T) {
	v := newVisitor(t)
	v.visit("/")
	v.must(v.page.Locator("#code").Fill(variablesFile))
	v.click("Open in the editor")
	v.awaitEditor()

	v.choose("tier", "large")
	v.fill("range", "10.0.0.0/99")
	v.must(expect.Locator(v.part(".range:notes")).ToContainText("The range is a CIDR block."))
	v.fill("range", "10.0.0.0/24")
	v.show("disk")
	v.fill("disk.size", "20")

	v.must(v.part(".network:picker").Click())
	v.click("Another deployment's output…")
	v.must(expect.Locator(v.control("externalValues[0].deployment")).ToBeFocused())
	v.write("projects/shop/locations/us-west1/deployments/net")
	v.fill("externalValues[0].outputName", "network_id")
	v.fill("project", "shop")
	v.fill("location", "us-east1")
	v.fill("serviceAccount", "projects/shop/serviceAccounts/deployer@shop.iam.gserviceaccount.com")
	v.must(expect.Locator(v.part(".externalValues[0].deployment:notes")).ToContainText("Must be in the same project and location"))
	v.fill("location", "us-west1")
	v.pickOption(v.page.GetByLabel("Fetched from").First(), "Git source")
	v.fill("source.gitSource.repo", "https://git.example.com/modules.git")

	v.click("Infra Manager")
	v.sees("#code-lines", "deploymentSource")
	v.sees("#problems-summary", "No problems")
	_, path := v.download("Download")
	files := v.unzip(path)
	var got, want any
	v.must(json.Unmarshal([]byte(files["my-module/deployment.json"]), &got))
	v.must(json.Unmarshal([]byte(`{
		"name": "projects/shop/locations/us-west1/deployments/my-module",
		"serviceAccount": "projects/shop/serviceAccounts/deployer@shop.iam.gserviceaccount.com",
		"terraformBlueprint": {
			"gitSource": {"repo": "https://git.example.com/modules.git"},
			"inputValues": {"tier": {"inputValue": "large"}, "range": {"inputValue": "10.0.0.0/24"}, "disk": {"inputValue": {"size": 20}}},
			"externalValues": {"network": {"deploymentSource": {"deployment": "projects/shop/locations/us-west1/deployments/net", "outputName": "network_id"}}}
		}}`), &want))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("deployment.json (-want +got):\n%s", diff)
	}
	wantParts(t, files["my-module/deploy.sh"], "deployments?deploymentId=my-module")
}

func TestAModuleJoinsAnOpenProject(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application?target=hcl")
	v.click("Add resource")
	v.must(v.page.GetByText("Or use a Terraform module").Click())
	v.must(v.byID("module-text").Fill("variable \"a\" {\n  type = strng\n}"))
	v.click("Add module")
	v.sees("#module-error", "Line 2")

	v.must(v.byID("module-text").Fill(variablesFile))
	v.click("Add module")
	v.must(v.part(".network:picker").Click())
	v.write("application.id")
	v.press("Enter")
	v.sees("#code-lines", "network = harness_application.application.id")
	wantParts(t, v.savedProject(), "The tier is small or large.")
}
