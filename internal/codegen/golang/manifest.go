package golang

import (
	"maps"
	"slices"

	"golang.org/x/mod/modfile"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
)

// The Pulumi runtime that the conformance tests run, and the oldest Go that it allows.
const (
	runtimeModule  = "github.com/pulumi/pulumi/sdk/v3"
	runtimeVersion = "3.246.0"
	goVersion      = "1.25.8"
)

// moduleFile pins the modules whose versions are known. `go mod tidy` finds the rest.
func moduleFile(p *program.Program, versions map[string]string) source.File {
	w := source.NewWriter("\t")
	// A bare name could be that of a standard package, such as `log`.
	w.Line("module example.com/", packageIdentifier(p.Name), "-stack")
	w.Gap()
	w.Line("go ", goVersion)
	w.Gap()
	w.Block("require (", ")", func() {
		for _, module := range slices.Sorted(maps.Keys(versions)) {
			w.Line(modfile.AutoQuote(module), " ", modfile.AutoQuote("v"+versions[module]))
		}
	})
	w.Line()
	return w.File("go.mod")
}
