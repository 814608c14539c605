package golang

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
)

// The generator calls both the resource Tier and the enum Tier TierEnum, which does not compile.
const schemaWithFault = `{
	"name": "p", "version": "1.0.0",
	"language": {"go": {"importBasePath": "example.com/p"}},
	"resources": {"p:index:Box": {}, "p:index:Tier": {}},
	"types": {"p:index:Tier": {"type": "string", "enum": [{"value": "a"}]}}
}`

const programAround = `package main

import (
	"example.com/p"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		box, err := p.NewBox(ctx, name, nil)
		%s
		return err
	})
}

const name = %q
`

func TestEachProgramFailsAlone(t *testing.T) {
	programs := []struct {
		statement string
		want      judge.Stage
		sdkFault  bool
	}{
		{`ctx.Export("out", box.ID()`, judge.Check, false},
		{`ctx.Export("out", box.Missing)`, judge.Check, false},
		{`ctx.Export("out", p.Missing(box))`, judge.Check, false},
		{`_, err = p.NewTierEnum(ctx, "tier", nil, pulumi.Parent(box))`, judge.Check, true},
		{`ctx.Export("out", box.ID().ApplyT(func(id string) byte { return id[99] }))`, judge.Run, false},
		{`ctx.Export("out",  box.ID())`, judge.Format, false},
		{`ctx.Export("out", box.ID())`, "", false},
	}
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	batch := judge.Batch{Cache: cache, Scratch: t.TempDir(), Packages: []*sdk.Package{{Name: "p", Version: "1.0.0", JSON: []byte(schemaWithFault)}}}
	for i, program := range programs {
		id := fmt.Sprint("p", i)
		batch.Programs = append(batch.Programs, judge.Program{
			ID: id, Project: id,
			Files: []judge.File{{Name: "main.go", Text: fmt.Sprintf(programAround, program.statement, id)}},
			Mocks: []judge.Mock{{Type: "p:index:Box", Name: id, ID: "id of " + id}},
		})
	}
	verdicts, err := Judge{}.Judge(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	for i, program := range programs {
		got := verdicts[i]
		if got.Failed != program.want || got.SDKFault != program.sdkFault {
			t.Errorf("%s: got %+v, want stage %q and SDK fault %t", program.statement, got, program.want, program.sdkFault)
		}
		if ran := program.want == "" || program.want == judge.Format; ran && got.Outputs["out"] != batch.Programs[i].Mocks[0].ID {
			t.Errorf("%s: exported %v", program.statement, got.Outputs)
		}
	}
}
