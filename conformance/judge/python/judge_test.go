package python

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

func TestEachProgramFailsAlone(t *testing.T) {
	const header = "import pulumi\n\nconfig = pulumi.Config()\n"
	programs := []struct {
		body string
		want judge.Stage
	}{
		{`pulumi.export("out", config.require("word")`, judge.Check},
		{`pulumi.export("out", config.require(1))`, judge.Check},
		{`pulumi.export("out", config.require("absent"))`, judge.Run},
		{`pulumi.export("out", config.require_secret("word").apply(int))`, judge.Run},
		{`raise SystemExit(3)`, judge.Run},
		{`pulumi.export("out",  config.require("word"))`, judge.Format},
		{`pulumi.export(f"out", config.require("word"))`, judge.Format},
		{`pulumi.export("out", config.require("word"))`, ""},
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
			Files:  []judge.File{{Name: "__main__.py", Text: header + program.body + "\n"}},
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
