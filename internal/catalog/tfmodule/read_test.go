package tfmodule_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/catalog/tfmodule"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// moduleOf takes each file's name, then its text.
func moduleOf(namesAndTexts ...string) model.Module {
	module := model.Module{Name: "m"}
	for i := 0; i < len(namesAndTexts); i += 2 {
		module.Files = append(module.Files, model.ModuleFile{Name: namesAndTexts[i], Text: namesAndTexts[i+1]})
	}
	return module
}

func read(t *testing.T, namesAndTexts ...string) *model.Schema {
	t.Helper()
	schema, err := tfmodule.Read(moduleOf(namesAndTexts...))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func variable(arguments string) string { return "variable \"v\" {\n" + arguments + "\n}\n" }

func asJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

// spell writes a type with `?` after an optional field, and `=` before its default.
func spell(schema *model.Schema, t *model.Type) string {
	var parts []string
	switch {
	case t.Positions != nil:
		for _, position := range t.Positions {
			parts = append(parts, spell(schema, position))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case t.Set:
		return "set<" + spell(schema, t.Element) + ">"
	case t.Element != nil:
		return string(t.Kind) + "<" + spell(schema, t.Element) + ">"
	case t.Kind != model.ObjectType:
		return string(t.Kind)
	}
	for _, property := range schema.Definitions[t.Token].Properties {
		part := property.Name + ":" + spell(schema, property.Type)
		if !property.Required {
			part += "?"
		}
		if property.Default != nil {
			part += "=" + asJSON(property.Default)
		}
		parts = append(parts, part)
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func TestTypesInBothSyntaxes(t *testing.T) {
	for constraint, want := range map[string]string{
		"string": "string", "number": "number", "bool": "boolean", "any": "any", "list": "list<any>", "map": "map<any>",
		"map(list(set(number)))":                            "map<list<set<number>>>",
		"tuple([object({a = bool}), object({a = number})])": "[{a:boolean} {a:number}]",
		"object({})":                        "{}",
		"object({a = string, a = bool})":    "{a:boolean}",
		"object({a: optional(bool, null)})": "{a:boolean?}",
		`object({a = optional(object({b = optional(number, "2")}), {}), z = string})`: `{z:string a:{b:number?=2}?={}}`,
	} {
		for name, text := range map[string]string{"a.tf": variable("type = " + constraint), "a.tf.json": `{"variable": {"v": {"type": ` + asJSON(constraint) + `}}}`} {
			schema := read(t, name, text)
			if got := spell(schema, schema.Property("v").Type); got != want {
				t.Errorf("%s in %s reads as %s, want %s", constraint, name, got, want)
			}
		}
	}
}

func TestDefaults(t *testing.T) {
	for arguments, want := range map[string]string{
		"default = [12345678901234567890.10, -1e-7, 007, 24 * 60 * 60, (1)]": `[12345678901234567890.10,-1e-7,7,86400,1]`,
		`default = {a = null, "b c" = "$${x} ${1}", 3 = true, a = []}`:       `{"a":[],"b c":"${x} 1","3":true}`,
		"default = <<-E\n  a\n    b\n  E":                                    `"a\n  b\n"`,
		"type = map(string)\ndefault = {a = 1.50, b = true}":                 `{"a":"1.5","b":"true"}`,
		"type = tuple([bool, number])\ndefault = [\"true\", \"5\"]":          `[true,5]`,
		"default = [for x in [1] : x]":                                       `{"$source":["hcl","[for x in [1] : x]"]}`,
		`default = "1e999999999" % 7`:                                        `{"$source":["hcl","\"1e999999999\" % 7"]}`,
		"default = 1 / 0":                                                    `{"$source":["hcl","1 / 0"]}`,
		"default = null":                                                     `null`,
	} {
		if property := read(t, "a.tf", variable(arguments)).Property("v"); asJSON(property.Default) != want || property.Required {
			t.Errorf("%s reads as %s, want the default %s", arguments, asJSON(property), want)
		}
	}
	const inJSON = `{"n":9007199254740993,"s":"${x}"}`
	if got := asJSON(read(t, "a.tf.json", `{"variable": {"v": {"default": `+inJSON+`}}}`).Property("v").Default); got != inJSON {
		t.Errorf("got %s", got)
	}
}

const wholeModule = `
variable "token" {
  description = <<-EOT
    First.

    Second.
  EOT
  sensitive = true
  nullable  = false
}
variable "size" { type = number }
resource "a" "b" { c = file("x") }
output "key" {
  value     = a.b.c
  sensitive = true
}
`

func TestVariablesOutputsAndOverrides(t *testing.T) {
	schema := read(t, "a_override.tf.json", `{"variable": {"size": {"default": 1}}}`, "override.tf", `variable "size" { default = "2" }`,
		"main.tf", wholeModule, ".main.tf", "{", "main.tf~", "{", "README.md", "{")
	want := []*model.Property{
		{Name: "token", Position: 1, Type: model.Any, Description: "First.\n\nSecond.", Required: true, Secret: true},
		{Name: "size", Position: 2, Type: &model.Type{Kind: model.NumberType}, Default: model.NewNumber("2"), Nullable: true},
	}
	if diff := cmp.Diff(want, schema.Properties); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]*model.Property{{Name: "key", Position: 1, Type: model.Any, Required: true, Secret: true}}, schema.AllOutputs()); diff != "" {
		t.Error(diff)
	}
	if schema.Type != "module:m" || schema.TerraformModule.Source != "./modules/m" {
		t.Errorf("it is %s from %s", schema.Type, schema.TerraformModule.Source)
	}
}

func TestWindowsFilesReadLikeCleanOnes(t *testing.T) {
	files, err := tfmodule.Files(fstest.MapFS{
		"main.tf":      {Data: []byte("\ufeff" + strings.ReplaceAll(wholeModule, "\n", "\r\n"))},
		"old.tf/a.txt": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(read(t, "main.tf", wholeModule).Definition, read(t, files[0].Name, files[0].Text).Definition); diff != "" {
		t.Error(diff)
	}
}

func TestMetadata(t *testing.T) {
	schema := read(t, "a.tf", `
variable "zones" { type = list(string) }
variable "disk" {
  type        = object({ size = number })
  description = "The disk."
  default     = null
}`, "metadata.display.yaml", `
spec:
  info: {title: Machines}
  ui:
    input:
      sections: [{name: s, title: Storage}]
      variables:
        gone: {title: Gone}
        zones: {invisible: true, minItems: 1, maxItems: 0, regexValidation: '^[a-z]', validation: Start with a letter.}
        disk:
          {title: Boot disk, section: s, tooltip: Keep it small., invisible: true, regexValidation: '(?=x)',
           properties: {size: {min: 10, enumValueLabels: [{label: Small, value: "10"}, {label: Wrong, value: x}]}}}
`)
	disk := schema.Property("disk")
	got := fmt.Sprintf("%s|%s|%s|%s|%t|%t", schema.Description, disk.Title, disk.Section, disk.Description, disk.Hidden, schema.Property("zones").Hidden)
	if got != "Machines|Boot disk|Storage|The disk.\n\nKeep it small.|true|false" {
		t.Errorf("got %q", got)
	}
	want := `[{"at":"zones","severity":"warning","length":{"min":1}},` +
		`{"at":"zones[*]","severity":"warning","message":"Start with a letter.","pattern":"^[a-z]"},` +
		`{"at":"disk.size","severity":"warning","range":{"min":10}},` +
		`{"at":"disk.size","severity":"warning","allowed":[10],"labels":["Small"]}]`
	if got := asJSON(schema.Rules); got != want {
		t.Errorf("got %s", got)
	}
}

func TestErrorsNameFileLineAndColumn(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 20_000) }
	for want, files := range map[string][]string{
		"a.tf:1:14: Unclosed configuration block":           {"a.tf", `variable "v" {`},
		"a.tf:2:13: This is not a type":                     {"a.tf", variable("type = list(strng)")},
		"a.tf:2:8: A type has had no quotes":                {"a.tf", variable(`type = "string"`)},
		"a.tf:2:8: Only an object's attribute":              {"a.tf", variable("type = optional(string)")},
		"a.tf:2:13: sensitive must be true or false":        {"a.tf", variable("sensitive = var.x")},
		`a.tf:1:10: Terraform allows no variable called`:    {"a.tf", `variable "source" {}`},
		`a.tf:1:10: "a b" cannot be a name`:                 {"a.tf", `variable "a b" {}`},
		`a.tf:1:1: "region" is set outside any block`:       {"a.tf", "region = 1\nzone = 2"},
		`b.tf:1:1: var.v is already declared on line 1`:     {"b.tf", variable(""), "a.tf", variable("")},
		`override.tf:1:1: This overrides var.v, which no`:   {"override.tf", variable("")},
		"a.tf:2:7: The invisible character U+00A0":          {"a.tf", variable("type =\u00a0bool")},
		"a.tf:1:3: This is not UTF-8":                       {"a.tf", "# \xe9\n"},
		"a.tf.json:2:1: This is not valid JSON":             {"a.tf.json", "{\"variable\": {},\n}"},
		"a.tf.json:1:29: This is not a type":                {"a.tf.json", `{"variable": {"v": {"type": "strng"}}}`},
		"metadata.display.yaml:1:1: This is not valid YAML": {"a.tf", "", "metadata.display.yaml", "spec: ["},

		"a.tf:2:73: This is nested too deeply":       {"a.tf", variable("default = " + many("["))},
		"a.tf:2:104: This is nested too deeply":      {"a.tf", variable("default = " + many(`"${`) + "1" + many(`}"`))},
		"a.tf:2:1011: This expression has more than": {"a.tf", variable("default = " + many("!"))},
		"a.tf:1003:1: This expression has more than": {"a.tf", variable("default = {for k in a : k => a" + many("\n? a\t: a"))},
		"a.tf:5003:1: This text has more than":       {"a.tf", variable("default = <<E" + many("\nx"))},
		"a.tf:2:11: This number has too many digits": {"a.tf", variable("default = 01.e999999999")},
		"a.tf:1:1: With this file the module is":     {"a.tf", strings.Repeat(" ", tfmodule.MaxSize+1)},
		"a.tf.json:1:65: This is nested too deeply":  {"a.tf.json", many("[")},
		"a.tf.json:1:18: This is nested too deeply":  {"a.tf.json", `{"locals": {"a": "${` + many("(") + `"}}`},
		"a.tf.json:1:29: This is nested too deeply":  {"a.tf.json", `{"variable": {"v": {"type": "` + many("list(") + `"}}}`},
		"a.tf.json:1:7: This number has too many":    {"a.tf.json", `{"a": 1e999999999}`},
	} {
		_, err := tfmodule.Read(moduleOf(files...))
		if _, located := errors.AsType[*model.SyntaxError](err); !located || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := tfmodule.Read(moduleOf("notes.txt", "")); !errors.Is(err, tfconfig.ErrNoFiles) {
		t.Errorf("got %v", err)
	}
	if _, err := tfmodule.Read(model.Module{Name: "../m"}); !errors.Is(err, tfmodule.ErrName) {
		t.Errorf("got %v", err)
	}
}
