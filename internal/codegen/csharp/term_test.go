package csharp_test

import (
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
)

const declarations = `
variable "text" { type = string }
variable "flag" { type = bool }
variable "size" { type = number }
variable "texts" { type = list(string) }
variable "labels" { type = map(string) }
variable "anything" { type = any }
variable "maybe" {
  type    = list(string)
  default = null
}
variable "pin" {
  type      = number
  default   = null
  sensitive = true
}
variable "rule" { type = object({ rule = number, to_string = optional(string) }) }
resource "random_pet" "pet" {}
resource "random_shuffle" "zones" { input = ["a"] }
`

func TestTermsMindTheRulesOfCSharp(t *testing.T) {
	types := codegentest.Catalog(t)
	output := func(expression string) string { return `output "o" { value = ` + expression + " }" }
	pet := func(argument string) string { return `resource "random_pet" "other" { ` + argument + " }" }
	for code, want := range map[string]string{
		// The machine's culture must have no say.
		output(`"${var.size} ${length(var.texts)}"`): `$"{Fn.ToText(size)} {texts.Length}"`,
		output(`startswith(var.text, "a")`):          `text.StartsWith("a", StringComparison.Ordinal)`,
		output(`[for k, v in var.labels : k]`):       `Fn.Keys(labels)`,
		// LINQ must run inside the attempt, and through every item that may fail.
		output(`can([for t in var.texts : tonumber(t)])`):         `Fn.Can(() => texts.Select(t => Fn.ToNumber(t)).ToArray())`,
		output(`anytrue([for t in var.texts : tobool(t)])`):       `.ToArray().Any(holds => holds)`,
		output(`alltrue([for t in var.texts : t != ""])`):         `texts.All(t => t != "")`,
		output(`[for i, t in var.texts : "${i}${t}" if t != ""]`): `.Select((t, i) => (t, i))`,
		// A colon would start a format, and a lone array would be all of the values.
		output(`"a${var.flag ? "b" : "c"}"`):                `$"a{(flag ? "b" : "c")}"`,
		output(`format(var.text, var.texts)`):               `Fn.Format(text, [texts])`,
		output(`var.maybe == null ? 0 : length(var.maybe)`): `maybe is null ? 0 : maybe.Length`,
		output(`var.anything`):                              `Fn.ParseJson<object?>(config.Require("anything"))`,
		output(`var.rule.to_string`):                        "public string? ToStringValue { get; init; }",
		// Null must leave an input unset, and Pulumi's own conversions fail for it or make a zero of it.
		pet(`keepers = var.flag ? var.labels : null`):       `Keepers = flag ? (InputMap<string>)labels : null!,`,
		pet(`prefix = var.flag ? random_pet.pet.id : null`): `Prefix = flag ? (Input<string>)pet.Id : null,`,
		pet(`length = var.pin`):                             `Length = pin is null ? null : (Input<int>)pin,`,
		pet(`length = random_shuffle.zones.result_count`):   `Length = Fn.OrUnset(zones.ResultCount),`,
	} {
		result := codegen.Generate(codegentest.Scope(t, types, declarations+code+"\n"), "csharp")
		if got := result.Files[0].Text; !strings.Contains(got, want) {
			t.Errorf("%s: want %s in\n%s", code, want, got)
		}
	}
}
