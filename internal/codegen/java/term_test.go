package java_test

import (
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
)

const inputs = `
variable "text" { type = string }
variable "flag" { type = bool }
variable "sizes" { type = list(number) }
variable "texts" { type = list(string) }
variable "groups" { type = map(list(string)) }
variable "maybe" {
  type    = number
  default = null
}
variable "rule" { type = object({ from_port = number, wait = optional(string) }) }
resource "random_pet" "pet" {}
`

func TestTermsMindJavasRules(t *testing.T) {
	types := codegentest.Catalog(t)
	for expression, want := range map[string]string{
		// A primitive beside a box would unbox the null.
		`var.flag ? 1.5 : var.maybe`: "flag ? Double.valueOf(1.5) : maybe.orElse(null)",
		// == would compare the boxes.
		`var.sizes[0] == var.sizes[1]`: "Fn.equal(sizes.get(0), sizes.get(1))",
		`var.sizes[0] == 2`:            "sizes.get(0) == 2.0",
		// List.of refuses null, and Map.of a key that comes twice.
		`reverse([var.maybe, 1.5])`:      "asList(maybe.orElse(null), 1.5)",
		`{ (var.text) = "a", b = "b" }`:  `Fn.mapOf(Fn.entry(text, "a"), Fn.entry("b", "b"))`,
		`(var.flag ? var.texts : [])[0]`: "(flag ? texts : List.<String>of()).get(0)",
		// Two numbers in a row would be added.
		`"${length(var.texts)}${length(var.sizes)}"`: "Integer.toString(texts.size()) + sizes.size()",
		`[for text in var.texts : upper(text)]`:      "texts.stream().map(Fn::upper).toList()",
		`random_pet.pet.prefix == null`:              "pet.prefix().applyValue(prefix -> prefix.isEmpty())",
		`var.groups`:                                 "TypeShape.<Map<String, List<String>>>builder(Map.class)",
		`var.rule.wait`:                              `record Rule(@SerializedName("from_port") Double fromPort, @SerializedName("wait") String waitValue)`,
	} {
		result := codegen.Generate(codegentest.Scope(t, types, inputs+`output "o" { value = `+expression+" }\n"), "java")
		if got := result.Files[0].Text; !strings.Contains(got, want) {
			t.Errorf("%s: want %s in\n%s", expression, want, got)
		}
	}
}
