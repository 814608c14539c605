package clouds

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

func widget(t *testing.T) Case {
	t.Helper()
	text := &model.Type{Kind: model.StringType}
	block := &model.Type{Kind: model.ObjectType, Token: "block"}
	return Cases(&model.Schema{
		Type: "acme_shop_widget", TerraformKind: model.TerraformResource,
		Definition: model.Definition{Token: "acme_shop_widget", Properties: []*model.Property{
			{Name: "first_name", Type: text},
			{Name: "last_name", Type: text},
			{Name: "policy", Type: &model.Type{Kind: model.ListType, Element: block}},
			{Name: "token", Type: text, Secret: true},
		}},
		Definitions: map[string]*model.Definition{"block": {Token: "block", Properties: []*model.Property{{Name: "port", Type: &model.Type{Kind: model.NumberType}}}}},
	})[1]
}

func TestOnlyTheTypedValuesUnderTheirOwnNamesPass(t *testing.T) {
	const secret = `{"` + judge.SignatureKey + `": "` + judge.SecretSignature + `", "value": "secret token"}`
	const right = `{"firstName": "example-1", "lastName": "example-2", "policies": [{"port": 1003}], "token": ` + secret + `}`
	for name, c := range map[string]struct {
		changes []string
		outcome Outcome
		fact    string
	}{
		"as typed":          {nil, Passed, ""},
		"a list of one":     {[]string{`"policies": [{"port": 1003}]`, `"policy": {"port": 1003}`}, Passed, ""},
		"a rename":          {[]string{"lastName", "surname"}, Passed, "field\tacme_shop_widget last_name\tsurname"},
		"another kind":      {[]string{"1003", `"1003"`}, Passed, "kind\tacme_shop_widget policy.port\ttext"},
		"a value twice":     {[]string{`"lastName"`, `"nick": "example-1", "lastName"`}, Passed, "default\tacme_shop_widget\tnick = example-1"},
		"a swapped pair":    {[]string{"firstName", "lastName", "lastName", "firstName"}, Failed, ""},
		"a dropped value":   {[]string{`"lastName": "example-2", `, ""}, Failed, ""},
		"a changed number":  {[]string{"1003", "1004"}, Failed, ""},
		"a second item":     {[]string{"1003}", "1003}, {}"}, Failed, ""},
		"a Revealed secret": {[]string{secret, `"secret token"`}, Failed, ""},
	} {
		arrived := judge.Resource{Type: "acme:shop/widget:Widget", Name: "example"}
		if err := json.Unmarshal([]byte(strings.NewReplacer(c.changes...).Replace(right)), &arrived.Inputs); err != nil {
			t.Fatal(name, err)
		}
		result := Decide(widget(t), &Trial{Verdict: judge.Verdict{Deployment: judge.Deployment{Resources: []judge.Resource{arrived}}}})
		if result.Outcome != c.outcome || strings.Join(result.Facts, "\n") != c.fact {
			t.Errorf("%s: %s with the facts %q: %q", name, result.Outcome, result.Facts, result.Details)
		}
	}
}

func TestADiagnosticExcusesOnlyItsOwnPlace(t *testing.T) {
	inputs := model.ValuePath(model.ItemPath(model.ResourcesKey, 0))
	trial := &Trial{Verdict: judge.Verdict{Deployment: judge.Deployment{Resources: []judge.Resource{{Type: "acme:shop/widget:Widget", Name: "example"}}}}}
	for _, name := range []string{"first_name", "last_name", "policy", "token"} {
		if result := Decide(widget(t), trial); result.Outcome != Failed {
			t.Errorf("with nothing said of %s: %s", name, result.Outcome)
		}
		trial.Diagnostics = append(trial.Diagnostics, model.Errorf(inputs.Key(name), "Left out."))
	}
	if result := Decide(widget(t), trial); result.Outcome != Diagnosed || !slices.Contains(result.Excused, "policy") {
		t.Errorf("with an error at each field: %+v", result)
	}
}

func TestTokensThatTheWordsDoNotExplainAreFacts(t *testing.T) {
	for token, want := range map[string]string{
		"acme:shop/widget:Widget":  "",
		"acme:store/widget:Widget": "module\tacme shop\tacme:store",
		"acme:shop/gadget:Gadget":  "token\tacme_shop_widget\tacme:shop:Gadget",
	} {
		if got := TokenFact("acme_shop_widget", token); got != want {
			t.Errorf("%s: got %q, want %q", token, got, want)
		}
	}
}
