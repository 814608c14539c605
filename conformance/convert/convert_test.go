package convert_test

import (
	"strings"
	"testing"

	"formwork/conformance/convert"
	"formwork/conformance/sdk"
)

func TestProgramGetsNoWorkarounds(t *testing.T) {
	const program = `name: p
runtime: yaml
configuration:
  counts: {type: list<number>, items: {type: integer}}
resources:
  first:
    type: shapes:Untyped
    properties:
      document:
        fn::singleOrNone: [marker]
`
	source, err := sdk.Load("../../internal/codegen/testdata/schemas/shapes.json", "")
	if err != nil {
		t.Fatal(err)
	}
	whole, err := source.Whole()
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range []string{"typescript", "python", "go", "csharp", "java"} {
		loader, err := sdk.NewLoader([]*sdk.Package{whole})
		if err != nil {
			t.Fatal(err)
		}
		files, err := convert.Program(program, target, loader)
		if err != nil || len(files) != 1 || !strings.Contains(files[0].Text, `"marker"`) || strings.Contains(strings.ToLower(files[0].Text), "single") ||
			target == "csharp" && !strings.Contains(files[0].Text, "int[]") {
			t.Errorf("%s: %v: %v", target, err, files)
		}
	}
}
