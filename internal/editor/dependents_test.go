package editor_test

import (
	"slices"
	"testing"

	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/model"
)

func TestATeamsRuleFollowsTypingInAResourceWithNoInstance(t *testing.T) {
	scope := codegentest.Scope(t, codegentest.Catalog(t), "resource \"aws_sqs_queue\" \"q\" {\n  count = 0\n  delay_seconds = 2 + 3\n}\n")
	schema := *scope.Schemas.ByType["aws_sqs_queue"]
	rule := model.Rule{At: model.Path{}.Key("delay_seconds"), Allowed: []*model.Value{model.NewNumber("5")}, FromTeam: true}
	schema.Rules = append(slices.Clip(schema.Rules), rule)
	scope.Schemas.ByType["aws_sqs_queue"] = &schema
	f := terraformForm{form{editor.New(scope.Project.WithoutFiles(), scope.Schemas, "hcl"), t}, scope.Schemas}

	path := f.path("delay_seconds")
	for _, typed := range []struct {
		text     string
		problems int
	}{{"2 + 30", 1}, {"2 + 3", 0}, {"2 + 31", 1}} {
		f.Update(editor.Event{Action: editor.TypeText, Path: path, Value: typed.text})
		if got := f.at(path).Messages; len(got) != typed.problems {
			t.Errorf("%s gives %v", typed.text, got)
		}
	}
}
