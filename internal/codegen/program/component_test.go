package program_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/term/termtest"
	"formwork/internal/engine"
	"formwork/internal/model"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func messages(diagnostics []model.Diagnostic) string {
	var all []string
	for _, d := range diagnostics {
		all = append(all, d.Message)
	}
	return strings.Join(all, "\n")
}

const pets = `
variable "prefix" { type = string }
variable "separator" { default = "-" }
variable "length" {
  type    = number
  default = 2
}
variable "zones" {
  type    = list(string)
  default = ["a"]
}
resource "random_pet" "zone" {
  count     = length(var.zones)
  prefix    = var.prefix
  separator = var.separator
  length    = var.length
}
`

func signature(component *program.Component) string {
	var arguments []string
	for _, variable := range component.Body.Variables {
		argument := variable.Name + " " + variable.Binding.Type.String()
		if variable.Fallback != nil {
			argument += " = " + termtest.Format(variable.Fallback)
		}
		arguments = append(arguments, argument)
	}
	return strings.Join(arguments, ", ")
}

func TestArgumentsTakeWhatTheCallsGive(t *testing.T) {
	dir := folderOf(t, map[string]string{"pets/main.tf": pets, "main.tf": `
resource "random_pet" "first" {}
module "plain" {
  source = "./pets"
  prefix = "a"
}
module "late" {
  source = "./pets"
  prefix = random_pet.first.id
  length = null
}`})
	_, lowered, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	if len(diagnostics) > 0 || len(lowered.Components) != 1 {
		t.Fatalf("got %d components and %v", len(lowered.Components), diagnostics)
	}
	want := `prefix output<text>, separator any = as<any>("-"), length nullable integer, zones list<text> = ["a"]`
	if got := signature(lowered.Components[0]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	// Null now means null, so the call that leaves the argument out gives the default.
	if plain := lowered.Resources[1]; len(plain.Arguments) != 2 || !strings.Contains(termtest.Format(plain.Arguments[1].Value), "2") {
		t.Errorf("the plain call has %v", plain.Arguments)
	}
	if name := termtest.Format(lowered.Components[0].Body.Resources[0].InstanceName); name != `template(name, "-zone-", as<text>(index))` {
		t.Errorf("an instance is named %s", name)
	}
}

func TestALookupThatAModuleCountsByIsCalledAtOnce(t *testing.T) {
	dir := folderOf(t, map[string]string{"pets/main.tf": pets, "main.tf": `
data "aws_availability_zones" "all" {}
data "aws_region" "here" {}
module "pets" {
  source = "./pets"
  prefix = data.aws_region.here.region
  zones  = slice(data.aws_availability_zones.all.names, 0, 2)
}`})
	_, lowered, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	if len(diagnostics) > 0 || !lowered.Resources[0].IsCalledAtOnce() || lowered.Resources[1].IsCalledAtOnce() {
		t.Errorf("only the zones should be looked up at once: %v", diagnostics)
	}
}

func TestAProblemInAModuleNamesItsLine(t *testing.T) {
	dir := folderOf(t, map[string]string{"pets/main.tf": pets, "main.tf": `
resource "random_shuffle" "zones" { input = ["a", "b"] }
module "pets" {
  source = "./pets"
  prefix = "a"
  zones  = random_shuffle.zones.result
}`})
	_, _, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	if said := messages(diagnostics); !strings.HasPrefix(said, "In pets/main.tf, line 13: Pulumi has to know how many") {
		t.Errorf("it says %s", said)
	}
}

func TestACallPassesOnTheDefaultProvidersThatItDoesNotReplace(t *testing.T) {
	for given, want := range map[string]string{
		``:                     "aws google",
		`aws = aws.west`:       "aws_west google",
		`"aws" = "aws.west"`:   "aws_west google",
		`google = google-beta`: "aws google-beta",
		`google = google, google-beta = google-beta`: "aws google",
		`google-beta = google-beta.other`:            "aws google A component takes one provider for each package, and google and google-beta.other have different settings.",
	} {
		dir := folderOf(t, map[string]string{"m/main.tf": `
resource "aws_sqs_queue" "q" {}
resource "google_pubsub_topic" "t" { name = "t" }`, "main.tf": `
variable "place" { type = string }
provider "aws" { region = var.place }
provider "aws" {
  alias  = "west"
  region = "us-west-2"
}
provider "google" { project = var.place }
provider "google-beta" { project = var.place }
provider "google-beta" {
  alias   = "other"
  project = "other"
}
module "m" {
  source    = "./m"
  providers = {` + given + `}
}`})
		_, lowered, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), dir)
		got := ""
		for _, provider := range lowered.Resources[len(lowered.Resources)-1].Options.Providers {
			got += provider.Name + " "
		}
		if got = strings.TrimSpace(got + messages(diagnostics)); got != want {
			t.Errorf("{%s} gives %q, want %q", given, got, want)
		}
	}
}

func TestACallComesAfterTheProvidersThatItPassesOn(t *testing.T) {
	dir := folderOf(t, map[string]string{"m/main.tf": `
resource "aws_sqs_queue" "q" {}
output "name" { value = aws_sqs_queue.q.name }`, "main.tf": `
module "usual" { source = "./m" }
module "west" {
  source    = "./m"
  providers = { aws = aws.west }
}`, "providers.tf": `
resource "random_pet" "profile" {}
locals { project = module.west.name }
provider "aws" { profile = random_pet.profile.id }
provider "aws" {
  alias  = "west"
  region = "us-west-2"
}
provider "google" { project = local.project }`})
	_, lowered, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	var order []string
	for _, resource := range lowered.Resources {
		order = append(order, resource.Name)
	}
	if got := strings.Join(order, " "); got != "profile aws usual aws_west west google" || len(diagnostics) > 0 {
		t.Errorf("the order is %s, and it says %v", got, diagnostics)
	}
}

