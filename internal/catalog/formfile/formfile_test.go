package formfile_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog/tfmodule"
	"formwork/internal/model"
)

const variables = `
variable "name" { type = string }
variable "stage" {
  type    = string
  default = "dev"
  validation {
    condition     = contains(["dev", "prod"], var.stage)
    error_message = "No such stage."
  }
}
variable "size" {
  type    = number
  default = 2
  validation {
    condition     = var.size % 2 == 0
    error_message = "The size is even."
  }
}
variable "engine" {
  type    = string
  default = null
}
variable "zones" {
  type    = list(string)
  default = []
}
variable "settings" {
  type    = object({ tier = optional(string, "basic"), backup = optional(bool) })
  default = {}
}
variable "databases" {
  type    = list(object({ name = string }))
  default = []
}
variable "token" {
  type      = string
  default   = ""
  sensitive = true
}
`

func read(definition string) (*model.Schema, error) {
	return tfmodule.Read(model.Module{Name: "m", Files: []model.ModuleFile{
		{Name: "variables.tf", Text: variables}, {Name: model.FormFile, Text: "formworkForm: 1\n" + definition},
	}})
}

func TestAFaultHasItsPlaceAndCause(t *testing.T) {
	field := func(text string) string { return "sections:\n- fields:\n  - " + text }
	bomb := "fixed: &a {zones: &b [" + strings.Repeat("x,", 400) + "]}\npresets: {p: {zones: [" + strings.Repeat("*b,", 100) + "]}}"
	for definition, want := range map[string]string{
		"section: []":                                `2:1: Unknown key "section". Did you mean sections?`,
		"sections: [name]":                           "2:12: A section needs fields",
		"sections: {a: b}":                           "2:11: sections must be a list.",
		"source: /srv/modules/m":                     "2:9: source is a path on one machine.",
		"source: git::https://ghp_abc@c.test/d":      "2:9: source holds a password",
		"source: git::ssh://git@c.test/d?sshkey=abc": "2:9: source holds a password",
		"source: git::https://a:b@c.test/d":          "2:9: source holds a password",
		"source: ./m\nversion: 1.0.0":                "3:10: Terraform takes a version only for a module from a registry.",
		"version: newest":                            "2:10: version must be one such as",
		"name: ${var.naxe}":                          "2:7: The module has no input naxe. Did you mean name?",
		"name: ${var.name":                           "2:7: name: ",
		"name: var.name":                             "2:7: name is a template",
		"name: ${var.token}":                         "2:7: name cannot show token, which is sensitive.",
		"name: ${var.zones}":                         "2:7: name: ",
		"name: ${lowr(var.name)}":                    "2:7: name: there is no function lowr. Did you mean lower?",
		"name: ${uuid()}":                            "2:7: name: a form cannot run uuid.",
		"name: ${local.name}":                        "2:7: name can read only the module's inputs",
		"file: ../${var.name}.tf":                    "2:7: file must be a path inside the repository",
		"file: /etc/${var.name}":                     "2:7: file must be a path inside the repository",
		"file: .git/hooks/x":                         "2:7: file must be a path inside the repository",

		"propose: {github: 'javascript:alert(1)'}":               "2:19: github must be the repository's web address",
		"propose: {gitlab: 'https://me:pw@a.test/b/c'}":          "2:19: gitlab must be the repository's web address",
		"propose: {branch: main}":                                "2:10: propose needs either github or gitlab",
		"propose: {github: 'https://a.test/b/c', branch: '../'}": "2:49: Git allows no branch",

		field("stgae"):                                           "4:5: The module has no input stgae. Did you mean stage?",
		field("settings.teir"):                                   "4:5: The module has no input settings.teir. Did you mean tier?",
		field("databases[0].name"):                               "4:5: databases[0].name is neither an input nor",
		field("settings\n  - settings.tier"):                     "5:5: settings is listed already, on line 4.",
		field("{input: name, titel: A}"):                         `4:19: Unknown key "titel". Did you mean title?`,
		field("{input: size, choices: [2, many]}"):               `4:32: "many" does not suit size.`,
		field("{input: stage, choices: {dev: Dev, qa: QA}}"):     `4:40: "qa" does not suit stage. No such stage.`,
		field("{input: settings, choices: [a]}"):                 "4:32: choices are for text",
		field("{input: size, suggest: [2]}"):                     "4:28: suggest is for text",
		field(`{input: size, when: stage == "prod"}`):            "4:25: when reads an input as var.stage.",
		field(`{input: size, when: var.stage = "prod"}`):         "4:25: when: ",
		field("{input: size, when: var.name}"):                   "4:25: when must give true or false",
		field("{input: size, when: length(var.zones)}"):          "4:25: when must give true or false",
		field("{input: size, when: var.settings.bakup == true}"): "4:25: when: ",
		field("{input: size, when: var.size > 1}"):               "4:25: size cannot show or not by its own value.",
		field("{input: name, when: var.size > 1}"):               "4:25: name is required, so it must always show.",
		field("size") + "\nhidden: [size]":                       "5:10: size cannot be hidden, since line 4 lists size.",
		field("size") + "\nhidden: others":                       "5:9: name is required, so it cannot be hidden.",

		"hidden: [name]": "2:10: name is required, so it cannot be hidden.",
		"hidden: [size]\nrules: [{at: size, required: true}]": "2:10: size is required, so it cannot be hidden.",
		"hidden: all":                               "2:9: hidden must be a list of inputs, or the word others.",
		"fixed: {size: big}":                        "2:15: This fixed value does not suit size.",
		"fixed: {size: 3}":                          "2:15: This fixed value does not suit size. The size is even.",
		"fixed: {zones: [a, [b]]}":                  "2:20: This fixed value does not suit zones[1].",
		"fixed: {databases: [{}]}":                  "2:20: This fixed value does not suit databases[0].name. A value is required.",
		"fixed: {databases: [{name: a, x: b}]}":     "2:34: This fixed value does not suit databases[0].x.",
		"fixed: {token: hunter2}":                   "2:9: token is sensitive",
		"presets: {a: {stage: qa}}":                 "2:22: The preset a does not suit stage. No such stage.",
		"presets: {a: {}, a: {}}":                   `2:18: "a" is given twice.`,
		"fixed: {size: 2}\npresets: {a: {size: 4}}": "3:21: size is fixed, so a preset cannot set it.",
		"presets: {a: {size: 8}}\nrules: [{at: size, range: {max: 4}, message: Too big.}]": "2:21: The preset a does not suit size. Too big.",
		"presets: {a: {settings: {tier: a}, settings.tier: b}}":                            "2:36: settings.tier is given twice.",
		"rules: [{at: sise, required: true}]":                                              "2:9: The module has no input sise. Did you mean size?",
		"rules: [{at: settings.tier, when: {field: stage, is: [prod]}, required: true}]":   "write $.stage for the input.",

		"# " + strings.Repeat("x", 128<<10): "1:1: A form's definition may take at most 128 KB.",
		bomb:                                "1:1: A form's definition may hold at most 20000 values.",
	} {
		if _, err := read(definition); err == nil || !strings.HasPrefix(err.Error(), model.FormFile+":") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s\ngives %v\n want %s", definition, err, want)
		}
	}
}

