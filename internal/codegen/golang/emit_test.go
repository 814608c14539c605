package golang_test

import (
	"encoding/json"
	"go/format"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "go") }

// Spans are recorded before gofmt runs, so they are wrong if it adds, drops or moves a line.
func TestSpansSurviveFormatting(t *testing.T) {
	types := codegentest.Catalog(t)
	for name, text := range codegentest.Cases(t) {
		scope := codegentest.Scope(t, types, text)
		main := codegen.Generate(scope, "go").Files[0]
		lines := strings.Split(main.Text, "\n")
		resources := 0
		for _, span := range main.Spans {
			code := strings.TrimSpace(strings.Join(lines[span.First-1:span.Last], "\n"))
			var whole bool
			switch section := span.Path[0].Key; {
			case len(span.Path) > 2 && !isElement(scope.Project, span.Path):
				continue
			case len(span.Path) > 2:
				whole = strings.HasSuffix(code, ",") && parses("_ = T{\n"+code+"\n}")
			case section == model.OutputsKey:
				whole = strings.HasPrefix(code, "ctx.Export(") && parses(code)
			case section == model.VariablesKey:
				whole = (strings.Count(code, "(ctx, ") == 1 || scope.Project.Variables[span.Path.ItemIndex()].IsBuiltIn()) && parses(code)
			default:
				resources++
				isLookup := scope.Schemas.ByType[scope.Project.Resources[span.Path.ItemIndex()].Type].Lookup
				whole = parses(code) && strings.Count(code, "(ctx") == 1+strings.Count(code, "waitFor(ctx") &&
					(isLookup || strings.HasSuffix(code, "return err\n\t\t}"))
			}
			if !whole {
				t.Errorf("%s: the span of %s is\n%s", name, span.Path, code)
			}
		}
		declared := slices.DeleteFunc(slices.Clone(scope.Project.Resources), func(r model.Resource) bool { return r.IsOn(model.StackConfig) })
		if resources != len(declared) {
			t.Errorf("%s: %d of %d resources have a span", name, resources, len(declared))
		}
	}
}

// isElement is false for what shares its lines with other code: a call's argument, an existing resource's ID, and a lookup's provider.
func isElement(project *model.Project, path model.Path) bool {
	_, root := project.Item(path)
	ofLookup := model.InOptions(path) && model.NamesFunction(project.Resources[path.ItemIndex()].Type)
	if len(path) == 3 || path[len(path)-1].Key == model.ExistingID || ofLookup {
		return false
	}
	holder := (*root).At(path[3 : len(path)-1])
	return holder.Is(model.List, model.Map)
}

func parses(code string) bool {
	_, err := format.Source([]byte(code))
	return err == nil
}

func generate(t *testing.T, text string) source.Result {
	t.Helper()
	types := codegentest.Catalog(t)
	if _, err := types.Add("testdata/limits.json", ""); err != nil {
		t.Fatal(err)
	}
	return codegen.Generate(codegentest.Scope(t, types, text), "go")
}

func TestWhatTheSDKCannotExpress(t *testing.T) {
	for _, test := range []struct{ inputs, path, message string }{
		{"count: 9223372036854775808000", "count", "64-bit"},
		{"levelOrCount: 3", "levelOrCount", "only string values"},
		{"levelOrCount: low", "", ""},
		{`levels: ["${source.level}"]`, "levels[0]", "only constants"},
		{`plainValues: "${words}"`, "plainValues", "List the items"},
		{"policy: {enabled: false}", "policy.enabled", "sends the default true"},
		{"policy: {enabled: true, audited: false}", "", ""},
		{"policies: [{enabled: false}]", "", ""},
		{"rules: []", "rules", "RuleArray"},
		{`rule: "${source.data}"`, "rule", `"max-age"`},
		{`policy: "${source.data}"`, "", ""},
	} {
		result := generate(t, `
config: {words: {type: list<string>}}
resources:
  source: {type: "limits:Box"}
  box: {type: "limits:Box", properties: {`+test.inputs+`}}`)
		var refusals []model.Diagnostic
		for _, diagnostic := range result.Diagnostics {
			if diagnostic.Severity == model.Error {
				refusals = append(refusals, diagnostic)
			}
		}
		if test.path == "" && len(refusals) == 0 {
			continue
		}
		if len(refusals) != 1 || refusals[0].Path.String() != "resources[1].inputs."+test.path || !strings.Contains(refusals[0].Message, test.message) {
			t.Errorf("%s gives %v, want %q at %q", test.inputs, refusals, test.message, test.path)
		}
	}
}

