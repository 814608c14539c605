package python_test

import (
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "python") }

func generate(t *testing.T, project string) source.Result {
	t.Helper()
	return codegen.Generate(codegentest.Scope(t, codegentest.Catalog(t), "name: p\nruntime: yaml\n"+project), "python")
}

func TestPrints(t *testing.T) {
	for name, test := range map[string]struct{ project, want string }{
		"a field that Output has as a member": {
			`resources: {r: {type: "azure-native:app:ContainerApp"}}` + "\n" + `outputs: {o: "${r.template.containers[0].resources.cpu}"}`,
			`r.template.containers[0].apply(attrgetter("resources")).cpu`,
		},
		"a misspelt field that becomes a real one's keyword": {
			`resources: {r: {type: "harness:Environment", properties: {appId: a, app_id: b}}}`,
			"app_id=\"a\",\n    app_id_=\"b\",",
		},
		"a secret ID, which the runtime cannot send": {
			`resources: {r: {type: "shapes:Source", get: {id: {fn::secret: a}}}}`,
			`id=pulumi.Output.unsecret(pulumi.Output.secret("a")),`,
		},
		"a join that is too long for its line": {
			`resources: {r: {type: "shapes:Source"}, t: {type: "shapes:Text", properties: {value: {fn::join: [" and after that comes the next of the addresses, ", "${r.optionalStatus.addresses}"]}}}}`,
			"value=r.optional_status.addresses.apply(\n        \" and after that comes the next of the addresses, \".join,\n    ),",
		},
		"an unknown type and field": {
			`resources: {"": {type: "no such:Thing", properties: {"a b": 1}}}`,
			"nosuch.Thing(\n    \"\",\n    a_b=1,\n)",
		},
	} {
		if got := generate(t, test.project).Files[0].Text; !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", name, test.want, got)
		}
	}
}

func TestReportsWhatDoesNotArrive(t *testing.T) {
	for project, want := range map[string]string{
		`resources: {r: {type: "shapes:Unions", properties: {textOrTexts: [a]}}}`:        "resources[0].inputs.textOrTexts",
		`resources: {r: {type: "shapes:Presets", properties: {region: null}}}`:           "resources[0].inputs.region",
		`resources: {r: {type: "shapes:Source"}}` + "\n" + `outputs: {o: "${r.status}"}`: "outputs[0].value",
	} {
		if got := generate(t, project).Diagnostics; len(got) != 1 || got[0].Path.String() != want {
			t.Errorf("%s: want one diagnostic at %s, got %v", project, want, got)
		}
	}
}

func TestSpans(t *testing.T) {
	got := codegentest.SpanTexts(generate(t, `
config: {flag: {type: boolean}}
resources:
  # Why.
  r: {type: "shapes:Text", properties: {value: "a\nb", values: ["${flag}"]}}
outputs: {out: 1}`).Files[0])
	value, values := "    value=\"\"\"\\\na\nb\"\"\",", "    values=[helpers.as_text(flag)],"
	for path, want := range map[string]string{
		"variables[0]":                  `flag = config.require_bool("flag")`,
		"resources[0]":                  "# Why.\nshapes.Text(\n    \"r\",\n" + value + "\n" + values + "\n)",
		"resources[0].inputs.value":     value,
		"resources[0].inputs.values[0]": values,
		"outputs[0]":                    `pulumi.export("out", 1)`,
	} {
		if got[path] != want {
			t.Errorf("%s: got %q, want %q", path, got[path], want)
		}
	}
}

func TestTranslates(t *testing.T) {
	const pets = `resource "random_pet" "pets" { count = 2 }
`
	for name, test := range map[string]struct{ source, want string }{
		"a lambda that runs after its loop has ended": {
			`resource "random_pet" "r" {
  count  = 2
  prefix = substr(random_pet.pets[0].id, count.index, 1)
}`, "lambda id, index=index: helpers.substr(id, index, 1)",
		},
		"a position that may be negative": {
			`variable "i" { type = number }
variable "l" { type = list(string) }
output "o" { value = var.l[var.i] }`, "helpers.item_at(l, helpers.as_int(i))",
		},
		"a truth value that may meet a number": {
			`variable "v" { type = any }
output "o" { value = var.v == 1 }`, "helpers.equal(v, 1)",
		},
		"a name that would hide a function in use": {
			`variable "len" { type = list(string) }
output "o" { value = length(var.len) }`, "len(len_setting)",
		},
		"a name that hides nothing in use": {
			`variable "len" { type = list(string) }
output "o" { value = var.len }`, `export("o", len)`,
		},
		"a number in JSON, which must not become 80.0": {
			`variable "port" { type = number }
output "o" { value = jsonencode({ port = var.port }) }`, "helpers.json_encode(",
		},
		"a field that cannot be a class's attribute": {
			`variable "v" { type = object({ from = string }) }
output "o" { value = var.v.from }`, "V = TypedDict(\n    \"V\",\n    {\n        \"from\": str,",
		},
		"items of outputs in an input": {
			`resource "random_shuffle" "r" { input = random_pet.pets[*].id }`, "inputs=[pet.id for pet in pets],",
		},
	} {
		result := codegen.Generate(codegentest.Scope(t, codegentest.Catalog(t), pets+test.source+"\n"), "python")
		if len(result.Files) == 0 {
			t.Errorf("%s: %v", name, result.Diagnostics)
		} else if got := result.Files[0].Text; !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", name, test.want, got)
		}
	}
}
