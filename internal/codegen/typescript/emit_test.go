package typescript_test

import (
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "typescript") }

func generate(t *testing.T, project string) source.Result {
	t.Helper()
	return codegen.Generate(codegentest.Scope(t, codegentest.Catalog(t), "name: p\nruntime: yaml\n"+project), "typescript")
}

func TestPrints(t *testing.T) {
	for name, test := range map[string]struct{ project, want string }{
		"an empty secret, which the SDK would drop": {
			`resources: {r: {type: "shapes:Secrets", properties: {password: "", pin: 0}}}`,
			"password: pulumi.secret(\"\"),\n  pin: pulumi.secret(0),",
		},
		"a plain variable in a secret input": {
			"config: {word: {type: string}}\n" + `resources: {r: {type: "shapes:Secrets", properties: {password: "${word}"}}}`,
			"password: pulumi.secret(word),",
		},
		"a key that Output has as a member": {
			`resources: {r: {type: "shapes:Source"}}` + "\n" + `outputs: {o: "${r.labels.apply}"}`,
			"r.labels.apply((v) => v.apply)",
		},
		"a comment that would be a directive": {
			"resources:\n  # @ts-expect-error\n  r: {type: \"shapes:Source\"}",
			`// \@ts-expect-error`,
		},
		"a secret ID, which the runtime cannot send": {
			`resources: {r: {type: "shapes:Source", get: {id: {fn::secret: a}}}}`,
			`shapes.Source.get("r", pulumi.unsecret(pulumi.secret("a")));`,
		},
		"a join that is too long for its line": {
			`resources: {r: {type: "shapes:Source"}, t: {type: "shapes:Text", properties: {value: {fn::join: [" and after that comes ", "${r.optionalStatus.addresses}"]}}}}`,
			"value: r.optionalStatus.apply((v) =>\n    v!.addresses!.join(\" and after that comes \"),\n  ),",
		},
		"a file in a secret input, as it may be empty": {
			`resources: {r: {type: "shapes:Secrets", properties: {password: {fn::readFile: a}}}}`,
			`password: pulumi.secret(fs.readFileSync("a", "utf8")),`,
		},
		"an unknown type and field": {
			`resources: {"": {type: "no such:Thing", properties: {"a b": 1}}}`,
			"new nosuch.Thing(\"\", {\n  \"a b\": 1,\n});",
		},
	} {
		if got := generate(t, test.project).Files[0].Text; !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", name, test.want, got)
		}
	}
}

func TestReportsWhatDoesNotArrive(t *testing.T) {
	for project, want := range map[string]string{
		`resources: {r: {type: "shapes:Text", properties: {labels: {a: x, __proto__: y}}}}`: "resources[0].inputs.labels[1]",
		`resources: {r: {type: "shapes:Presets", properties: {region: null}}}`:              "resources[0].inputs.region",
		`outputs: {__esModule: 1}`: "outputs[0]",
	} {
		if got := generate(t, project).Diagnostics; len(got) != 1 || got[0].Path.String() != want {
			t.Errorf("%s: want one diagnostic at %s, got %v", project, want, got)
		}
	}
}

func TestSpans(t *testing.T) {
	got := codegentest.SpanTexts(generate(t, `
config: {word: {type: string}}
resources:
  # Why.
  r: {type: "shapes:Text", properties: {value: "a\nb", values: ["${word}"]}}
outputs: {my-out: 1}`).Files[0])
	for path, want := range map[string]string{
		"variables[0]":                  `const word = config.require("word");`,
		"resources[0]":                  "// Why.\nnew shapes.Text(\"r\", {\n  value: `a\nb`,\n  values: [word],\n});",
		"resources[0].inputs.value":     "  value: `a\nb`,",
		"resources[0].inputs.values[0]": "  values: [word],",
		"outputs[0]":                    "const myOut = 1;\nexport { myOut as \"my-out\" };",
	} {
		if got[path] != want {
			t.Errorf("%s: got %q, want %q", path, got[path], want)
		}
	}
}
