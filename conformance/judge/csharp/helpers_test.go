package csharp

import (
	"strings"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judgetest"
	"formwork/internal/codegen/csharp"
)

// A project gets only the helpers that it calls, so each must bring all that it needs and no using that it does not.
func TestEachHelperCompilesAlone(t *testing.T) {
	var programs []judgetest.Program
	for _, name := range csharp.Helpers().Names() {
		programs = append(programs, judgetest.Program{Code: name})
	}
	judgetest.EachFailsAlone(t, Judge{}, programs, func(_, name string) []judge.File {
		helpers := csharp.HelperFile([]string{name})
		return []judge.File{{Name: "Program.cs", Text: strings.Replace(template, "%s;", "", 1)}, {Name: helpers.Name, Text: helpers.Text}}
	})
}
