package python

import (
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judgetest"
)

func TestEachProgramFailsAlone(t *testing.T) {
	const header = "import pulumi\n\nconfig = pulumi.Config()\n"
	programs := []judgetest.Program{
		{Code: `pulumi.export("out", config.require("word")`, Want: judge.Check},
		{Code: `pulumi.export("out", config.require(1))`, Want: judge.Check},
		{Code: `pulumi.export("out", config.require("absent"))`, Want: judge.Run},
		{Code: `pulumi.export("out", config.require_secret("word").apply(int))`, Want: judge.Run},
		{Code: `raise SystemExit(3)`, Want: judge.Run},
		{Code: `pulumi.export("out",  config.require("word"))`, Want: judge.Format},
		{Code: `pulumi.export(f"out", config.require("word"))`, Want: judge.Format},
		{Code: `pulumi.export("out", config.require("word"))`},
	}
	judgetest.EachFailsAlone(t, Judge{}, programs, func(_, code string) []judge.File {
		return []judge.File{{Name: "__main__.py", Text: header + code + "\n"}}
	})
}
