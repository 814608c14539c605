package yaml_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "yaml") }

func generate(t *testing.T, text string) source.Result {
	t.Helper()
	return codegen.Generate(codegentest.Scope(t, codegentest.Catalog(t), text), "yaml")
}

// What is imported again must mean the same, which shows as the same code in a language that
// cannot pass YAML through. Only a conversion to text is read back as source.
func TestOutputImportsBack(t *testing.T) {
	types := codegentest.Catalog(t)
	for name, text := range codegentest.Cases(t) {
		t.Run(name, func(t *testing.T) {
			original := codegentest.Scope(t, types, text)
			written := codegen.Generate(original, "yaml").Files[0].Text
			imported := codegentest.Scope(t, types, written)
			if diff := cmp.Diff(written, codegen.Generate(imported, "yaml").Files[0].Text); diff != "" {
				t.Errorf("the YAML changes on a second trip:\n%s", diff)
			}
			if strings.Contains(written, "fn::toJSON") || original.Named("pulumi") != nil {
				return
			}
			if diff := cmp.Diff(codegen.Generate(original, "go").Files[0].Text, codegen.Generate(imported, "go").Files[0].Text); diff != "" {
				t.Errorf("the project changes:\n%s", diff)
			}
		})
	}
}

func TestAnyTextImportsBack(t *testing.T) {
	types := codegentest.Catalog(t)
	pieces := rapid.SampledFrom([]string{"a", " ", "\n", "\r", "\t", "$", "{", "}", "#", ":", "-", "'", `"`, `\`, "|", "<<", "NO", "1", "é", "🎉", "\u0085", "\u2028", "\x00", strings.Repeat("k", 600)})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(r *rapid.T) {
		text := model.NewString(texts.Draw(r, "text"))
		row := model.NewMap(model.Entry{Key: texts.Draw(r, "key"), Value: text})
		project := &model.Project{
			Name:      "p",
			Variables: []model.Variable{{Name: "v", Type: "string", Default: text, Description: text.Text}},
			Outputs:   []model.NamedValue{{Name: text.Text, Value: model.NewList(text, row, model.NewList(text, row))}},
		}
		written := codegen.Generate(model.NewScope(project, model.Schemas{}), "yaml").Files[0].Text
		if diff := cmp.Diff(project, codegentest.Scope(t, types, written).Project); diff != "" {
			r.Fatalf("%s\n%s", written, diff)
		}
	})
}

func TestKeptSourceIsWrittenBack(t *testing.T) {
	const text = `name: kept
runtime:
  name: yaml
  options:
    compiler: cue export
config:
  size:
    type: integer
  other:region: eu-west-1
variables:
  joined:
    fn::other:
      - 0
      - [a, b]
resources:
  first:
    type: shapes:Text
    properties:
      value: "${joined}"
      values:
        - fn::toBase64: text
        - |
          in ${pulumi.stack}
          and more
    options:
      protect: true
  second:
    type: other:mod/thing:Unknown
    properties: ${joined}
backend:
  url: file://.
`
	result := generate(t, text)
	if diff := cmp.Diff(text, result.Files[0].Text); diff != "" || result.Diagnostics != nil {
		t.Error(diff, result.Diagnostics)
	}
}

func TestSourceCannotEscapeItsPlace(t *testing.T) {
	for _, text := range []string{"[unclosed", "a: 1\n---\nb: 2", "a: 1\rresources: {}", ""} {
		value := &model.Value{Kind: model.Source, Language: model.YAMLSource, Text: text}
		project := &model.Project{Outputs: []model.NamedValue{{Name: "out", Value: value}}}
		result := codegen.Generate(model.NewScope(project, model.Schemas{}), "yaml")
		back := codegentest.Scope(t, codegentest.Catalog(t), result.Files[0].Text).Project.Outputs[0].Value
		if back.Text != text || !model.HasErrors(result.Diagnostics) {
			t.Errorf("%q came back as %q, with %v", text, back.Text, result.Diagnostics)
		}
	}
}

func TestWhatYAMLCannotSayIsDiagnosed(t *testing.T) {
	for path, text := range map[string]string{
		"variables[0].name":    "config: {pulumi: {type: string}}",
		"variables[0].default": "config: {names: {type: list<string>, default: []}}",
		"outputs[0].value[1]":  "outputs: {o: {a: 1, fn::fileAsset: b}}",
		"outputs[0].value[0]":  "outputs: {o: {xfn::a:b: 1}}",
		"outputs[1].value":     "config: {n: {type: number, default: 0.0000005}}\noutputs: {a: '${n}', b: 'x${n}'}",
		"outputs[0].value":     `{resources: {s: {type: "shapes:Source"}}, outputs: {o: '${s.labels["a b\\"]}'}}`,
	} {
		if got := generate(t, text).Diagnostics; len(got) != 1 || got[0].Path.String() != path {
			t.Errorf("%s: want one diagnostic at %s, got %v", text, path, got)
		}
	}
}

func TestSpans(t *testing.T) {
	file := generate(t, `resources:
  # Why.
  first:
    type: shapes:Text
    properties:
      labels: {a: "x\ny", b: z}
      values: [one, two]
outputs:
  out: 1
`).Files[0]
	lines, got := strings.Split(file.Text, "\n"), map[string]string{}
	for _, span := range file.Spans {
		got[span.Path.String()] = strings.Join(strings.Fields(strings.Join(lines[span.First-1:span.Last], " ")), " ")
	}
	want := map[string]string{
		"resources[0]":                  "# Why. first: type: shapes:Text properties: labels: a: |- x y b: z values: - one - two",
		"resources[0].inputs.labels":    "labels: a: |- x y b: z",
		"resources[0].inputs.labels[0]": "a: |- x y",
		"resources[0].inputs.labels[1]": "b: z",
		"resources[0].inputs.values":    "values: - one - two",
		"resources[0].inputs.values[0]": "- one",
		"resources[0].inputs.values[1]": "- two",
		"outputs[0]":                    "out: 1",
		"outputs[0].value":              "out: 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLookingUpATypeWithConstantsIsDiagnosed(t *testing.T) {
	types := codegentest.Catalog(t)
	if _, err := types.Add("testdata/constants.json", ""); err != nil {
		t.Fatal(err)
	}
	for settings, want := range map[string]int{"": 0, ", get: {id: a}": 1} {
		scope := codegentest.Scope(t, types, `resources: {r: {type: "constants:Pod"`+settings+"}}")
		if got := codegen.Generate(scope, "yaml").Diagnostics; len(got) != want {
			t.Errorf("%q: want %d diagnostics, got %v", settings, want, got)
		}
	}
}
