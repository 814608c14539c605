package codegen_test

import (
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
)

func TestSpansOfOptionsLookupsAndCalls(t *testing.T) {
	const project = `
variables:
  found: {fn::shapes:getSource: {name: a}}
resources:
  first: {type: "shapes:Source", get: {id: one}}
  r:
    type: shapes:Text
    properties:
      value: {fn::toJSON: {key: [1], other: "${found.port}"}}
      values: [{fn::secret: {fn::readFile: key.txt}}]
    options: {protect: true, dependsOn: ["${first}"]}`
	scope := codegentest.Scope(t, codegentest.Catalog(t), project)
	for target, spans := range map[string]map[string]string{
		"go": {
			"resources[0].inputs.name":            `Name: pulumi.String("a"),`,
			"resources[1].options.existingId":     `first, err := shapes.GetSource(ctx, "first", pulumi.ID("one"), nil)`,
			"resources[2].inputs.value[0][1]":     `"other": found.Port(),`,
			"resources[2].inputs.values[0][0][0]": `pulumi.ToSecret(pulumi.String(readFile("key.txt"))).(pulumi.StringOutput),`,
			"resources[2].options.protect":        `pulumi.Protect(true),`,
			"resources[2].options.dependsOn":      `pulumi.DependsOn([]pulumi.Resource{first}),`,
		},
		"python": {
			"resources[0].inputs.name":            `name="a",`,
			"resources[1].options.existingId":     `id="one",`,
			"resources[2].inputs.value[0][1]":     `"other": found.port,`,
			"resources[2].inputs.values[0][0][0]": `values=[pulumi.Output.secret(helpers.read_file("key.txt"))],`,
			"resources[2].options.protect":        `protect=True,`,
			"resources[2].options.dependsOn":      `depends_on=[first],`,
		},
		"typescript": {
			"resources[0].inputs.name":            `name: "a",`,
			"resources[1].options.existingId":     `const first = shapes.Source.get("first", "one");`,
			"resources[2].inputs.value[0][1]":     `other: found.port,`,
			"resources[2].inputs.values[0][0][0]": `values: [pulumi.secret(fs.readFileSync("key.txt", "utf8"))],`,
			"resources[2].options.protect":        `{ dependsOn: [first], protect: true },`,
			"resources[2].options.dependsOn":      `{ dependsOn: [first], protect: true },`,
		},
	} {
		got := codegentest.SpanTexts(codegen.Generate(scope, target).Files[0])
		for path, want := range spans {
			if strings.TrimSpace(got[path]) != want {
				t.Errorf("%s: %s: got %q, want %q", target, path, got[path], want)
			}
		}
	}
}
