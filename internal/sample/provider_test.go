package sample_test

import (
	"os"
	"path/filepath"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/sample"
	"formwork/internal/validate"
)

const shelfRules = `formworkRules: 1
rules:
  shop_shelf:
    - {at: name, pattern: '^sh-[0-9a-f]{8}(-x)?$'}
    - {atLeastOneOf: [colour, identity]}
    - {atMostOneOf: [name, colour]}
    - {at: timeouts, required: true, when: {field: identity, set: true}}
    - {at: timeouts.create, required: true}
    - {at: identity.kind, length: {min: 12, max: 12}}
`

func TestASampleFollowsRulesThatLeadToEachOther(t *testing.T) {
	types, rules := catalog.Open(t.TempDir()), filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(rules, []byte(shelfRules), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"../catalog/testdata/shop-schema.json", rules} {
		if _, err := types.Add(path, "1.0.0"); err != nil {
			t.Fatal(err)
		}
	}
	schemas, err := types.Schemas("shop_shelf")
	if err != nil {
		t.Fatal(err)
	}
	project := sample.Project(schemas.ByType["shop_shelf"], false)
	got, _ := project.Resources[0].Inputs.MarshalJSON()
	want := `{"name":"sh-aaaaaaaa","row":[{"hook":[{"size":1},{"size":2}]}],"identity":{"kind":"exampleexamp"},"timeouts":{"create":"30m"}}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if problems := validate.Project(model.NewScope(project, schemas)); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestASampleStaysOffAnExcludedBound(t *testing.T) {
	for want, bounds := range map[string]model.Bounds{
		"2":    {Min: model.NewInteger(1), MinExcluded: true},
		"0":    {Max: model.NewInteger(1), MaxExcluded: true},
		"0.5":  {Min: model.NewInteger(0), Max: model.NewInteger(1), MinExcluded: true, MaxExcluded: true},
		"1024": {Min: model.NewInteger(1024)},
	} {
		schema := &model.Schema{Type: "a:B", Rules: []model.Rule{{At: model.Path{}.Key("n"), Range: &bounds}}}
		schema.Token, schema.Properties = "a:index:B", []*model.Property{{Name: "n", Type: &model.Type{Kind: model.IntegerType}, Required: true}}
		if got := sample.Project(schema, false).Resources[0].Inputs.Field("n").Text; got != want {
			t.Errorf("%s: got %s, want %s", &bounds, got, want)
		}
	}
}

func TestAllInputsLeaveOutWhatIsNeverAllowed(t *testing.T) {
	text, a := &model.Type{Kind: model.StringType}, model.Path{}.Key("a")
	schema := &model.Schema{Type: "a:B", Rules: []model.Rule{
		{At: model.Path{}.Key("computed"), Forbidden: true},
		{At: model.Path{}.Key("rival"), Forbidden: true, When: &model.Condition{Field: a, Set: new(true)}},
	}}
	schema.Token, schema.Properties = "a:index:B", []*model.Property{{Name: "a", Type: text}, {Name: "computed", Type: text}, {Name: "rival", Type: text}}
	got, _ := sample.Project(schema, true).Resources[0].Inputs.MarshalJSON()
	if want := `{"a":"a","rival":"rival"}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnArgumentsNameSuggestsItsFormat(t *testing.T) {
	const group = "/subscriptions/12345678-1234-4234-8234-123456789012/resourceGroups/example"
	for _, c := range []struct{ typeName, argument, example, want string }{
		{"aws_athena_query", "workgroup_arn", "", "arn:aws:athena:us-east-1:123456789012:workgroup/example"},
		{"aws_flow_log", "bucket_arn", "arn:aws:iam::123456789012:role/example", "arn:aws:s3:::example"},
		{"aws_flow_log", "bucket_arn", "only-this", "only-this"},
		{"azurerm_mssql_database", "server_id", "", group + "/providers/Microsoft.Sql/servers/example"},
		{"azurerm_mysql_database", "server_id", "", "server-id"},
		{"shop_till", "owner_email", "", "someone@example.com"},
		{"shop_till", "voicemail", "", "voicemail"},
	} {
		schema := &model.Schema{Type: c.typeName, TerraformKind: model.TerraformResource}
		schema.Token, schema.Properties = c.typeName, []*model.Property{{Name: c.argument, Type: &model.Type{Kind: model.StringType}, Required: true}}
		if c.example != "" {
			schema.Rules = []model.Rule{{At: model.Path{}.Key(c.argument), Example: model.NewString(c.example)}}
		}
		if got := sample.Project(schema, false).Resources[0].Inputs.Field(c.argument).Text; got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}
