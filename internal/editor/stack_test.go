package editor_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

func (f form) option(action editor.Action, option, value string) {
	f.Update(editor.Event{Action: editor.Reveal, Path: f.View().Heading.Path + ".options." + option})
	f.Update(editor.Event{Action: action, Path: f.View().Heading.Path + ".options." + option, Value: value})
}

func (f form) wantInFile(parts ...string) {
	f.t.Helper()
	file := string(projectfile.Compact(f.Project()))
	for _, part := range parts {
		if !strings.Contains(file, part) {
			f.t.Errorf("the project lacks %s:\n%s", part, file)
		}
	}
}

func fileOf(t *testing.T, program string) string {
	t.Helper()
	return string(projectfile.Compact(codegentest.Scope(t, codegentest.Catalog(t), program).Project))
}

func TestOptionsAreSetAndUnsetLikeFields(t *testing.T) {
	f := open(t, "  user: {type: 'harness:Application', properties: {name: '${app.name}'}}\n"+group+app)
	before := string(projectfile.Compact(f.Project()))
	f.option(editor.Choose, "protect", "=true")
	f.option(editor.Append, "dependsOn", "")
	fields := allFields(f.View().Options)
	item := fields[slices.IndexFunc(fields, func(field *editor.Field) bool { return strings.HasSuffix(field.Path, "dependsOn[0]") })]
	if len(item.Options) != 2 || item.Options[1].Label != "group" {
		t.Errorf("it can wait for %v, want only group: the others would close a circle", item.Options[1:])
	}
	f.option(editor.Choose, "dependsOn[0]", "=group")
	f.option(editor.Append, "ignoreChanges", "")
	f.option(editor.Choose, "ignoreChanges[0]", "=tags")
	f.wantInFile(`"options":{"protect":true,"dependsOn":[{"$ref":"group"}],"ignoreChanges":["tags"]}`)

	for _, option := range []string{"protect", "dependsOn", "ignoreChanges"} {
		f.option(editor.Unset, option, "")
	}
	if got := string(projectfile.Compact(f.Project())); got != before {
		t.Errorf("unsetting every option leaves %s", got)
	}
}

func TestACopyDoesNotImportTheSameID(t *testing.T) {
	f := open(t, "  group: {type: 'azure-native:resources:ResourceGroup', options: {import: abc, protect: true}}")
	f.Update(editor.Event{Action: editor.Duplicate, Path: "resources[0]"})
	f.wantInFile(`"options":{"importId":"abc","protect":true}`, `"options":{"protect":true}`)
}

func TestJSONTextBecomesADocumentAndBack(t *testing.T) {
	f := open(t, group+app)
	f.enter("location", `{"$ref": [1.50, "é\n", null, {}], "b": {"c": true}}`)
	f.do(editor.AsCall, "location", model.ToJSON)
	f.do(editor.AsPlainText, "location", "")
	if got, want := f.field("location").Text, "{\n  \"$ref\": [\n    1.50,\n    \"é\\n\",\n    null,\n    {}\n  ],\n  \"b\": {\n    \"c\": true\n  }\n}"; got != want {
		t.Errorf("the text came back as %s", got)
	}

	f.enter("location", `{"group": ""}`)
	f.do(editor.AsCall, "location", model.ToJSON)
	f.do(editor.OpenPicker, "location[0][0]", "")
	f.do(editor.Refer, "location[0][0]", "group.name")
	f.do(editor.AsPlainText, "location", "")
	f.wantInputs(`{"location":{"$call":["toJSON",{"group":{"$ref":"group.name"}}]}}`)
}

func TestACallNeverReplacesText(t *testing.T) {
	f := open(t, app)
	f.enter("location", "west")
	for _, function := range []string{model.ToJSON, model.ReadFile, model.Join, "unknown"} {
		f.do(editor.AsCall, "location", function)
	}
	f.wantInputs(`{"location":"west"}`)
}

