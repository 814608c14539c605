package tfprovider_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/internal/catalog/tfprovider"
	"formwork/internal/model"
)

func convert(t *testing.T, source, version, text string) (*tfprovider.Provider, error) {
	t.Helper()
	var schema *tfjson.ProviderSchema
	if err := json.Unmarshal([]byte(text), &schema); err != nil {
		t.Fatal(err)
	}
	return tfprovider.FromSchema(source, version, schema)
}

// everywhere returns a provider whose resource, data source and settings all have the given block.
func everywhere(t *testing.T, block string) *tfprovider.Provider {
	t.Helper()
	provider, err := convert(t, "example/shop", "1.2.3", fmt.Sprintf(
		`{"provider": {"block": %[1]s}, "resource_schemas": {"shop_till": {"block": %[1]s}}, "data_source_schemas": {"shop_till": {"block": %[1]s}}}`, block))
	if err != nil {
		t.Fatal(err)
	}
	return provider
}

// spell writes out fields with their types, flags and Terraform forms, at every depth.
func spell(schema *model.Schema, token string, properties []*model.Property) string {
	var fields []string
	for _, p := range properties {
		mapped, _ := schema.Terraform.Field(token, p.Name)
		words := []string{p.Name, spellType(schema, p.Type), string(mapped.Collection), string(mapped.Fallback)}
		for i, is := range []bool{mapped.Block, p.Required, p.Secret, mapped.WriteOnly, p.Hidden, p.Deprecated != ""} {
			if is {
				words = append(words, []string{"block", "required", "secret", "writeOnly", "hidden", "deprecated"}[i])
			}
		}
		fields = append(fields, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(fields, ", ")
}

func spellType(schema *model.Schema, t *model.Type) string {
	switch {
	case t.Kind == model.ObjectType:
		return "{" + spell(schema, t.Token, schema.Definitions[t.Token].Properties) + "}"
	case t.Positions != nil:
		var positions []string
		for _, position := range t.Positions {
			positions = append(positions, spellType(schema, position))
		}
		return "[" + strings.Join(positions, ", ") + "]"
	case t.Element != nil:
		return string(t.Kind) + "<" + spellType(schema, t.Element) + ">"
	}
	return t.String()
}

func spellBounds(schema *model.Schema) string {
	var bounds []string
	for _, rule := range schema.Rules {
		bounds = append(bounds, fmt.Sprint(rule.At, " ", rule.Length))
	}
	return strings.Join(bounds, ", ")
}

const (
	asInputs = "the same as the inputs"
	oneField = `"attributes": {"n": {"type": "number", "optional": true}}`
)

func attribute(members string) string { return `{"attributes": {"a": {` + members + `}}}` }

func typed(valueType string) string { return attribute(`"optional": true, "type": ` + valueType) }

func nestedAttribute(mode, members string) string {
	return attribute(`"optional": true, "nested_type": {"nesting_mode": "` + mode + `", ` + members + `}`)
}

func nestedBlock(mode, bounds, members string) string {
	return `{"block_types": {"b": {"nesting_mode": "` + mode + `", ` + bounds + `"block": {` + members + `}}}}`
}

var shapes = map[string]struct{ block, inputs, outputs, bounds string }{
	"string":          {typed(`"string"`), "a string", asInputs, ""},
	"number":          {typed(`"number"`), "a number", asInputs, ""},
	"bool":            {typed(`"bool"`), "a boolean", asInputs, ""},
	"dynamic":         {typed(`"dynamic"`), "a any", asInputs, ""},
	"list of dynamic": {typed(`["list", "dynamic"]`), "a list<any>", asInputs, ""},
	"set":             {typed(`["set", "string"]`), "a list<string> set", asInputs, ""},
	"map of lists":    {typed(`["map", ["list", "bool"]]`), "a map<list<boolean>>", asInputs, ""},
	"object":          {typed(`["object", {"x": "string", "y": "number"}, ["y"]]`), "a {x string null, y number}", asInputs, ""},
	"tuple":           {typed(`["tuple", ["bool", ["object", {"x": "string"}]]]`), "a [boolean, {x string null}]", asInputs, ""},

	"required":              {attribute(`"type": "string", "required": true`), "a string required", asInputs, ""},
	"computed":              {attribute(`"type": "string", "computed": true`), "", "a string", ""},
	"optional and computed": {attribute(`"type": "string", "optional": true, "computed": true`), "a string", asInputs, ""},
	"sensitive":             {attribute(`"type": "string", "optional": true, "sensitive": true`), "a string secret", asInputs, ""},
	"sensitive output":      {attribute(`"type": "string", "computed": true, "sensitive": true`), "", "a string secret", ""},
	"write-only":            {attribute(`"type": "string", "optional": true, "write_only": true`), "a string secret writeOnly", "", ""},
	"deprecated":            {attribute(`"type": "string", "optional": true, "deprecated": true`), "a string deprecated", asInputs, ""},

	"single nested attribute":  {nestedAttribute("single", oneField), "a {n number}", asInputs, ""},
	"list nested attribute":    {nestedAttribute("list", oneField), "a list<{n number}>", asInputs, ""},
	"set nested attribute":     {nestedAttribute("set", oneField), "a list<{n number}> set", asInputs, ""},
	"map nested attribute":     {nestedAttribute("map", oneField), "a map<{n number}>", asInputs, ""},
	"bounded nested attribute": {nestedAttribute("list", `"max_items": 1, `+oneField), "a list<{n number}>", asInputs, "a at most 1"},
	"flags inside a nested attribute": {
		nestedAttribute("single", `"attributes": {"c": {"type": "string", "computed": true}, "r": {"type": "dynamic", "required": true}, "w": {"type": "string", "optional": true, "write_only": true}}`),
		"a {r any required, w string secret writeOnly}", "a {r any required, c string}", "",
	},
	"computed nested attribute": {
		attribute(`"computed": true, "nested_type": {"nesting_mode": "list", "min_items": 1, ` + oneField + `}`), "", "a list<{n number}>", "",
	},

	"single block":          {nestedBlock("single", "", oneField), "b {n number} block", asInputs, ""},
	"required single block": {nestedBlock("single", `"min_items": 1, "max_items": 1,`, oneField), "b {n number} block required", asInputs, ""},
	"group block":           {nestedBlock("group", "", oneField), "b {n number} block", asInputs, ""},
	"list block":            {nestedBlock("list", "", oneField), "b list<{n number}> block", asInputs, ""},
	"set block":             {nestedBlock("set", "", oneField), "b list<{n number}> set block", asInputs, ""},
	"map block":             {nestedBlock("map", "", oneField), "b map<{n number}> block", asInputs, ""},
	"empty block":           {nestedBlock("single", "", ""), "b {} block", asInputs, ""},
	"deprecated block":      {nestedBlock("single", "", `"deprecated": true`), "b {} block deprecated", asInputs, ""},
	"list of one block":     {nestedBlock("list", `"max_items": 1,`, oneField), "b {n number} listOfOne block", asInputs, ""},
	"set of one block":      {nestedBlock("set", `"min_items": 1, "max_items": 1,`, oneField), "b {n number} setOfOne block required", asInputs, ""},
	"bounded blocks":        {nestedBlock("list", `"min_items": 2, "max_items": 5,`, ""), "b list<{}> block required", asInputs, "b between 2 and 5"},
	"bounds inside a list": {
		nestedBlock("list", `"min_items": 1,`, `"block_types": {"c": {"nesting_mode": "set", "max_items": 3}}`),
		"b list<{c list<{}> set block}> block required", asInputs, "b at least 1, b[*].c at most 3",
	},
	"bounds inside a list of one": {
		nestedBlock("list", `"max_items": 1,`, `"block_types": {"c": {"nesting_mode": "list", "max_items": 3}}`),
		"b {c list<{}> block} listOfOne block", asInputs, "b.c at most 3",
	},
}

func TestEveryShapeInEveryKindOfType(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			provider := everywhere(t, shape.block)
			for _, typeName := range []string{"shop_till", "data.shop_till", "provider.shop"} {
				schema, outputs := provider.Slice(typeName), strings.Replace(shape.outputs, asInputs, shape.inputs, 1)
				if schema.TerraformKind == model.TerraformSettings {
					outputs = ""
				}
				got := []string{spell(schema, typeName, schema.Properties), spell(schema, typeName, schema.Outputs), spellBounds(schema)}
				if want := []string{shape.inputs, outputs, shape.bounds}; !slices.Equal(got, want) {
					t.Errorf("%s:\ngot  %q\nwant %q", typeName, got, want)
				}
			}
		})
	}
}

