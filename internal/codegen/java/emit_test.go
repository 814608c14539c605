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
        "count": {"type": "integer"}, "names": {"type": "array", "items": {"type": "string"}}},
      "inputProperties": {"spec": {"$ref": "#/types/mixed:index:Spec"}, "json": {"$ref": "pulumi.json#/Json"},
        "anything": {"type": "array", "items": {"$ref": "pulumi.json#/Any"}},
        "count": {"type": "integer"}, "size": {"oneOf": [{"type": "integer"}, {"type": "number"}]},
        "fixedLevel": {"$ref": "#/types/mixed:index:Level", "plain": true}}}},
  "functions": {
    "mixed:index:getMap": {"inputs": {"properties": {"id": {"type": "string"}}}, "outputs": {"properties": {"id": {"type": "string"}}}}}}`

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

// inDocument is a project that exports a reference to a shapes:Source as JSON text.
func inDocument(reference string) string {
	return `resources: {s: {type: "shapes:Source"}}` + "\n" + `outputs: {o: {"fn::toJSON": "` + reference + `"}}`
}

func TestPrints(t *testing.T) {
	generate := generator(t)
	for _, test := range []struct{ project, want string }{
		{reading(`anything: "${a.names}"`), ".anything(Fn.cast(a.names().applyValue(value -> value.orElse(null))))"},
		{inDocument("${s.color}"), "Fn.resolve(s.color().applyValue(value -> value.getValue()))"},
		{inDocument("${s.status}"), "s.status().applyValue(value -> Fn.toData(new Gson().toJsonTree(value)))"},
		{reading(`anything: [{"fn::toJSON": [9007199254740993, "${a.id}"]}]`), "9007199254740993L,"},
		{reading(`count: 3000000000`), ".count(Fn.cast(3000000000.0))"},
		{reading(`size: 3000000000`), ".size(3000000000.0)"},
		{reading(`spec: "${a.spec}"`), ".spec(Fn.cast(a.spec().applyValue(value -> value.map(it -> new Gson().toJsonTree(it)).orElse(null))))"},
		{reading(``), `new com.pulumi.mixed.Map("a");`},
		{`resources: {r: {type: "shapes:Scalars", properties: {ratio: 1e-399}}}`, ".ratio(0.0)"},
		{`resources: {"": {type: "no such:Thing", properties: {"a b": 1}}}`, "new Thing(\"\", ThingArgs.builder()\n            .a_b(1)"},
	} {
		if got := generate(test.project).Files[0].Text; !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", test.project, test.want, got)
		}
	}
}

func TestReportsWhatTheSDKCannotExpress(t *testing.T) {
	generate := generator(t)
	for project, want := range map[string]string{
		`resources: {r: {type: "mixed:Chart"}}`:                                                                       "error at resources[0]",
		`resources: {r: {type: "shapes:Scalars", properties: {count: -2147483649}}}`:                                  "",
		`resources: {r: {type: "mixed:Map", properties: {count: -2147483649}}}` + "\n" + `outputs: {o: "${r.count}"}`: "error at resources[0].inputs.count",
		reading(`id: x`):                                                           "warning at resources[1].inputs.id",
		reading(`size: 3000000000`):                                                "",
		`variables: {l: {"fn::mixed:getMap": {id: x}}}`:                            "",
		reading(`anything: [{"fn::toJSON": ["${a.odd}"]}]`):                        "error at resources[1].inputs.anything[0][0][0]",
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

func TestSpans(t *testing.T) {
	file := generator(t)(`
config: {word: {type: string}}
resources:
  # Why.
  r: {type: "shapes:Text", properties: {value: "a\nb\n", values: ["${word}", x], labels: {k: v, l: w}}}
  s:
    type: shapes:Text
    properties:
      value: {fn::toJSON: {a: 1, b: [2, 3]}}
      values: [{fn::join: [",", [{fn::readFile: f}, {fn::secret: "x\ny\n"}]]}]
    options: {dependsOn: ["${r}"], protect: true, ignoreChanges: [value], deleteBeforeReplace: true, import: i}
  t: {type: "shapes:Text", get: {id: i}}
variables:
  u: {fn::shapes:getSource: {name: m}}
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

		"resources[1].inputs.value[0][0]":          {`"a", 1,`, `"a", 1,`},
		"resources[1].inputs.value[0][1][1]":       {`3))))`, `3))))`},
		"resources[1].inputs.values[0][1][0][0]":   {`Output.of(Fn.readFile("f")),`, `Output.of(Fn.readFile("f")),`},
		"resources[1].inputs.values[0][1][1][0]":   {`Output.ofSecret("""`, `""")).applyValue(value -> String.join(",", value))))`},
		"resources[1].options.dependsOn":           {`.dependsOn(r)`, `.dependsOn(r)`},
		"resources[1].options.protect":             {`.protect(true)`, `.protect(true)`},
		"resources[1].options.ignoreChanges":       {`.ignoreChanges("value")`, `.ignoreChanges("value")`},
		"resources[1].options.createBeforeDestroy": {`.deleteBeforeReplace(true)`, `.deleteBeforeReplace(true)`},
		"resources[1].options.importId":            {`.importId("i")`, `.importId("i")`},
		"resources[2].options.existingId":          {`Text.get("t", Output.of("i"), null);`, `Text.get("t", Output.of("i"), null);`},
		"resources[3].inputs.name":                 {`.name("m")`, `.name("m")`},

		"outputs[0]": {`ctx.export("my-out", Output.of(1));`, `ctx.export("my-out", Output.of(1));`},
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
