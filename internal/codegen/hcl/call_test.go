package hcl_test

import (
	"slices"
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
)

const (
	network = "  net: {type: 'module:example-network', properties: {name: '${app.name}', project_id: p, flow_logs: null}}\n"
	service = "  web: {type: 'module:example-service', properties: {subnetwork: '${net.subnetwork_id}'}}\n"
	reader  = "  reader: {type: 'harness:Application', properties: {name: '${web.url}'}}\n"
)

func fileNames(result source.Result) (names []string) {
	for _, file := range result.Files {
		names = append(names, file.Name)
	}
	return names
}

func TestCallsAmongResources(t *testing.T) {
	scope := scopeOf(t, "resources:\n"+application+network+service+reader)
	check(t, scope, []string{
		`module "net" { source = "./modules/example-network" name = harness_application.app.name project_id = "p" flow_logs = null }`,
		"subnetwork = module.net.subnetwork_id", "name = module.web.url", `!provider ""`, "!mkdir",
	}, nil)
	result := codegen.Generate(scope, "hcl")
	if names := fileNames(result); !slices.Contains(names, "modules/example-service/main.tf") || slices.Contains(names, "inputs/web.tfvars") {
		t.Errorf("the files are %v", names)
	}
	want := "# Left out, as this file can hold only literal inputs: name.\n\nproject_id = \"p\"\nflow_logs  = null\n"
	if tfvars := result.Files[2]; tfvars.Name != "inputs/net.tfvars" || tfvars.Text != want {
		t.Errorf("%s holds\n%s", tfvars.Name, tfvars.Text)
	}
}

func TestACallsOwnSourceAndVersion(t *testing.T) {
	scope := scopeOf(t, "resources:\n  a: {type: 'module:example-network'}\n  b: {type: 'module:unknown', properties: {count: 1, provisioner: x}}\n")
	calls := scope.Project.Resources
	calls[0].Source, calls[0].Version = "example/network/google", "~> 1.2"
	calls[1].Source, calls[1].Version = "../${b}", "1"
	check(t, scope, []string{
		`source = "example/network/google" version = "~> 1.2" }`, `source = "../$${b}" # version = "1" # count = 1 provisioner = "x"`, `mkdir -p '../${b}'`,
	}, []string{"error resources[1].version: Terraform takes a version only", `error resources[1].inputs.count: "count" is only a comment`})
	if names := fileNames(codegen.Generate(scope, "hcl")); !slices.Equal(names, []string{"main.tf", "README.md", "inputs/b.tfvars"}) {
		t.Errorf("the files are %v", names)
	}
}

// Generate has no way to the code of any module.
func TestPulumiTargetsLeaveOutCallsOfModulesThatAreNotAtHand(t *testing.T) {
	for _, target := range []string{"yaml", "typescript", "python", "go", "csharp", "java"} {
		result := codegen.Generate(scopeOf(t, "resources:\n"+application+network+"outputs:\n  id: ${net.network_id}\n"), target)
		want := `so it is left out of this Pulumi code, along with what uses its outputs ("id").`
		if got := describe(result); len(got) != 1 || !strings.HasPrefix(got[0], `error resources[1].type: "net" calls`) || !strings.Contains(got[0], want) || strings.Contains(strings.ToLower(result.Files[0].Text), "network") {
			t.Errorf("%s: %v in\n%s", target, got, result.Files[0].Text)
		}
		result = codegen.Generate(scopeOf(t, "resources:\n  web: {type: 'module:example-service'}\n"+reader), target)
		if len(result.Files) > 0 || len(result.Diagnostics) != 1 {
			t.Errorf("%s: %v with the files %v", target, describe(result), fileNames(result))
		}
	}
}
