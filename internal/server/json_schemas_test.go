package server_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"formwork/internal/catalog/rulefile"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/format"
	"formwork/internal/model"
)

// servedSchemas loads schemas from the handler, as an editor would from a server.
type servedSchemas struct{}

const schemaHost = "http://formwork.test"

func (servedSchemas) Load(url string) (any, error) {
	return jsonschema.UnmarshalJSON(send("GET", strings.TrimPrefix(url, schemaHost), "").Body)
}

func servedSchema(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(servedSchemas{})
	schema, err := compiler.Compile(schemaHost + "/schemas/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func validateYAML(t *testing.T, schema *jsonschema.Schema, text string) error {
	t.Helper()
	var decoded any
	if err := yaml.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(decoded)
	if err == nil {
		decoded, err = jsonschema.UnmarshalJSON(strings.NewReader(string(encoded)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(decoded)
}

func parseForm(text string) error {
	_, err := tfmodule.Read(model.Module{Name: "m", Files: []model.ModuleFile{{Name: "main.tf", Text: `variable "a" { default = "" }`}, {Name: model.FormFile, Text: text}}})
	return err
}

func parseRules(text string) error {
	_, err := rulefile.Parse([]byte(text))
	return err
}

func TestTheJSONSchemasAcceptEveryFileAndExampleHere(t *testing.T) {
	schemas := map[string]*jsonschema.Schema{"formworkForm": servedSchema(t, "form.json"), "formworkRules": servedSchema(t, "rules.json")}
	mark, fenced := regexp.MustCompile(`(?m)^(formworkForm|formworkRules):`), regexp.MustCompile("(?s)```yaml\n(.*?)```")
	counts := map[string]int{}
	for _, top := range []string{"../../docs", "../../examples", "../../internal"} {
		err := filepath.WalkDir(top, func(path string, _ os.DirEntry, err error) error {
			if ending := filepath.Ext(path); err != nil || ending != ".yaml" && ending != ".md" {
				return err
			}
			data, err := os.ReadFile(path)
			texts := []string{string(data)}
			if filepath.Ext(path) == ".md" {
				texts = nil
				for _, block := range fenced.FindAllStringSubmatch(string(data), -1) {
					texts = append(texts, block[1])
				}
			}
			for _, text := range texts {
				if found := mark.FindStringSubmatch(text); found != nil {
					counts[found[1]]++
					if err := validateYAML(t, schemas[found[1]], text); err != nil {
						t.Errorf("%s: %v", path, err)
					}
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if counts["formworkForm"] < 2 || counts["formworkRules"] < 10 {
		t.Errorf("only %v were found", counts)
	}
}

// The parsers name all their keys when one is like none of them.
func TestTheJSONSchemasHaveTheParsersKeys(t *testing.T) {
	const form, rules = "formworkForm: 1\n", "formworkRules: 2\n"
	for name, err := range map[string]error{
		"form.json":                      parseForm(form + "zzzzzzzzzzzz: 1"),
		"form.json#/properties/propose":  parseForm(form + "propose: {zzzzzzzzzzzz: 1}"),
		"form.json#/definitions/section": parseForm(form + "sections: [{zzzzzzzzzzzz: 1}]"),
		"form.json#/definitions/field":   parseForm(form + "sections: [{fields: [{zzzzzzzzzzzz: 1}]}]"),
		"rules.json":                     parseRules(rules + "zzzzzzzzzzzz: 1"),
		"rules.json#/definitions/rule":   parseRules(rules + "rules: {a: [{zzzzzzzzzzzz: 1}]}"),
	} {
		_, listed, _ := strings.Cut(err.Error(), "Use one of ")
		keys := slices.Sorted(strings.SplitSeq(strings.TrimSuffix(listed, "."), ", "))
		if inSchema := slices.Sorted(maps.Keys(servedSchema(t, name).Properties)); !slices.Equal(keys, inSchema) {
			t.Errorf("%s has %v, and the parser %v", name, inSchema, keys)
		}
	}
	formats := servedSchema(t, "rules.json#/definitions/rule/properties/format/items")
	for _, name := range format.Names() {
		if formats.Validate(name) != nil || len(formats.Enum.Values) != len(format.Names()) {
			t.Errorf("the schema's formats are %v", formats.Enum.Values)
		}
	}
}

func TestTheJSONSchemasRefuseWhatTheParsersDo(t *testing.T) {
	form, rules := servedSchema(t, "form.json"), servedSchema(t, "rules.json")
	for _, bad := range []string{
		"hidden: all", "fixed: [a]", "presets: {a: b}", "sections: [{title: A}]", "sections: [{fields: [{title: A}]}]", "sections: [{fields: [{input: a, choices: []}]}]",
		"propose: {github: 'ftp://a.test/b/c'}", "propose: {github: 'https://a.test/b/c', gitlab: 'https://a.test/b/c'}", "rules: [{at: a}]", "name: ''",
	} {
		if text := "formworkForm: 1\n" + bad; parseForm(text) == nil || validateYAML(t, form, text) == nil {
			t.Errorf("%s: the parser says %v, and the schema %v", bad, parseForm(text), validateYAML(t, form, text))
		}
	}
	for _, bad := range []string{
		"{at: a}", "{required: true}", "{at: a, required: 1}", "{at: a, range: {least: 1}}", "{at: a, range: {min: one}}", "{at: a, format: [zip]}",
		"{at: a, required: true, severity: fatal}", "{at: a, required: true, when: {field: b}}", "{at: a, allowed: [[a]]}",
	} {
		if text := "formworkRules: 2\nrules: {a: [" + bad + "]}"; parseRules(text) == nil || validateYAML(t, rules, text) == nil {
			t.Errorf("%s: the parser says %v, and the schema %v", bad, parseRules(text), validateYAML(t, rules, text))
		}
	}
}