func TestWhatADefinitionGives(t *testing.T) {
	schema, err := read(`
source: acme/m/aws
version: 2.10
name: a"\${replace(var.name, "-", "_")}
propose: {gitlab: "https://git.example.com/a/b.git/"}
sections:
  - title: Main
    fields: [{input: settings.tier, title: Plan}, {input: stage, choices: {prod: Live}}, {input: zones, choices: [a, b]}]
hidden: others
fixed: {name: 007, engine: 8.0}
presets: {safe: {settings: {backup: true}}}
`)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(schema.TerraformModule)
	want := `{"source":"acme/m/aws","version":"2.10","form":{"name":"\"a\\\"\\\\${replace(var.name, \"-\", \"_\")}\"",` +
		`"repository":{"site":"gitlab","url":"https://git.example.com/a/b","branch":"main"},"fields":[{"at":"settings.tier"},{"at":"stage"},{"at":"zones"}],` +
		`"hidesOthers":true,"fixed":[{"at":"name","value":"007"},{"at":"engine","value":"8.0"}],"presets":[{"name":"safe","values":[{"at":"settings.backup","value":true}]}]},"isInterface":true}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if order := schema.PropertyNames()[:4]; !slices.Equal(order, []string{"settings", "stage", "zones", "name"}) {
		t.Errorf("the order is %v", order)
	}
	if stage := schema.Property("stage"); !stage.Required || stage.Default != nil {
		t.Errorf("a default that is no choice still counts: %+v", stage)
	}
	if last := schema.Rules[len(schema.Rules)-1]; fmt.Sprint(last.At, last.FromTeam, len(last.Allowed)) != "zones[*] true 2" {
		t.Errorf("the list's choices are %+v", last)
	}
}

func TestAnEmptyDefinitionIsAFault(t *testing.T) {
	_, err := tfmodule.Read(model.Module{Name: "m", Files: []model.ModuleFile{{Name: "variables.tf", Text: variables}, {Name: model.FormFile}}})
	if fmt.Sprint(err) != "formwork.yaml:1:1: The file is empty." {
		t.Errorf("got %v", err)
	}
}
