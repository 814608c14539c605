package csharp

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

const template = `using System.Collections.Generic;
using Pulumi;

return await Deployment.RunAsync(() =>
{
    var outputs = new Dictionary<string, object?> { ["out"] = new Config().Require("word") };
    %s;
    return outputs;
});`

func TestEachProgramFailsAlone(t *testing.T) {
	programs := []struct {
		statement string
		want      judge.Stage
	}{
		// The real package refuses these too.
		{`Input<double> ratio = Output.Create(1)`, judge.Check},
		{`Input<int> count = Output.Create<int?>(1)`, judge.Check},
		{`InputMap<Union<int, string>> map = new() { ["k"] = 1 }`, judge.Check},
		{`InputList<System.Collections.Immutable.ImmutableArray<int>> lists = new() { new[] { 1 } }`, judge.Check},
		{`outputs["long"] = 1L`, judge.Run},
		{`outputs["set"] = new HashSet<int>()`, judge.Run},
		{`new Config().Require("absent")`, judge.Run},
		{`System.IO.File.ReadAllText("p0.txt")`, judge.Run}, // which is another program's
		{`Output.JsonSerialize(Output.Create(new[] { Output.Create<object>(1) })).Apply(json => int.Parse(json[1..^1]))`, judge.Run},

		{`System.Environment.Exit(0)`, judge.Run},
		{`Input<string> text = Output.Create<string?>("")`, judge.Format},
		{`InputMap<Union<int, string>> map = new() { { "k", 1 } }`, ""},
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
			Files:  []judge.File{{Name: "Program.cs", Text: fmt.Sprintf(template, program.statement)}, {Name: id + ".txt"}},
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
