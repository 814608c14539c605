package builtin_test

import (
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/catalog/builtin"
)

// The catalog passes over a rule whose paths do not exist, so a slip in one would go unseen.
func TestEveryRuleFitsItsSchema(t *testing.T) {
	data, err := builtin.Load()
	if err != nil || len(data.Rules) == 0 {
		t.Fatal("no rules:", err)
	}
	types := catalog.Open("")
	for _, rule := range data.Rules {
		if schema, _ := types.Lookup(rule.Type); schema == nil {
			t.Errorf("line %d: there is no type %s", rule.Position.Line, rule.Type)
		} else if missing := schema.MissingPath(&rule.Rule); missing != nil {
			t.Errorf("line %d: %s has no input %s", rule.Position.Line, rule.Type, missing)
		}
	}
}
