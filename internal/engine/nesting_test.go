package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
)

// holders are the ways in which one value holds another, which stands at the @.
var holders = []string{
	`[@]`, `[@, 1]`, `{"left": @}`, `{"children": [@]}`, `{"$call": ["toJSON", @]}`, `{"$call": ["secret", @]}`, `{"$call": ["readFile", @]}`,
	`{"$call": ["join", ",", [@, "b"]]}`, `{"$call": ["join", ",", @]}`, `{"$call": ["join", @, ["b"]]}`, `{"$call": ["stringAsset", @]}`, `{"$call": ["assetArchive", {"a": @}]}`,
}

func holding(holder, value string) string { return strings.Replace(holder, "@", value, 1) }

// useEverywhere puts the value in places of many types, most of them wrong, and takes the project through every step.
func useEverywhere(t *testing.T, types *catalog.Catalog, value string) {
	job, err := engine.Load(types, fmt.Appendf(nil, `{"formwork": 1,
		"variables": [{"name": "v", "type": "string", "secret": true}, {"name": "w", "type": "list<string>", "default": %[1]s}],
		"locals": [{"name": "l", "value": %[1]s}],
		"resources": [
			{"name": "s", "type": "shapes:Source"},
			{"name": "e", "type": "shapes:Source", "options": {"existingId": %[1]s}},
			{"name": "u", "type": "shapes:Untyped", "inputs": {"data": %[1]s, "document": %[1]s, "items": %[1]s}},
			{"name": "t", "type": "shapes:Structures", "inputs": {"tree": %[1]s}},
			{"name": "n", "type": "shapes:Unions", "inputs": {"textOrTexts": %[1]s}},
			{"name": "a", "type": "harness:Application", "inputs": {"name": %[1]s, "description": {"$ref": "l"}}}
		], "outputs": [{"name": "o", "value": %[1]s}]}`, value))
	if err != nil {
		t.Fatal(err)
	}
	job.Check()
	for _, target := range model.LanguageNames() {
		files := job.Generate(target).Files
		if len(files) == 0 {
			t.Fatalf("%s gives no code for %.200s", target, value)
		}
		if target == model.YAMLSource || target == model.HCLSource {
			_, _ = engine.Load(types, []byte(files[0].Text)) // it may be refused, but must end
		}
	}
	form := editor.New(job.Scope.Project, job.Scope.Schemas, model.YAMLSource)
	for _, item := range job.Scope.Project.Items(model.Sections...) {
		form.Update(editor.Event{Action: editor.Select, Path: item.String()})
	}
}

// Any step whose work doubles with each level would keep this test from ever ending.
func TestDeepValuesAreGenerated(t *testing.T) {
	types := codegentest.Catalog(t)
	for _, holder := range holders {
		for _, value := range []string{`"a"`, `{"$ref": "s.id"}`} {
			for range 45 {
				value = holding(holder, value)
			}
			t.Run(holder, func(t *testing.T) { useEverywhere(t, types, value) })
		}
	}
}

// Printers that hand a value to each other without end overflow the stack, which would end the whole server.
func TestAnyValueInsideAnyOtherIsGenerated(t *testing.T) {
	types := codegentest.Catalog(t)
	for _, outer := range holders {
		for _, inner := range holders {
			for _, value := range []string{`null`, `{"$ref": "v"}`, `{"$text": ["a", {"$ref": "s.id"}]}`, `{"$source": ["yaml", "fn::toBase64: a"]}`} {
				useEverywhere(t, types, holding(outer, holding(inner, value)))
			}
		}
	}
}
