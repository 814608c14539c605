package java

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

const template = `public class App {
    public static void stack(com.pulumi.Context ctx) {
        %s;
        ctx.export("out", ctx.config().require("word"));
    }
}`

func TestEachProgramFailsAlone(t *testing.T) {
	programs := []struct {
		statement string
		want      judge.Stage
	}{
		{`ctx.config().require(1)`, judge.Check},
		{`new com.google.gson.Gson()`, judge.Check}, // which the POM does not declare
		{`ctx.config().require("absent")`, judge.Run},
		{`java.util.Optional.of(new java.io.File("p2.txt")).filter(java.io.File::exists).orElseThrow()`, judge.Run}, // which is another program's
		{`ctx.export("long", 1L)`, judge.Run},
		{`ctx.export("late", ctx.config().requireSecret("word").applyValue(Integer::parseInt))`, judge.Run},
		{`System.exit(0)`, judge.Run},
		{`java.util.List raw = null`, judge.Format},
		{`ctx.stackName()`, ""},
	}
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	batch := judge.Batch{Cache: cache, Scratch: t.TempDir()}
	for i, program := range programs {
		id := fmt.Sprint("p", i)
		batch.Programs = append(batch.Programs, judge.Program{
			ID: id, Project: id,
			Files:  []judge.File{{Name: "App.java", Text: fmt.Sprintf(template, program.statement)}, {Name: "pom.xml"}, {Name: id + ".txt"}},
			Config: []judge.Setting{{Name: "word", Text: id}},
		})
	}
	verdicts, err := Judge{}.Judge(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	for i, program := range programs {
		got := verdicts[i]
		if got.Failed != program.want {
			t.Errorf("%s: failed at %q, want %q: %s", program.statement, got.Failed, program.want, got.Message)
		}
		if ran := program.want == "" || program.want == judge.Format; ran && got.Outputs["out"] != batch.Programs[i].ID {
			t.Errorf("%s: exported %v", program.statement, got.Outputs)
		}
	}
}
