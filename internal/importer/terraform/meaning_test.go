package terraform_test

import (
	"strings"
	"testing"

	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// fault returns the file of that name, or else the text itself.
func fault(t *testing.T, text string) string {
	if strings.HasSuffix(text, ".tf") {
		return fixture(t, "faults/"+text)
	}
	return text
}

// stored opens Terraform as the editor has it, after a trip through the project file.
func stored(t *testing.T, text string) *engine.Job {
	return load(t, string(projectfile.Compact(load(t, fault(t, text)).Scope.Project)))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func pinned(provider, version string) string {
	return "terraform {\nrequired_providers {\n" + provider + " = { source = \"hashicorp/" + provider + "\", version = \"" + version + "\" }\n}\n}\n"
}

func TestTheCodeMeansWhatWasWritten(t *testing.T) {
	for _, c := range []struct {
		text       string
		has, lacks []string
	}{
		{text: "quoted-digits.tf", has: []string{`version = "1.30"`, `"0042"`, `engine_version = "15.10"`, `"012345678901"`}},
		{text: `output "o" { value = ["1e3", "-0", "${"1.0"}", "v${1.0}", 1.50] }`, has: []string{`["1e3", "-0", "1.0", "v1", 1.50]`}},
		{text: "untyped-variables.tf", has: []string{`variable "size" { default = 10 }`, `variable "ports" { default = ["a"] }`}, lacks: []string{"type ="}},
		{text: "locals-and-any.tf", has: []string{`variable "allowed" { type = any`, `memory = 1 `, `Mem = "${local.memory}Gi"`, `value = "${local.memory}Gi"`}},
		{text: "empty-template.tf", has: []string{"port = tostring(var.port)"}},
		{text: "module-cycle.tf", has: []string{"second = module.b.from_first", "first = module.a.from_first"}},
		{text: "provider-local-name.tf", has: []string{`provider "amazon" { region = "eu-north-1" }`, "provider = amazon"}, lacks: []string{`provider "aws"`, "aws = {"}},
		{text: "provider-block-version.tf", has: []string{`version = "~> 3.0"`, `aws = { source = "hashicorp/aws" }`}},
		{text: "pinned-blocks.tf", has: []string{`route { cidr_block = "0.0.0.0/0" gateway_id = "igw-1" }`}},
		{text: `resource "azurerm_resource_group" "g" {}`, has: []string{`provider "azurerm" { features {} }`}},
		{
			text: "terraform {\nrequired_providers {\naws = { source = \"acme/aws\" }\n}\n}\nresource \"aws_vpc\" \"v\" { size = 1.0 }",
			has:  []string{`source = "acme/aws"`, `resource "aws_vpc" "v" { size = 1.0 }`}, lacks: []string{"hashicorp", `provider "aws"`},
		},
		{
			text: pinned("aws", "~> 5.0") + "resource \"aws_api_gateway_deployment\" \"d\" {}\noutput \"o\" { value = \"${aws_api_gateway_deployment.d.invoke_url}/x\" }",
			has:  []string{`value = "${aws_api_gateway_deployment.d.invoke_url}/x"`},
		},
		{
			text: "locals { port = 80 }\nvariable \"n\" { type = number }\nresource \"aws_vpc\" \"v\" { tags = { a = local.port, b = var.n, c = tostring(var.n) } }",
			has:  []string{"a = local.port b = var.n c = tostring(var.n)"},
		},
		{text: "variable \"f\" {}\ndata \"aws_vpc\" \"v\" { id = file(\"${path.module}/${var.f}\") }", has: []string{`file("${path.module}/${var.f}")`}},
		{
			text: "terraform {\nrequired_providers {\ngoogle = { source = \"hashicorp/google-beta\" }\n}\n}\nresource \"google_pubsub_topic\" \"t\" {}",
			has:  []string{`google = { source = "hashicorp/google-beta" }`, `resource "google_pubsub_topic" "t" {}`}, lacks: []string{"hashicorp-google", `"hashicorp/google"`},
		},
		{text: `output "o" { value = file("a.txt") }`, has: []string{`file("a.txt")`}},
		{text: `data "aws_vpc" "v" { provider = aws }`, has: []string{"provider = aws"}},
		{
			text: "variable \"pw\" { sensitive = true }\nmodule \"m\" {\nsource = \"a/b/c\"\npw = var.pw\n}\noutput \"o\" { value = module.m.id }",
			has:  []string{`output "o" { value = module.m.id }`},
		},
		{text: "module \"m\" { source = \"a/b/aws\" }\nresource \"aws_vpc\" \"v\" {}", has: []string{`aws = { source = "hashicorp/aws" }`}},
		{
			text: "terraform { required_version = \">= 1.5\" }\nterraform { required_version = \"< 2\" }\nresource \"aws_vpc\" \"v\" {}",
			has:  []string{`required_version = ">= 1.5, < 2"`},
		},
	} {
		code := oneLine(mainFile(stored(t, c.text), "hcl"))
		for _, want := range c.has {
			if !strings.Contains(code, want) {
				t.Errorf("%s lacks %s:\n%s", c.text, want, code)
			}
		}
		for _, unwanted := range c.lacks {
			if strings.Contains(code, unwanted) {
				t.Errorf("%s has %s:\n%s", c.text, unwanted, code)
			}
		}
	}
}

func TestTextStaysTextInEveryPulumiLanguage(t *testing.T) {
	job := stored(t, `
variable "port" { default = 80 }
locals { memory = 1.0 }
resource "harness_application" "a" {
  name        = "1.30"
  description = "${local.memory}Gi"
}
output "port" { value = "${""}${var.port}" }
`)
	asText := map[string]string{"yaml": "fn::toJSON: ${port}", "typescript": "`${", "python": "as_text(port)", "go": "pulumi.String(", "csharp": "port}", "java": "Fn.toText("}
	for target, conversion := range asText {
		code := mainFile(job, target)
		if !strings.Contains(code, `"1.30"`) || !strings.Contains(code, "1Gi") || !strings.Contains(code, conversion) {
			t.Errorf("%s:\n%s", target, code)
		}
	}
}

func TestAnErrorMeansThatTerraformWouldRefuseIt(t *testing.T) {
	const table = "resource \"azurerm_route_table\" \"r\" {\nname = \"r\"\nlocation = \"l\"\nresource_group_name = \"g\"\nold = true\n}"
	const topic = "variable \"n\" { type = string }\nresource \"aws_sns_topic\" \"t\" {\nname_prefix = \"p\"\nname = "
	for _, c := range []struct {
		text   string
		errors int
		says   string
	}{
		{text: "maybe-null.tf"},
		{text: "dynamic-block-false-conflict.tf"},
		{text: "module-cycle.tf"},
		{text: "provider-local-name.tf"},
		{topic + "\"n\"\n}", 1, "cannot be set together"},
		{topic + "var.n\n}", 0, "It passes only if a reference here turns out to be null."},
		{"resource \"aws_vpc\" \"a\" { cidr_block = aws_vpc.b.id }\nresource \"aws_vpc\" \"b\" { cidr_block = aws_vpc.a.id }", 1, "circle"},
		{"azurerm-features.tf", 1, "needs a features block"},
		{"provider \"azurerm\" {}\n" + strings.Replace(table, "old = true", "", 1), 0, "features {}"},
		{`provider "azurerm" { subscription_id = "s" }`, 0, "only once a resource uses the provider"},
		{"block-written-as-argument.tf", 2, "tags is an argument, not a block. Write tags = …"},
		{"block-written-as-argument.tf", 2, "Write image_scanning_configuration { … }"},
		{"resource \"aws_route_table\" \"t\" {\nvpc_id = \"v\"\nroute { cidr_block = \"0.0.0.0/0\" }\n}", 0, ""},
		{`resource "aws_sqs_queue" "q" { delay_seconds = "007" }`, 0, ""},
		{"pinned-version.tf", 0, "Formwork checked this against azurerm 4.74.0, and the project uses ~> 3.0."},
		{pinned("azurerm", ">= 3.0, < 4.0") + table, 0, "uses >= 3.0, < 4.0"},
		{pinned("azurerm", ">= 4.80") + table, 0, "uses >= 4.80"},
		{pinned("azurerm", "= 3.0.2") + table, 0, "uses = 3.0.2"},
		{pinned("azurerm", ">= 3.0") + table, 1, `no input "old"`},
		{pinned("azurerm", "~> 4.10.0") + table, 1, `no input "old"`},
		{"provider \"azurerm\" {\nversion = \"~> 2.0\"\nfeatures {}\n}\n" + table, 0, "uses ~> 2.0"},
		{"resource \"google_compute_network\" \"n\" {\nprovider = google-beta\nname = \"n\"\nnovel = 1\n}", 0, "uses hashicorp/google-beta"},
		{"terraform {\nrequired_providers {\naws = { source = \"acme/aws\" }\n}\n}\nresource \"aws_vpc\" \"v\" { size = 1 }", 0, "belongs to the provider acme/aws"},
	} {
		job := load(t, fault(t, c.text))
		if got := problems(job, job.Check()); strings.Count(got, ": error: ") != c.errors || !strings.Contains(got, c.says) {
			t.Errorf("%s\nwants %d errors and %q, and gets:\n%s", c.text, c.errors, c.says, got)
		}
	}
}

func TestALockFileSaysWhichVersionIsUsed(t *testing.T) {
	job := load(t, "resource \"aws_vpc\" \"v\" { enable_classiclink = true }")
	job.Scope.Project.Locked = []model.LockedProvider{{Source: "registry.terraform.io/hashicorp/aws", Version: "4.67.0"}}
	job = load(t, saved(job))
	if got := problems(job, job.Check()); model.HasErrors(job.Check()) || !strings.Contains(got, "aws 6.46.0, and the project uses 4.67.0 by its lock file") {
		t.Error(got)
	}
	if code := mainFile(job, "hcl"); !strings.Contains(code, `version = "4.67.0"`) {
		t.Errorf("the code does not ask for the locked version:\n%s", code)
	}
}

// The file is what the first release saved of testdata/stack, with longer names for the labels that resources share.
func TestAVersion1ProjectOpensWhole(t *testing.T) {
	file := fixture(t, "stack-v1.json")
	job := load(t, file)
	// Its kept count has become an option, and from then on saving changes nothing.
	migrated := saved(job)
	if job = load(t, migrated); saved(job) != migrated || !strings.Contains(migrated, `"count": `) || strings.Contains(migrated, `"count = `) {
		t.Errorf("saving gives:\n%s", saved(job))
	}
	if got := mainFile(job, "hcl"); got != fixture(t, "stack-v1.tf") || model.HasErrors(job.Check()) {
		t.Errorf("%s\n%s", problems(job, job.Check()), got)
	}
}