func TestThePickerCreatesTheMissingResourceInOneStep(t *testing.T) {
	const groupType = "azure-native:resources:ResourceGroup"
	f := open(t, app)
	search := f.Update(editor.Event{Action: editor.FindType, Path: f.path("resourceGroupName")}).Search
	if search == nil || search.Query != "provider:azure-native resource group" {
		t.Fatalf("it searches for %v", search)
	}
	schemas, err := codegentest.Catalog(t).Schemas(groupType)
	if err != nil {
		t.Fatal(err)
	}
	f.AddSchemas([]string{groupType}, schemas)
	f.do(editor.ReferToNew, "resourceGroupName", groupType)
	f.wantInputs(`{"resourceGroupName":{"$ref":"resourceGroup.name"}}`)
	if f.Update(editor.Event{Action: editor.Undo}); len(f.Project().Resources) != 1 {
		t.Error("one undo leaves the new resource")
	}
}

func TestImportRenamesWhatIsTaken(t *testing.T) {
	f := open(t, group+"outputs: {id: '${group.id}'}")
	effects := f.Update(editor.Event{Action: editor.Import, Value: fileOf(t, "resources:\n"+group+
		"  group2: {type: 'harness:Application', properties: {name: '${group.name}'}}\noutputs: {id: '${group2.id}'}")})
	f.wantInFile(`{"name":"group3","type":"azure-native`, `"inputs":{"name":{"$ref":"group3.name"}}`,
		`{"name":"id","value":{"$ref":"group.id"}},{"name":"id2","value":{"$ref":"group2.id"}}`)
	if !strings.Contains(effects.Announce, "group3 and id2") {
		t.Errorf("it says %q", effects.Announce)
	}
}

func TestImportRefusesToLoseSourceText(t *testing.T) {
	f := open(t, group+"plugins: {a: 1}")
	effects := f.Update(editor.Event{Action: editor.Import, Value: fileOf(t, "resources:\n"+app+"plugins: {a: 2}")})
	if !strings.Contains(effects.Refusal, "plugins") || len(f.Project().Resources) != 1 {
		t.Errorf("it says %q, and has %d resources", effects.Refusal, len(f.Project().Resources))
	}
}

func TestWrittenSecretsAreLeftBehind(t *testing.T) {
	f := open(t, `  app:
    type: azure-native:app:ContainerApp
    properties:
      location: {fn::secret: hush-call}
      configuration:
        secrets: [{name: a, value: hush-field}, {name: b, value: "${word}"}, "${whole}", {name: d, value: "${token}"}]
configuration:
  token: {type: String, secret: true, default: hush-default}
variables:
  word: hush-local
  whole: {name: c, value: hush-inside}
`)
	project, leftOut := f.WithoutSecrets()
	if file := string(projectfile.Compact(project)); strings.Contains(file, "hush") || !strings.Contains(file, `{"$ref":"token"}`) {
		t.Errorf("the file is %s", file)
	}
	slices.Sort(leftOut)
	if diff := cmp.Diff([]string{"app.configuration.secrets[0].value", "app.location", "token", "whole.value", "word"}, leftOut); diff != "" {
		t.Errorf("left out (-want +got):\n%s", diff)
	}
	if got := strings.Count(string(projectfile.Compact(f.Project())), "hush"); got != 5 {
		t.Errorf("the open project has %d of its 5 secrets", got)
	}
}

func TestTheDiagramFollowsReferencesThroughLocals(t *testing.T) {
	f := open(t, "  app: {type: 'azure-native:app:ContainerApp', properties: {location: '${place}'}}\n"+group+
		"  alone: {type: 'harness:Application'}\nvariables: {place: '${group.location}'}")
	f.Update(editor.Event{Action: editor.ToggleDiagram})
	want := editor.Diagram{Shown: true, Columns: 2, Rows: 2, Edges: []editor.Edge{{From: 0, To: 1}}, Nodes: []editor.Node{
		{Path: "resources[1]", Name: "group", Type: "ResourceGroup"},
		{Path: "resources[0]", Name: "app", Type: "ContainerApp", Uses: []string{"group"}, Column: 1},
		{Path: "resources[2]", Name: "alone", Type: "Application", Row: 1, Selected: true},
	}}
	if diff := cmp.Diff(want, f.View().Diagram); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
