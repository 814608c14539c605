package java_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "java") }

// mixed is a package whose outputs and inputs differ in type.
const mixed = `{"name": "mixed", "version": "1.0.0",
  "types": {
    "mixed:index:Level": {"type": "integer", "enum": [{"name": "low", "value": 1}]},
    "mixed:index:Spec": {"type": "object", "properties": {"name": {"type": "string"}}},
    "mixed:index:Odd": {"type": "object", "properties": {"max-age": {"type": "string"}}}},
  "resources": {
    "mixed:index:Chart": {"isOverlay": true},
    "mixed:index:Ranked": {"properties": {"level": {"$ref": "#/types/mixed:index:Level"}}},
    "mixed:index:Map": {
      "properties": {"spec": {"$ref": "#/types/mixed:index:Spec"}, "odd": {"$ref": "#/types/mixed:index:Odd"},
        "names": {"type": "array", "items": {"type": "string"}}},
      "inputProperties": {"spec": {"$ref": "#/types/mixed:index:Spec"}, "json": {"$ref": "pulumi.json#/Json"},
        "anything": {"type": "array", "items": {"$ref": "pulumi.json#/Any"}},
        "size": {"oneOf": [{"type": "integer"}, {"type": "number"}]},
        "fixedLevel": {"$ref": "#/types/mixed:index:Level", "plain": true}}}}}`

func generator(t *testing.T) func(project string) source.Result {
	t.Helper()
	types, path := codegentest.Catalog(t), filepath.Join(t.TempDir(), "mixed.json")
	if err := os.WriteFile(path, []byte(mixed), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := types.Add(path, ""); err != nil {
		t.Fatal(err)
	}
	return func(project string) source.Result {
		return codegen.Generate(codegentest.Scope(t, types, "name: p\nruntime: yaml\n"+project), "java")
	}
}

// reading is a project whose second resource has the inputs, which may refer to the first as `a`.
func reading(inputs string) string {
	return `resources: {a: {type: "mixed:Map"}, b: {type: "mixed:Map", properties: {` + inputs + `}}}`
}

func TestPrints(t *testing.T) {
	generate := generator(t)
	for _, test := range []struct{ project, want string }{
		{reading(`anything: "${a.names}"`), ".anything(cast(a.names().applyValue(value -> value.orElse(null))))"},
		{reading(`size: 3000000000`), ".size(3000000000.0)"},
		{reading(`spec: "${a.spec}"`), ".spec(cast(a.spec().applyValue(value -> value.map(it -> new Gson().toJsonTree(it)).orElse(null))))"},
		{reading(``), `new com.pulumi.mixed.Map("a");`},
		{`resources: {r: {type: "shapes:Scalars", properties: {ratio: 1e-399}}}`, ".ratio(0.0)"},
		{`resources: {"": {type: "no such:thing", properties: {"a b": 1}}}`, "new Thing(\"\", ThingArgs.builder()\n            .a_b(1)"},
	} {
		if got := generate(test.project).Files[0].Text; !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", test.project, test.want, got)
		}
	}
}

func TestReportsWhatTheSDKCannotExpress(t *testing.T) {
	generate := generator(t)
	for project, want := range map[string]string{
		`resources: {r: {type: "mixed:Chart"}}`:                                      "error at resources[0]",
		`resources: {r: {type: "shapes:Scalars", properties: {count: -2147483649}}}`: "error at resources[0].inputs.count",
		reading(`id: x`):            "warning at resources[1].inputs.id",
		reading(`size: 3000000000`): "",
		`resources: {a: {type: "mixed:Map"}}` + "\n" + `outputs: {o: "${a.spec}"}`: "",
		reading(`anything: ["${a.odd}"]`):                                          "error at resources[1].inputs.anything[0]",
		reading(`fixedLevel: 1`):                                                   "error at resources[1].inputs.fixedLevel",
		`resources: {r: {type: "mixed:Ranked"}}`:                                   "error at resources[0]",
		reading(`anything: [` + strings.Repeat("1, ", 10000) + `]`):                "error at resources[1].inputs",
	} {
		var got []string
		for _, diagnostic := range generate(project).Diagnostics {
			got = append(got, fmt.Sprint(diagnostic.Severity, " at ", diagnostic.Path))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", project, got, want)
		}
	}
}

func TestKeepsValuesOfTheWrongType(t *testing.T) {
	types := codegentest.Catalog(t)
	values := []string{`kept`, `[kept, null, [1]]`, `{kept: {a: true}}`, `{"fn::stringAsset": kept}`, `"kept ${s.history}"`, `[kept, "${s.status}", "${s.color}"]`}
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
			text := codegen.Generate(codegentest.Scope(t, types, "name: p\nruntime: yaml\n"+project), "java").Files[0].Text
			if got := strings.Count(strings.ToLower(text), "kept"); got != len(inputs) {
				t.Errorf("%s with %s: %d of %d values are in\n%s", name, value, got, len(inputs), text)
			}
		}
	}
}

func TestSpans(t *testing.T) {
	file := generator(t)(`
config: {word: {type: string}}
resources:
  # Why.
  r: {type: "shapes:Text", properties: {value: "a\nb\n", values: ["${word}", x], labels: {k: v, l: w}}}
outputs: {my-out: 1}`).Files[0]
	lines, got := strings.Split(file.Text, "\n"), map[string][2]string{}
	for _, span := range file.Spans {
		got[span.Path.String()] = [2]string{strings.TrimSpace(lines[span.First-1]), strings.TrimSpace(lines[span.Last-1])}
	}
	for path, want := range map[string][2]string{
		"variables[0]":                  {`var word = config.require("word");`, `var word = config.require("word");`},
		"resources[0]":                  {"// Why.", ".build());"},
		"resources[0].inputs.value":     {`.value("""`, `""")`},
		"resources[0].inputs.values[0]": {"word,", "word,"},
		"resources[0].inputs.labels[1]": {`"l", "w"))`, `"l", "w"))`},
		"outputs[0]":                    {`ctx.export("my-out", Output.of(1));`, `ctx.export("my-out", Output.of(1));`},
	} {
		if got[path] != want {
			t.Errorf("%s runs from and to %q, want %q", path, got[path], want)
		}
	}
}

func TestSplitsOnlyWhatIsTooLargeForOneMethod(t *testing.T) {
	generate := generator(t)
	for resources, want := range map[int]int{2: 0, 3: 1, 5: 3} {
		project := "resources:\n"
		for i := range resources {
			project += fmt.Sprintf(`  r%d: {type: "mixed:Map", properties: {anything: [%s]}}`+"\n", i, strings.Repeat("1, ", 1000))
		}
		result := generate(project)
		if got := strings.Count(result.Files[0].Text, "new Supplier<MapArgs>()"); got != want || len(result.Diagnostics) > 0 {
			t.Errorf("%d resources: %d are built apart, want %d; %v", resources, got, want, result.Diagnostics)
		}
	}
}
