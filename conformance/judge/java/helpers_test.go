package java

import (
	"fmt"
	"strings"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judgetest"
	"formwork/internal/codegen/java"
)

// One run of javac takes them all, each in a class of its own.
func TestEachHelperCompilesAloneWithoutWarnings(t *testing.T) {
	files := []judge.File{{Name: "App.java", Text: fmt.Sprintf(template, "ctx.stackName()")}}
	for _, name := range java.Helpers().Names() {
		class := "Only_" + name
		files = append(files, judge.File{Name: class + ".java", Text: strings.ReplaceAll(java.HelperFile([]string{name}).Text, " Fn", " "+class)})
	}
	judgetest.EachFailsAlone(t, Judge{}, []judgetest.Program{{Code: "the helpers"}}, func(string, string) []judge.File { return files })
}
