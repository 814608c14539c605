package java

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judgetest"
)

const template = `public class App {
    public static void stack(com.pulumi.Context ctx) {
        %s;
        ctx.export("out", ctx.config().require("word"));
    }
}`

func TestEachProgramFailsAlone(t *testing.T) {
	programs := []judgetest.Program{
		{Code: `ctx.config().require(1)`, Want: judge.Check},
		{Code: `new com.google.gson.Gson()`, Want: judge.Check}, // which the POM does not declare
		{Code: `ctx.config().require("absent")`, Want: judge.Run},
		{Code: `java.util.Optional.of(new java.io.File("p2.txt")).filter(java.io.File::exists).orElseThrow()`, Want: judge.Run}, // which is another program's
		{Code: `ctx.export("long", 1L)`, Want: judge.Run},
		{Code: `ctx.export("late", ctx.config().requireSecret("word").applyValue(Integer::parseInt))`, Want: judge.Run},
		{Code: `System.exit(0)`, Want: judge.Run},
		{Code: `java.util.List raw = null`, Want: judge.Format},
		{Code: `ctx.stackName()`},
	}
	judgetest.EachFailsAlone(t, Judge{}, programs, func(id, code string) []judge.File {
		return []judge.File{{Name: "App.java", Text: fmt.Sprintf(template, code)}, {Name: "pom.xml"}, {Name: id + ".txt"}}
	})
}
