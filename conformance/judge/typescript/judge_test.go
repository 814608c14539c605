package typescript

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

func TestEachProgramFailsAlone(t *testing.T) {
	const header = "import * as pulumi from \"@pulumi/pulumi\";\n\nconst config = new pulumi.Config();\n"
	programs := []struct {
		body string
		want judge.Stage
	}{
		{`export const out = config.require("word";`, judge.Check},
		{`export const out: number = config.require("word");`, judge.Check},
		{`export const out = config.require("absent");`, judge.Run},
		{`export const out = config.requireSecret("word").apply(JSON.parse);`, judge.Run},
		{`export const out = config.requireSecret("word").apply(() => new Promise(() => {}));`, judge.Run},
		{`export const out =  config.require("word");`, judge.Format},
		{"const unused = 1;\n" + `export const out = config.require("word");`, judge.Format},
		{`export const out = config.require("word");`, ""},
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
			Files:  []judge.File{{Name: "index.ts", Text: header + program.body + "\n"}},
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
			t.Errorf("%s: failed at %q, want %q: %s", program.body, got.Failed, program.want, got.Message)
		}
		if ran := program.want == "" || program.want == judge.Format; ran && got.Outputs["out"] != batch.Programs[i].ID {
			t.Errorf("%s: exported %v", program.body, got.Outputs)
		}
	}
}
