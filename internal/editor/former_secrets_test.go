package editor_test

import (
	"strings"
	"testing"

	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/projectfile"
)

func TestWhatHasBecomeASecretStaysOutOfTheFilesAfterItChanges(t *testing.T) {
	const code = "locals {\n  one = \"Zqold\"\n  two = \"Z\"\n}\n"
	for _, next := range []editor.Event{
		{Action: editor.TypeText, Path: "locals[0].value", Value: "Z"},
		{Action: editor.Unset, Path: "locals[0].value"},
		{Action: editor.Remove, Path: "locals[0]"},
	} {
		job, err := engine.Load(codegentest.Catalog(t), []byte(code))
		if err != nil {
			t.Fatal(err)
		}
		e := editor.New(job.ForBrowser(), job.Scope.Schemas, "hcl")
		e.Update(editor.Event{Action: editor.Select, Path: "locals[0]"})
		e.Update(editor.Event{Action: editor.TypeText, Path: "locals[0].name", Value: "password"})
		e.Update(next)
		if next.Action == editor.TypeText {
			e.Update(editor.Event{Action: editor.TypeText, Path: next.Path, Value: "Zqnew"})
		}
		shared, _ := e.ForOthers()
		if text := string(projectfile.Compact(shared)); strings.Contains(text, "Zq") || !strings.Contains(shared.Own.Files[0].Text, `two = "Z"`) {
			t.Errorf("after %s: %s", next.Action, text)
		}
	}
}