func TestKeysAreAlignedAsGofmtWould(t *testing.T) {
	types := codegentest.Catalog(t)
	keys := rapid.OneOf(rapid.StringMatching(`[a-zé日:]{0,8}`), rapid.StringMatching(`[a-z]{30,45}`), rapid.StringMatching(`[aé]{60,130}`))
	values := rapid.SampledFrom([]any{"text", json.Number("1.5E3"), []any{}, []any{1}, map[string]any{"a": 1, "bcd": 2}})
	for seed := range 200 {
		document, _ := json.Marshal(rapid.MapOfN(keys, values, 2, 12).Example(seed))
		text := codegen.Generate(codegentest.Scope(t, types, "outputs: {a: "+string(document)+"}"), "go").Files[0].Text
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			t.Fatalf("seed %d: %v in\n%s\nwant\n%s", seed, err, text, formatted)
		}
	}
}

func TestCommentIsNoBuildConstraint(t *testing.T) {
	text := generate(t, "resources:\n  # First.\n  #  +build ignore\n  box: {type: 'limits:Box'}").Files[0].Text
	if !strings.HasPrefix(text, "package main\n") || !strings.Contains(text, `\+build ignore`) {
		t.Errorf("the comment did not stay a comment:\n%s", text)
	}
}

func TestWrongProjectsStillParse(t *testing.T) {
	result := generate(t, `
config:
  "": {type: nonsense, default: [1]}
  sizes: {type: list<integer>, default: text}
  flag: {type: boolean, default: [true], secret: true}
resources:
  "": {type: "", properties: {"": 1, "a b": [{"": null}], "日本": "${sizes}"}}
  unknown: {type: "go:func/x:9-", properties: {type: "${flag}", "1": "${box.data.a[0]}"}}
  box:
    type: limits:Box
    properties: {count: [a], levels: {a: b}, policy: 5, policies: "${sizes}", rules: "${sizes[0]}", rule: "${missing.x}", extra: null}
  other:
    type: limits:Box
    properties: {count: "${unknown.a.b}", levels: "${box.level}", rule: "a${sizes}${box.level}", levelOrCount: "${flag}", policy: "${sizes}"}
outputs:
  "": "${unknown.id}"`)
	text := result.Files[0].Text
	if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
		t.Errorf("%v in\n%s", err, text)
	}
	if manifest := result.Files[1].Text; strings.Count(manifest, " v") != 2 {
		t.Errorf("only the runtime and the known package should be pinned:\n%s", manifest)
	}
}

func TestLookupsThatNothingReadsStillRun(t *testing.T) {
	text := generate(t, `
variables:
  known: {fn::shapes:getSource: {name: a, color: red, filters: [{name: b}]}}
  late: {fn::shapes:listKeys: {prefix: "${source.text}"}}
resources: {source: {type: "shapes:Source"}}`).Files[0].Text
	for _, want := range []string{
		`_, err := shapes.LookupSource(ctx, &shapes.LookupSourceArgs{ Name: "a", Color: pointerTo(shapes.ColorRed), Filters: []shapes.SourceFilter{ { Name: "b", }, }, })`,
		`err = waitFor(ctx, shapes.ListKeysOutput(ctx, shapes.ListKeysOutputArgs{ Prefix: source.Text, }))`,
	} {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
}

func TestObjectInJSONIsReported(t *testing.T) {
	got := generate(t, `
resources: {source: {type: "shapes:Source"}}
outputs: {text: {fn::toJSON: ["${source.texts}", "${source.history}"]}}`).Diagnostics
	if len(got) != 1 || got[0].Path.String() != "outputs[0].value[0][1]" {
		t.Errorf("got %v", got)
	}
}
