package editor_test

import (
	"slices"
	"strings"
	"testing"

	"formwork/internal/editor"
	"formwork/internal/model"
)

// typeLines types each line into what has the focus, and presses Enter. It returns what has the focus then.
func (f form) typeLines(focus, lines string) string {
	for line := range strings.SplitSeq(lines, "\n") {
		path, part, _ := strings.Cut(focus, ":")
		actions := map[string][]editor.Action{"key": {editor.TypeKey, editor.EnterKey}, "control": {editor.TypeText, editor.EnterValue}, "append": {editor.Append}}[part]
		for _, action := range actions {
			focus = f.Update(editor.Event{Action: action, Path: path, Value: line}).Focus
		}
	}
	return focus
}

func (f form) startDocument(field string) (focus string) {
	f.reveal(field)
	return f.Update(editor.Event{Action: editor.AsCall, Path: f.path(field), Value: model.ToJSON}).Focus
}

func TestADocumentIsTypedWithEnter(t *testing.T) {
	f := open(t, app)
	focus := f.typeLines(f.startDocument("location"), "\nStatement\n[\n{\nAction\n[\ns3:GetObject\n[a]\n\nEffect\nAllow\n\nEffect\nDeny\n\n\nVersion\n2012\n")
	f.wantInputs(`{"location":{"$call":["toJSON",{"Statement":[{"Action":["s3:GetObject","[a]"],"Effect":"Allow"},{"Effect":"Deny"}],"Version":"2012"}]}}`)
	if want := editor.ButtonID(f.path("location[0]"), editor.Append); focus != want {
		t.Errorf("the focus ends on %s, want %s", focus, want)
	}
	if focus := f.typeLines(editor.KeyID(f.path("location[0][0][0][1]")), "Sid\nOne"); focus != editor.KeyID(f.path("location[0][0][0][2]")) {
		t.Errorf("Enter in an earlier statement leads to %s", focus)
	}
}

func TestADocumentStaysAMapWithoutItsLastRow(t *testing.T) {
	f := open(t, app)
	f.typeLines(f.startDocument("location"), "\n")
	f.wantInputs(`{"location":{"$call":["toJSON",{}]}}`)
}

func TestADocumentIsLabelledByItsKeys(t *testing.T) {
	f := open(t, app)
	f.enter("location", `{"Statement": [{"Resources": ["a"], "": [[1]]}], "": 2}`)
	f.do(editor.AsCall, "location", model.ToJSON)
	var got []string
	for _, field := range allFields(f.field("location[0]")) {
		got = append(got, field.Label)
	}
	want := []string{"Document", "Statement", "Statement 1", "Resources", "Resource 1", "Statement 1, row 2", "Statement 1, row 2, item 1", "Statement 1, row 2, item 1, item 1", "Document, row 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestADocumentsRowMovesFromItsMenu(t *testing.T) {
	f := open(t, app)
	f.enter("location", `{"a": 1, "b": 2}`)
	f.do(editor.AsCall, "location", model.ToJSON)
	f.do(editor.OpenMenu, "location[0][1]", "")
	moves := slices.DeleteFunc(f.field("location[0][1]").Menu.Items, func(item editor.MenuItem) bool { return !strings.HasPrefix(item.Label, "Move") })
	if len(moves) != 1 {
		t.Fatalf("the last row offers %v", moves)
	}
	if focus := f.Update(editor.Event{Action: moves[0].Action, Path: f.path("location[0][1]")}).Focus; focus != editor.ButtonID(f.path("location[0][0]"), editor.OpenMenu) {
		t.Errorf("the focus is on %s", focus)
	}
	f.wantInputs(`{"location":{"$call":["toJSON",{"b":2,"a":1}]}}`)
}