func TestEachKindOfTypeHasItsNamePageAndPlumbing(t *testing.T) {
	provider := everywhere(t, `{"description": " A till.\n", "deprecated": true,
		"attributes": {"id": {"type": "string", "optional": true, "computed": true}}, "block_types": {"timeouts": {"nesting_mode": "single"}}}`)
	const docs = "https://registry.terraform.io/providers/example/shop/1.2.3/docs"
	for typeName, want := range map[string][]string{
		"shop_till":      {"resource", "shop_till", docs + "/resources/till", "timeouts {} block hidden", "id string"},
		"data.shop_till": {"data", "shop_till", docs + "/data-sources/till", "id string hidden, timeouts {} block hidden", "id string"},
		"provider.shop":  {"provider", "shop", docs, "id string hidden, timeouts {} block hidden", ""},
	} {
		s := provider.Slice(typeName)
		got := []string{string(s.TerraformKind), s.Terraform.Type, s.DocsURL, spell(s, typeName, s.Properties), spell(s, typeName, s.Outputs)}
		if !slices.Equal(got, want) || s.Description != "A till." || s.Deprecated == "" {
			t.Errorf("%s: %q, described as %q, deprecated with %q", typeName, got, s.Description, s.Deprecated)
		}
	}
	if provider.Slice("shop_door") != nil {
		t.Error("an unknown type has a schema")
	}
}

