package typescript_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
)

const declarations = `
resource "random_pet" "other" {}
variable "name" { type = string }
variable "on" { type = bool }
variable "zones" { type = list(string) }
variable "tags" { type = map(string) }
variable "note" {
  type    = string
  default = null
}
`

func translate(t *testing.T, text string) []source.File {
	t.Helper()
	result := codegen.Generate(codegentest.Scope(t, codegentest.Catalog(t), declarations+text), "typescript")
	if leftOut := result.LeftOut(); len(leftOut) > 0 {
		t.Fatal(leftOut)
	}
	return result.Files
}

func TestIdioms(t *testing.T) {
	for terraform, want := range map[string]string{
		`merge(var.tags, { Name = var.name })`:                  `{ ...tags, Name: name }`,
		`concat(var.zones, ["a"])`:                              `[...zones, "a"]`,
		`[for z in var.zones : "${z}!" if z != ""]`:             "zones.filter((z) => z !== \"\").map((z) => `${z}!`)",
		`[for i, z in var.zones : i if z != ""]`:                `zones.flatMap((z, i) => (z !== "" ? [i] : []))`,
		`lookup(var.tags, "a", "b")`:                            `tags.a ?? "b"`,
		`lookup(var.tags, "constructor", "b")`:                  `tf.lookup(tags, "constructor", "b")`,
		`replace(var.name, "a", "b")`:                           `name.replaceAll("a", "b")`,
		`replace(var.name, "a", "$&")`:                          `tf.replace(name, "a", "$&")`,
		`var.zones[1]`:                                          `tf.item(zones, 1)`,
		`var.note != null ? startswith(var.note, "a") : var.on`: `note != null ? note.startsWith("a") : on`,
		`var.name == "a" && var.name != "b"`:                    `name === "a" && !tf.equal(name, "b")`,
		`var.name == "a" || var.name == "b"`:                    `name === "a" || name === "b"`,
	} {
		if got := translate(t, `output "o" { value = `+terraform+` }`)[0].Text; !strings.Contains(got, "export const o = "+want+";") {
			t.Errorf("%s: want %s in\n%s", terraform, want, got)
		}
	}
}

func TestStatements(t *testing.T) {
	const pets = `resource "random_pet" "pets" { count = var.on ? length(var.zones) : 0 }` + "\n"
	for terraform, want := range map[string]string{
		pets: "if (on) {\n  for (let index = 0; index < zones.length; index++) {\n    new random.RandomPet(`pets-${index}`);",
		`output "o" { value = var.note == null ? try(upper(var.note), "") : var.note }`: "tf.required(note as string | undefined)",
		pets + `output "o" { value = random_pet.pets[*].id }`:                           "export const o = pets.map((pet) => pet.id);",
		pets + `output "o" { value = try(random_pet.pets[0].id, "") }`:                  `export const o = pets[0]?.id ?? "";`,
		`locals { env = "prod" }` + "\n" + `output "o" { value = local.env == "dev" }`:  `const env: string = "prod";`,
	} {
		if got := translate(t, terraform)[0].Text; !strings.Contains(got, want) {
			t.Errorf("%s: want %s in\n%s", terraform, want, got)
		}
	}
}

func TestAProgramGetsOnlyTheHelpersThatItNeeds(t *testing.T) {
	for terraform, want := range map[string][]string{
		`var.name`:                   nil,
		`trimprefix(var.name, "a")`:  {"trimPrefix"},
		`keys(var.tags)`:             {"byCodePoints", "keys"},
		`cidrsubnet(var.name, 8, 1)`: {"fail", "parseAddress", "parseNetwork", "sizeOf", "formatAddress", "cidrSubnet"},
	} {
		var got []string
		for _, file := range translate(t, `output "o" { value = `+terraform+` }`) {
			for _, found := range regexp.MustCompile(`(?m)^(?:export )?function (\w+)`).FindAllStringSubmatch(file.Text, -1) {
				got = append(got, found[1])
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", terraform, got, want)
		}
	}
}
