package tfcondition_test

import (
	"encoding/json"
	"strings"
	"testing"

	"formwork/internal/model"
	"formwork/internal/tfcondition"
	"formwork/internal/tfcondition/conditiontest"
	"formwork/internal/tfconfig"
	"formwork/internal/validate"
)

func TestVerdicts(t *testing.T) {
	for _, c := range conditiontest.Cases() {
		for _, asJSON := range []bool{false, true} {
			if got := c.Ours(t, asJSON); got != c.Want {
				t.Errorf("%v (JSON: %t): %s; want: %s", c, asJSON, got, c.Want)
			}
		}
	}
}

func TestARuleDoesNotQuoteASensitiveValue(t *testing.T) {
	project := conditiontest.Project(t, `{"x": "hunter2"}`, conditiontest.Declare("type = string\nsensitive = true", `length(var.x) > 8`, `"Not ${var.x}."`, ""))
	if got := conditiontest.Said(validate.Project(conditiontest.Open(t, project).Scope)); strings.Contains(got, "hunter2") || !strings.Contains(got, "does not accept") {
		t.Error(got)
	}
}

func TestRulesJoinBoundsAndKeepLabels(t *testing.T) {
	at := model.Path{}.Key("x")
	files := []model.ModuleFile{conditiontest.Declare("type = number", `var.x > 0 && var.x <= 5 && contains([1, 2], var.x)`, `"No."`, "")}
	schema := *conditiontest.Open(t, conditiontest.Project(t, `{}`, files...)).Scope.Schemas.ByType["module:m"]
	config, err := tfconfig.Load(tfconfig.Stored(files))
	if err != nil {
		t.Fatal(err)
	}
	schema.Rules = []model.Rule{{At: at, Allowed: []*model.Value{model.NewInteger(2)}, Labels: []string{"Two"}}}
	got, err := json.Marshal(tfcondition.Rules(config, &schema))
	const want = `[{"at":"x","message":"No.","range":{"min":0,"max":5,"minExcluded":true},"plainOnly":true},` +
		`{"at":"x","message":"No.","allowed":[1,2],"labels":["1","Two"],"plainOnly":true}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