func TestRequiredSettingsAreBlocksOnlyIfTheyMayBeEmpty(t *testing.T) {
	const needsField = `{"attributes": {"user": {"type": "string", "required": true}}}`
	const needsBlock = `{"block_types": {"key": {"nesting_mode": "list", "min_items": 1}}}`
	provider := everywhere(t, `{"attributes": {"host": {"type": "string", "required": true}, "port": {"type": "number", "optional": true}}, "block_types": {
		"features": {"nesting_mode": "list", "min_items": 1}, "retry": {"nesting_mode": "list"}, "mirror": {"nesting_mode": "list", "min_items": 2},
		"login": {"nesting_mode": "list", "min_items": 1, "block": `+needsField+`}, "tls": {"nesting_mode": "list", "min_items": 1, "block": `+needsBlock+`}}}`)
	got := provider.Slice("shop_till").Terraform.Provider
	if !slices.Equal(got.Blocks, []string{"features"}) || !slices.Equal(got.Arguments, []string{"host", "login", "mirror", "tls"}) {
		t.Errorf("blocks %v, arguments %v", got.Blocks, got.Arguments)
	}
}

func TestOnlyAPublicRegistrysHostIsDropped(t *testing.T) {
	for source, want := range map[string]string{
		"registry.terraform.io/Example/Shop": "example/shop",
		"registry.opentofu.org/example/shop": "example/shop",
		"example.com:8443/team/shop":         "example.com:8443/team/shop",
	} {
		provider, err := convert(t, source, "v1.2.3-rc.1", `{}`)
		if err != nil {
			t.Fatal(err)
		}
		hasPage := provider.Slice("provider.shop").DocsURL != ""
		if provider.Source != want || provider.Version != "1.2.3-rc.1" || hasPage != (want == "example/shop") {
			t.Errorf("%s: %s %s, with a page: %t", source, provider.Source, provider.Version, hasPage)
		}
	}
}

func TestAFaultNamesItsPlace(t *testing.T) {
	resource := func(block string) string { return `{"resource_schemas": {"shop_till": {"block": ` + block + `}}}` }
	for text, want := range map[string]string{
		`null`:                                  "example/shop has no schema",
		`{"resource_schemas": {"a b": {}}}`:     `"a b" is not a name that Terraform allows for a type`,
		resource(attribute("")):                 "shop_till: a has no type",
		resource(nestedBlock("heap", "", "")):   `shop_till: b has the unknown nesting mode "heap"`,
		resource(nestedAttribute("", oneField)): `shop_till: a has the unknown nesting mode ""`,
	} {
		if _, err := convert(t, "example/shop", "1.2.3", text); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
