package described_test

import (
	"encoding/json"
	"slices"
	"testing"

	"formwork/internal/catalog/described"
	"formwork/internal/model"
)

func schemaOf(properties ...*model.Property) *model.Schema {
	return &model.Schema{Definition: model.Definition{Token: "farm:index:Barn", Properties: properties}}
}

func TestWhatADescriptionSays(t *testing.T) {
	const text, number = model.StringType, model.IntegerType
	for _, c := range []struct {
		kind              model.TypeKind
		description, want string
	}{
		{text, "The roof. Valid values are `tin`, `clay tile` (default), and `thatch`. See `walls`.", `{"allowed":["tin","clay tile","thatch"]}`},
		{text, "Possible values: [\"A\", \"B\"]", `{"allowed":["A","B"]}`},
		{text, "Possible values: \"A\" \"B\"\n", `{"allowed":["A","B"]}`},
		{text, "Valid options are [RED DARK*BARN*RED]", `{"allowed":["RED","DARK_BARN_RED"]}`},
		{text, "Valid values are 2.x, 3.x or 2.x.", `{"allowed":["2.x","3.x"]}`},
		{text, "Valid values are `A1 | B-2`.", `{"allowed":["A1","B-2"]}`},
		{text, "The only valid value is `hay`.", `{"allowed":["hay"]}`},
		{number, "Valid values: `1`, `7`, `30`", `{"allowed":[1,7,30]}`},
		{number, "The minimum value is 1 and the maximum value is `90`.", `{"range":{"min":1,"max":90}}`},
		{number, "Minimum value of -5. Defaults to 3.", `{"range":{"min":-5}}`},
		{number, "Valid values are between `0` and `1.5`.", `{"range":{"min":0,"max":1.5}}`},
		{number, "Valid values: 1-100", `{"range":{"min":1,"max":100}}`},

		{text, "Valid values are documented [here](https://example.com).", ""},
		{text, "Valid values are integers.", ""},
		{text, "Valid values are `ALL` or the name of a cow.", ""},
		{text, "Valid values are `1` to `10`.", ""},
		{text, "Valid values include `A` and `B`.", ""},
		{text, "For cows, valid values are `A`. For hens, valid values are `B`.", ""},
		{text, "The minimum value is 1.", ""},
		{number, "In seconds. The maximum value is 12 hours.", ""},
		{number, "The maximum value is 1,000.", ""},
		{number, "The minimum value is 9, and the maximum value is 2.", ""},
		{number, "Valid values are `few` and `many`.", ""},
		{model.BooleanType, "Valid values are `true` and `false`.", ""},
	} {
		got := ""
		for _, rule := range described.Rules(schemaOf(&model.Property{Name: "x", Type: &model.Type{Kind: c.kind}, Description: c.description})) {
			if rule.Severity != model.Warning {
				t.Errorf("%q gives an error", c.description)
			}
			rule.At, rule.Severity = nil, ""
			encoded, _ := json.Marshal(rule)
			got += string(encoded)
		}
		if got != c.want {
			t.Errorf("%q gives %s, not %s", c.description, got, c.want)
		}
	}
}

func TestWhereDescriptionsAreRead(t *testing.T) {
	text, pen := &model.Type{Kind: model.StringType}, &model.Type{Kind: model.ObjectType, Token: "pen"}
	listed := func(name string, of *model.Type) *model.Property {
		return &model.Property{Name: name, Type: of, Description: "Valid values are `a` and `b`.", Default: model.NewString("c")}
	}
	schema := schemaOf(
		listed("ruled", text), listed("tags", &model.Type{Kind: model.MapType, Element: text}), listed("enum", &model.Type{Kind: model.EnumType}),
		listed("kinds", &model.Type{Kind: model.ListType, Element: text}), listed("pens", &model.Type{Kind: model.ListType, Element: pen}),
	)
	schema.Definitions = map[string]*model.Definition{"pen": {Token: "pen", Properties: []*model.Property{listed("gate", text), listed("inner", pen)}}}
	schema.Rules = []model.Rule{{At: model.Path{}.Key("ruled"), Allowed: []*model.Value{model.NewString("z")}}}
	var places []string
	for _, rule := range described.Rules(schema) {
		if places = append(places, rule.At.String()); !rule.Spares(model.NewString("c")) {
			t.Errorf("%s warns of its default", rule.At)
		}
	}
	if !slices.Equal(places, []string{"kinds[*]", "pens[*].gate"}) {
		t.Errorf("rules at %v", places)
	}
	schema.Terraform = &model.TerraformMapping{Provider: model.TerraformProvider{Probed: true}}
	if rules := described.Rules(schema); rules != nil {
		t.Errorf("a provider that was asked has %v", rules)
	}
}
