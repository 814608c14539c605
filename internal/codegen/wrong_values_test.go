package codegen_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/model"
)

func TestKeepsValuesOfTheWrongType(t *testing.T) {
	types := codegentest.Catalog(t)
	values := []string{
		`kept`, `[kept, null, [1]]`, `{kept: {a: true}}`, `{"fn::stringAsset": kept}`, `"kept ${s.history}"`, `[kept, "${s.status}", "${s.color}"]`,
		`{"fn::toJSON": [kept, "${s.status}"]}`, `{"fn::secret": kept}`, `{"fn::readFile": {kept: 1}}`, `{"fn::join": [kept, "${s.counts}"]}`, `{"fn::join": [",", [[kept], null]]}`,
	}
	for _, name := range []string{"Scalars", "Collections", "Structures", "Unions", "Choices", "Untyped", "Plain", "Files"} {
		schema, err := types.Lookup("shapes:" + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, value := range values {
			var inputs []string
			for _, property := range append(schema.Properties, &model.Property{Name: "unknown"}) {
				inputs = append(inputs, property.Name+": "+value)
			}
			project := fmt.Sprintf(`resources: {s: {type: "shapes:Source"}, r: {type: %q, properties: {%s}}}`, schema.Type, strings.Join(inputs, ", "))
			scope := codegentest.Scope(t, types, "name: p\nruntime: yaml\n"+project)
			for _, target := range model.LanguageNames() {
				if target == "hcl" {
					continue
				} // the schema has no Terraform provider
				text := codegen.Generate(scope, target).Files[0].Text
				if got := strings.Count(strings.ToLower(text), "kept"); got != len(inputs) {
					t.Errorf("%s: %s with %s: %d of %d values are in\n%s", target, name, value, got, len(inputs), text)
				}
			}
		}
	}
}

func TestALocalInAnotherLanguageIsReportedOnce(t *testing.T) {
	for outputs, want := range map[string]model.Severity{"": model.Warning, "outputs: {o: '${b}'}": model.Error} {
		scope := codegentest.Scope(t, codegentest.Catalog(t), "variables: {b: {fn::other: abc}}\n"+outputs)
		for _, target := range []string{"hcl", "python"} {
			if got := codegen.Generate(scope, target).Diagnostics; len(got) != 1 || got[0].Severity != want {
				t.Errorf("%s with %q: want one %s, got %v", target, outputs, want, got)
			}
		}
	}
}
