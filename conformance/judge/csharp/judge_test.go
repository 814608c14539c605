package csharp

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judgetest"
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
	programs := []judgetest.Program{
		// The real package refuses these too.
		{Code: `Input<double> ratio = Output.Create(1)`, Want: judge.Check},
		{Code: `Input<int> count = Output.Create<int?>(1)`, Want: judge.Check},
		{Code: `InputMap<Union<int, string>> map = new() { ["k"] = 1 }`, Want: judge.Check},
		{Code: `InputList<System.Collections.Immutable.ImmutableArray<int>> lists = new() { new[] { 1 } }`, Want: judge.Check},
		{Code: `outputs["long"] = 1L`, Want: judge.Run},
		{Code: `outputs["set"] = new HashSet<int>()`, Want: judge.Run},
		{Code: `new Config().Require("absent")`, Want: judge.Run},
		{Code: `System.IO.File.ReadAllText("p0.txt")`, Want: judge.Run}, // which is another program's
		{Code: `Output.JsonSerialize(Output.Create(new[] { Output.Create<object>(1) })).Apply(json => int.Parse(json[1..^1]))`, Want: judge.Run},

		{Code: `Input<int>? count = new Config().GetInt32("absent"); outputs["out"] = count ?? outputs["out"]`},
		{Code: `System.Environment.Exit(0)`, Want: judge.Run},
		{Code: `Input<string> text = Output.Create<string?>("")`, Want: judge.Format},
		{Code: `InputMap<Union<int, string>> map = new() { { "k", 1 } }`},
	}
	judgetest.EachFailsAlone(t, Judge{}, programs, func(id, code string) []judge.File {
		return []judge.File{{Name: "Program.cs", Text: fmt.Sprintf(template, code)}, {Name: id + ".txt"}}
	})
}
