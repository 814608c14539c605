package golang

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/conformance/judge"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/codegen"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// Go spells a conversion differently for nearly every pair of types, more than random projects meet.
var kinds = map[string]struct{ schema, value string }{
	"text":       {`{"type": "string"}`, `"a"`},
	"count":      {`{"type": "integer"}`, `5000000`},
	"ratio":      {`{"type": "number"}`, `5000000.5`},
	"flag":       {`{"type": "boolean"}`, `false`},
	"color":      {`{"$ref": "#/types/p:index:Color"}`, `"red"`},
	"level":      {`{"$ref": "#/types/p:index:Level"}`, `2`},
	"scale":      {`{"$ref": "#/types/p:index:Scale"}`, `0.5`},
	"openColor":  {`{"oneOf": [{"type": "string"}, {"$ref": "#/types/p:index:Color"}]}`, `"teal"`},
	"either":     {`{"oneOf": [{"type": "string"}, {"type": "integer"}]}`, `"b"`},
	"part":       {`{"$ref": "#/types/p:index:Part"}`, `{"maxAge": 0, "tags": []}`},
	"texts":      {`{"type": "array", "items": {"type": "string"}}`, `["a", ""]`},
	"counts":     {`{"type": "array", "items": {"type": "integer"}}`, `[]`},
	"colors":     {`{"type": "array", "items": {"$ref": "#/types/p:index:Color"}}`, `["red"]`},
	"parts":      {`{"type": "array", "items": {"$ref": "#/types/p:index:Part"}}`, `[{"maxAge": 1}]`},
	"items":      {`{"type": "array", "items": {"$ref": "pulumi.json#/Any"}}`, `[1, "a"]`},
	"openColors": {`{"type": "array", "items": {"oneOf": [{"type": "string"}, {"$ref": "#/types/p:index:Color"}]}}`, `["teal"]`},
	"groups":     {`{"type": "object", "additionalProperties": {"type": "array", "items": {"type": "number"}}}`, `{"myKey": [1]}`},
	"settings":   {`{"type": "object", "additionalProperties": {"$ref": "pulumi.json#/Any"}}`, `{"myKey": [1]}`},
	"data":       {`{"$ref": "pulumi.json#/Any"}`, `{"myKey": [1]}`},
}

// matrixSchema has a Source with each kind as a required, an optional and an untyped output, and
// for each kind a sink that requires it and also takes it optionally.
func matrixSchema() []byte {
	var outputs, required, sinks []string
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		schema := kinds[name].schema
		outputs = append(outputs, fmt.Sprintf(`"%[1]s": %[2]s, "%[1]sOptional": %[2]s, "%[1]sUntyped": %[3]s`, name, schema, kinds["data"].schema))
		required = append(required, `"`+name+`"`)
		sinks = append(sinks, fmt.Sprintf(`"p:index:Sink%s": {"inputProperties": {"must": %[2]s, "may": %[2]s}, "requiredInputs": ["must"]}`, name, schema))
	}
	return fmt.Appendf(nil, `{"name": "p", "version": "1.0.0",
		"resources": {"p:index:Source": {"properties": {%s}, "required": [%s]}, %s},
		"types": {
			"p:index:Color": {"type": "string", "enum": [{"value": "red"}]},
			"p:index:Level": {"type": "integer", "enum": [{"value": 2}]},
			"p:index:Scale": {"type": "number", "enum": [{"name": "Half", "value": 0.5}]},
			"p:index:Part": {"type": "object", "properties": {"maxAge": {"type": "integer"}, "tags": %s}}
		}}`, strings.Join(outputs, ","), strings.Join(required, ","), strings.Join(sinks, ","), kinds["texts"].schema)
}

func TestEveryOutputReachesEveryInputThatAcceptsIt(t *testing.T) {
	provider := must(pulumi.Parse(matrixSchema(), ""))
	schemas := model.Schemas{ByType: map[string]*model.Schema{}}
	for _, token := range provider.Tokens() {
		schemas.ByType[token] = provider.Slice(token)
	}
	batch := judge.Batch{
		Cache: must(toolbox.OpenCache()), Scratch: t.TempDir(),
		Packages: []*sdk.Package{{Name: "p", Version: "1.0.0", JSON: matrixSchema()}},
	}
	var wanted []any
	try := func(output, value, sink string) {
		project := must(importer.Read(catalog.Open(""), fmt.Appendf(nil, `resources:
  source: {type: "p:index:Source"}
  sink: {type: "p:index:Sink%s", properties: {must: "${source.%[2]s}", may: "${source.%[2]s}"}}`, sink, output))).Project
		project.Name = "matrix"
		scope := model.NewScope(project, schemas)
		if model.HasErrors(validate.Project(scope)) {
			return
		}
		var state any
		if err := json.Unmarshal([]byte(value), &state); err != nil {
			t.Fatal(err)
		}
		if _, isText := state.(string); !isText && (sink == "text" || sink == "openColor" || sink == "either" && !strings.HasPrefix(output, "count")) {
			wanted = append(wanted, value)
		} else {
			wanted = append(wanted, state)
		}
		var files []judge.File
		for _, file := range codegen.Generate(scope, "go").Files {
			if strings.HasSuffix(file.Name, ".go") {
				files = append(files, judge.File{Name: file.Name, Text: file.Text})
			}
		}
		batch.Programs = append(batch.Programs, judge.Program{
			ID: fmt.Sprint("p", len(wanted)), Project: output + "-to-" + sink, Files: files,
			Mocks: []judge.Mock{{Type: "p:index:Source", Name: "source", ID: "id", Outputs: map[string]any{output: state}}},
		})
	}
	for _, from := range slices.Sorted(maps.Keys(kinds)) {
		try(from+"Untyped", kinds[from].value, from)
		for _, to := range slices.Sorted(maps.Keys(kinds)) {
			if from != "data" {
				try(from, kinds[from].value, to)
				try(from+"Optional", kinds[from].value, to)
			}
		}
	}
	if len(wanted) < 3*len(kinds) {
		t.Fatalf("only %d pairs are valid", len(wanted))
	}

	for i, verdict := range must(Judge{}.Judge(t.Context(), batch)) {
		var got map[string]any
		for _, resource := range verdict.Resources {
			if resource.Name == "sink" {
				got = resource.Inputs
			}
		}
		if diff := cmp.Diff(map[string]any{"must": wanted[i], "may": wanted[i]}, got); diff != "" || verdict.Failed != "" {
			t.Errorf("%s: %.300s\n%s", batch.Programs[i].Project, verdict.Message, diff)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