func TestComponentsDifferInMoreThanPunctuation(t *testing.T) {
	dir := folderOf(t, map[string]string{"a-b/main.tf": `resource "random_pet" "p" {}`, "ab/main.tf": `resource "random_pet" "p" {}`, "main.tf": `
module "first" { source = "./a-b" }
module "second" { source = "./ab" }`})
	_, lowered, _ := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	if name := lowered.Components[1].Binding.Name; name != "ab_2" {
		t.Errorf("the second is called %s", name)
	}
}

func TestAModulesSensitiveVariablesGetSecrets(t *testing.T) {
	dir := folderOf(t, map[string]string{"m/main.tf": `
variable "token" {
  type      = string
  sensitive = true
  default   = "usual"
}
resource "random_pet" "pet" { prefix = var.token }`, "main.tf": `
variable "plain" { type = string }
resource "random_pet" "first" {}
module "left_out" { source = "./m" }
module "plain" {
  source = "./m"
  token  = var.plain
}
module "late" {
  source = "./m"
  token  = random_pet.first.id
}`})
	_, lowered, _ := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	for _, call := range lowered.Resources[1:] {
		if len(call.Arguments) != 1 {
			t.Errorf("%s has %d arguments", call.Name, len(call.Arguments))
		} else if _, isMarked := call.Arguments[0].Value.(*term.Secret); !isMarked {
			t.Errorf("%s is given %s", call.Name, termtest.Format(call.Arguments[0].Value))
		}
	}
	for _, fault := range breaches(lowered) {
		t.Error(fault)
	}
}

func generated(t *testing.T, types *catalog.Catalog, project, target string) (code, said string) {
	t.Helper()
	job, err := engine.Load(types, []byte(project))
	if err != nil {
		t.Fatal(err)
	}
	result := job.Generate(target)
	for _, file := range result.Files {
		code += file.Text
	}
	return code, messages(result.LeftOut())
}

func TestACatalogModuleKeepsItsSecretDefaults(t *testing.T) {
	types := catalog.Open(t.TempDir())
	if _, _, err := types.AddModules(t.Context(), filepath.Join(folderOf(t, map[string]string{"vault/main.tf": `
variable "password" {
  type      = string
  sensitive = true
  default   = "hunter2"
}
variable "login" {
  type      = object({ key = optional(string, "hunter2") })
  sensitive = true
}
resource "random_pet" "pet" {
  prefix    = var.password
  separator = var.login.key
}`}), "vault"), catalog.ModuleOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, target := range []string{"typescript", "yaml"} {
		code, said := generated(t, types, `{"formwork": 1, "resources": [{"name": "vault", "type": "module:vault", "inputs": {"login": {}}}]}`, target)
		if strings.Contains(code+said, "hunter2") || !strings.Contains(code, "RandomPet") || !strings.Contains(said, "writes no default of one from the catalog") {
			t.Errorf("it says %q of\n%s", said, code)
		}
	}
}

func TestAnInterfaceAloneIsNoComponent(t *testing.T) {
	code, said := generated(t, catalog.Open(t.TempDir()), `variable "name" { type = string }`, "typescript")
	if strings.Contains(code, "ComponentResource") || !strings.Contains(said, "Open a folder that holds both the call and the module.") {
		t.Errorf("it says %q of\n%s", said, code)
	}
}

func TestAllArgumentsFromALookupThatIsCalledAtOnceArePlain(t *testing.T) {
	dir := folderOf(t, map[string]string{"pets/main.tf": pets + `
variable "others" { type = list(string) }
resource "random_pet" "other" { count = length(var.others) }`, "main.tf": `
data "aws_availability_zones" "all" {}
module "pets" {
  source = "./pets"
  prefix = "a"
  zones  = data.aws_availability_zones.all.names
  others = data.aws_availability_zones.all.zone_ids
}`})
	if _, _, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), dir); len(diagnostics) > 0 {
		t.Error(messages(diagnostics))
	}
}

func TestACatalogModuleWithASecretInItsCodeIsWithheld(t *testing.T) {
	types := catalog.Open(t.TempDir())
	dir := folderOf(t, map[string]string{"db/main.tf": `
variable "size" { default = "db.t3.micro" }
resource "aws_db_instance" "main" {
  instance_class = var.size
  password       = "hunter2"
}`})
	if _, _, err := types.AddModules(t.Context(), filepath.Join(dir, "db"), catalog.ModuleOptions{}); err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]string{"typescript": "has a secret written in its code", "yaml": "left out"} {
		code, said := generated(t, types, `{"formwork": 1, "resources": [{"name": "db", "type": "module:db"}]}`, target)
		if strings.Contains(code+said, "hunter2") || !strings.Contains(said, want) {
			t.Errorf("it says %q of\n%s", said, code)
		}
	}
}

func TestANameThatAnInstanceCanHaveIsRefused(t *testing.T) {
	_, _, diagnostics := lowerFolder(t, catalog.Open(t.TempDir()), folderOf(t, map[string]string{"main.tf": `
resource "random_pet" "web" { count = 2 }
resource "random_pet" "web-1" {}
resource "random_id" "web-0" { byte_length = 1 }`}))
	if said := messages(diagnostics); said != "In Pulumi an instance of web can have this name too. Rename one of them." {
		t.Errorf("it says %s", said)
	}
}
