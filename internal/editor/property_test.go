package editor_test

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var (
	fieldActions = []editor.Action{
		editor.TypeText, editor.TypeText, editor.TypeText, editor.TypeKey, editor.Unset, editor.SetEmpty, editor.AsTemplate, editor.AsPlainText,
		editor.ReadNotation, editor.Toggle, editor.Append, editor.Append, editor.OpenMenu, editor.OpenPicker, editor.MakeVariable, editor.MakeOutput,
		editor.Remove, editor.MoveUp, editor.MoveDown, editor.Duplicate, editor.Reveal,
	}
	texts = []string{"", "a", "1", "-0.5", "1e", "${", "${a}", "${group.name}x", "$$", "a\nb", "group"}
)

const imported = `{"formwork": 1, "locals": [{"name": "source", "value": 1}], "outputs": [{"name": "text", "value": {"$ref": "source"}}]}`

// possibleEvents lists what could be done to one field or item, sensible or not.
func possibleEvents(t *rapid.T, view *editor.View) []editor.Event {
	text := rapid.SampledFrom(texts).Draw(t, "text")
	fields := allFields(view.Roots()...)
	if i := slices.IndexFunc(fields, func(f *editor.Field) bool { return f.Menu != nil && len(f.Menu.Items) > 0 }); i >= 0 {
		item := rapid.SampledFrom(slices.Concat(fields[i].Menu.Items, fields[i].Menu.New)).Draw(t, "item")
		return []editor.Event{{Action: item.Action, Path: fields[i].Path, Value: item.Value}}
	}
	field := fields[rapid.IntRange(0, len(fields)-1).Draw(t, "field")]
	events := []editor.Event{
		{Action: editor.Filter}, {Action: editor.Filter, Value: text}, {Action: editor.ChooseMode, Value: string(editor.ShowAll)},
		{Action: editor.Add, Path: model.OutputsKey}, {Action: editor.Remove, Path: view.Heading.Path}, {Action: editor.Duplicate, Path: view.Heading.Path},
		{Action: editor.Import, Value: imported}, {Action: editor.ToggleDiagram}, {Action: editor.ReferToNew, Path: field.Path, Value: view.Heading.Detail},
		{Action: editor.Select, Path: model.ItemPath(rapid.SampledFrom(model.Sections).Draw(t, "section"), 0).String()},
	}
	for _, action := range fieldActions {
		events = append(events, editor.Event{Action: action, Path: field.Path, Value: text})
	}
	for action, options := range map[editor.Action][]editor.Option{editor.Choose: field.Options, editor.ChooseMember: field.Options, editor.ChooseVariant: field.Variants} {
		for _, option := range options {
			events = append(events, editor.Event{Action: action, Path: field.Path, Value: option.Value})
		}
	}
	for _, offer := range field.Offers {
		events = append(events, editor.Event{Action: editor.Show, Path: field.Path, Value: offer.Name})
	}
	for _, message := range field.Messages {
		events = append(events, editor.Event{Action: message.Action, Path: message.Path, Value: message.Value})
	}
	slices.SortStableFunc(events, func(a, b editor.Event) int { return bytes.Compare([]byte(a.Action), []byte(b.Action)) })
	return events
}

func TestAnyEditsCanBeSavedGeneratedAndUndone(t *testing.T) {
	types, cases := codegentest.Catalog(t), codegentest.Cases(t)
	rapid.Check(t, func(rt *rapid.T) {
		scope := codegentest.Scope(t, types, cases[rapid.SampledFrom(slices.Sorted(maps.Keys(cases))).Draw(rt, "case")])
		original := projectfile.Encode(scope.Project)
		e := editor.New(scope.Project, scope.Schemas, "yaml")
		for range rapid.IntRange(1, 25).Draw(rt, "edits") {
			event := rapid.SampledFrom(possibleEvents(rt, e.View())).Draw(rt, "event")
			if e.Update(event).Changed {
				wantSameAsFullRedraw(rt, e)
			}
		}

		edited := projectfile.Encode(e.Project())
		reopened, err := projectfile.Decode(edited)
		if err != nil || !bytes.Equal(projectfile.Encode(reopened), edited) {
			rt.Fatalf("the project does not reopen (%v):\n%s", err, edited)
		}
		for _, target := range model.TargetNames() {
			if result := codegen.Generate(model.NewScope(reopened, scope.Schemas), target); len(result.Files)+len(result.Diagnostics) == 0 {
				rt.Fatalf("%s gives neither code nor a reason", target)
			}
		}

		for e.View().Bar.CanUndo {
			e.Update(editor.Event{Action: editor.Undo})
		}
		if diff := cmp.Diff(string(original), string(projectfile.Encode(e.Project()))); diff != "" {
			rt.Fatalf("undo does not restore the project:\n%s", diff)
		}
		for e.View().Bar.CanRedo {
			e.Update(editor.Event{Action: editor.Redo})
		}
		if !bytes.Equal(projectfile.Encode(e.Project()), edited) {
			rt.Fatal("redo does not restore the edits")
		}
	})
}

// wantSameAsFullRedraw holds the shortcuts that edits take to the result of taking none.
func wantSameAsFullRedraw(t *rapid.T, e *editor.Editor) {
	quick := e.View()
	e.AddSchemas(nil, model.Schemas{})
	if diff := cmp.Diff(e.View(), quick, cmpopts.IgnoreUnexported(editor.Field{})); diff != "" {
		t.Fatalf("the view after an edit differs from a fresh one:\n%s", diff)
	}
}
