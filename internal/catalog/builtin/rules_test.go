package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/catalog/builtin"
	"formwork/internal/model"
)

// The catalog passes over a rule whose paths do not exist, so a slip in one would go unseen.
func TestEveryRuleFitsItsSchema(t *testing.T) {
	data, err := builtin.Load()
	if err != nil || len(data.Rules) == 0 {
		t.Fatal("no rules:", err)
	}
	types := catalog.Open("")
	for _, rule := range data.Rules {
		if err := types.CheckRule(rule); err != nil {
			t.Error(err)
		}
	}
}

func TestAStarInATypeStandsForAnyText(t *testing.T) {
	for typeName, want := range map[string]bool{"google_storage_bucket_iam_member": true, "google_project_iam_binding": true, "google_storage_bucket": false} {
		schema, err := catalog.Open("").Lookup(typeName)
		if got := slices.ContainsFunc(schema.Rules, func(rule model.Rule) bool { return strings.Contains(rule.Message, "principal") }); err != nil || got != want {
			t.Errorf("%s has the rule: %v, %v", typeName, got, err)
		}
	}
}
