package csharp_test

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

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "csharp") }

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
        "fixedLevel": {"$ref": "#/types/mixed:index:Level", "plain": true}}}},
  "functions": {
    "mixed:index:getMap": {"inputs": {"properties": {"id": {"type": "string"}}}, "outputs": {"properties": {"id": {"type": "string"}}}}}}`

func generator(t *testing.T, schema string) func(project string) source.Result {
	t.Helper()
	types, path := codegentest.Catalog(t), filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(path, []byte(schema), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := types.Add(path, ""); err != nil {
		t.Fatal(err)
	}
	return func(project string) source.Result {
		return codegen.Generate(codegentest.Scope(t, types, "name: p\nruntime: yaml\n"+project), "csharp")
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
	generate := generator(t, mixed)
	for _, test := range []struct{ project, want string }{
		{reading(`anything: "${a.names}"`), "Anything = a.Names.Apply(value => value.Select(item => (object)item).ToImmutableArray()),"},
		{inDocument("${s.data}"), "Output.JsonSerialize(s.Data.Apply(value => JsonSerializer.SerializeToElement(value)))"},
		{inDocument("${s.color}"), "Output.JsonSerialize(s.Color.Apply(value => (string)value))"},
		{reading(`size: 3000000000`), "Size = 3000000000.0,"},
		{reading(`json: "${a.id}"`), "Json = Output.JsonSerialize(a.Id).Apply(json => JsonDocument.Parse(json).RootElement),"},
		{`resources: {r: {type: "archive:File"}}`, "extern alias ArchivePackage;\n\nusing Pulumi;\nusing ArchiveSdk = ArchivePackage::Pulumi.Archive;"},
		{`resources: {"": {type: "output:Thing", properties: {"a b": 1}}}`, "new OutputSdk.Thing(\"\", new()\n    {\n        A_b = 1,"},
	} {
		if got := generate(test.project).Files[0].Text; !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", test.project, test.want, got)
		}
	}
}

func TestReportsWhatTheSDKCannotExpress(t *testing.T) {
	generate := generator(t, mixed)
	for project, want := range map[string]string{
		`resources: {r: {type: "mixed:Chart"}}`:                                      "error at resources[0]",
		`resources: {r: {type: "shapes:Scalars", properties: {count: -2147483649}}}`: "error at resources[0].inputs.count",
		reading(`id: x`):                                                           "warning at resources[1].inputs.id",
		reading(`size: 3000000000`):                                                "",
		`variables: {l: {"fn::mixed:getMap": {id: x}}}`:                            "",
		reading(`anything: [{"fn::toJSON": ["${a.odd}"]}]`):                        "error at resources[1].inputs.anything[0][0][0]",
		`resources: {a: {type: "mixed:Map"}}` + "\n" + `outputs: {o: "${a.spec}"}`: "",
		reading(`spec: "${a.spec}"`):                                               "error at resources[1].inputs.spec",
		reading(`anything: ["${a.odd}"]`):                                          "warning at resources[1].inputs.anything[0]",
		`resources: {r: {type: "shapes:Scalars", properties: {counts: [null]}}}`:   "error at resources[0].inputs.counts[0]",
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
	file := generator(t, mixed)(`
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
		"variables[0]":                  {`var word = config.Require("word");`, `var word = config.Require("word");`},
		"resources[0]":                  {"// Why.", "});"},
		"resources[0].inputs.value":     {`Value = """`, `""",`},
		"resources[0].inputs.values[0]": {"word,", "word,"},
		"resources[0].inputs.labels[1]": {`["l"] = "w",`, `["l"] = "w",`},

		"resources[1].inputs.value[0][0]":          {`["a"] = 1,`, `["a"] = 1,`},
		"resources[1].inputs.value[0][1][1]":       {`3,`, `3,`},
		"resources[1].inputs.values[0][1][0][0]":   {`Fn.ReadFile("f"),`, `Fn.ReadFile("f"),`},
		"resources[1].inputs.values[0][1][1][0]":   {`Output.CreateSecret("""`, `"""),`},
		"resources[1].options.dependsOn":           {`DependsOn = { r },`, `DependsOn = { r },`},
		"resources[1].options.protect":             {`Protect = true,`, `Protect = true,`},
		"resources[1].options.ignoreChanges":       {`IgnoreChanges = { "value" },`, `IgnoreChanges = { "value" },`},
		"resources[1].options.createBeforeDestroy": {`DeleteBeforeReplace = true,`, `DeleteBeforeReplace = true,`},
		"resources[1].options.importId":            {`ImportId = "i",`, `ImportId = "i",`},
		"resources[2].options.existingId":          {`Shapes.Text.Get("t", "i");`, `Shapes.Text.Get("t", "i");`},
		"resources[3].inputs.name":                 {`Name = "m",`, `Name = "m",`},

		"outputs[0]": {`["my-out"] = 1,`, `["my-out"] = 1,`},
	} {
		if got[path] != want {
			t.Errorf("%s runs from and to %q, want %q", path, got[path], want)
		}
	}
}

func TestAddsTheStatusThatKubernetesClassesLack(t *testing.T) {
	generate := generator(t, `{"name": "kubernetes", "version": "1.0.0", "language": {"csharp": {"compatibility": "kubernetes20"}},
	  "types": {"kubernetes:core/v1:Claim": {"type": "object", "properties": {"status": {"type": "string"}, "data": {"type": "object"}}}},
	  "resources": {
	    "kubernetes:core/v1:Claim": {"inputProperties": {"data": {"type": "object"}}},
	    "kubernetes:core/v1:Set": {"inputProperties": {"claims": {"type": "array", "items": {"$ref": "#/types/kubernetes:core/v1:Claim"}}}}}}`)
	result := generate(`resources: {r: {type: "kubernetes:core/v1:Set", properties: {claims: [{data: {}}, {status: a}, {status: b, data: {}}]}}}`)
	for want, count := range map[string]int{
		"new Kubernetes.Types.Inputs.Core.V1.ClaimArgs": 1,
		"new FullClaimArgs":                             2,
		"class FullClaimArgs : Kubernetes.Types.Inputs.Core.V1.ClaimArgs\n{\n    [Input(\"status\")]\n    public Input<string>? Status { get; set; }\n}": 1,
	} {
		if text := result.Files[0].Text; strings.Count(text, want) != count {
			t.Errorf("want %d of %s in\n%s", count, want, text)
		}
	}
	if got := result.Diagnostics; len(got) != 1 || got[0].Path.String() != "resources[0].inputs.claims[2].data" {
		t.Errorf("want an error for the map beside a status, got %v", got)
	}
}
