package typescript

import (
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judgetest"
)

func TestEachProgramFailsAlone(t *testing.T) {
	const header = "import * as pulumi from \"@pulumi/pulumi\";\n\nconst config = new pulumi.Config();\n"
	programs := []judgetest.Program{
		{Code: `export const out = config.require("word";`, Want: judge.Check},
		{Code: `export const out: number = config.require("word");`, Want: judge.Check},
		{Code: `export const out = config.require("absent");`, Want: judge.Run},
		{Code: `export const out = config.requireSecret("word").apply(JSON.parse);`, Want: judge.Run},
		{Code: `export const out = config.requireSecret("word").apply(() => new Promise(() => {}));`, Want: judge.Run},
		{Code: `export const out =  config.require("word");`, Want: judge.Format},
		{Code: "const unused = 1;\n" + `export const out = config.require("word");`, Want: judge.Format},
		{Code: `export const out = config.require("word");`},
	}
	judgetest.EachFailsAlone(t, Judge{}, programs, func(_, code string) []judge.File {
		return []judge.File{{Name: "index.ts", Text: header + code + "\n"}}
	})
}
