package typescript

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"formwork/internal/codegen/library"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/typescript/js"
)

// A program has its helpers under one name, so that they take none of a person's own.
const (
	helpersName   = "tf"
	helpersModule = "helpers"
)

//go:embed helpers/*.ts
var helperSources embed.FS

var helpers = sync.OnceValue(func() *library.Library { return library.Read(helperSources, "helpers/*.ts") })

// helperFor returns the helper whose name is the function's, but for its capitals.
func helperFor(function string) string {
	names := helpers().Names()
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, function) }); i >= 0 {
		return names[i]
	}
	panic("there is no helper for " + function)
}

func (p *printer) helper(name string) *js.Expr {
	p.helpers = append(p.helpers, name)
	return js.Name(p.use(helpersName)).Dot(name)
}

func (shared *project) helpersFile() []source.File {
	if len(shared.helpers) == 0 {
		return nil
	}
	return []source.File{helpersWith(shared.helpers)}
}

// AllHelpers returns the file of a program that uses every helper, for the compiler and the formatter to check.
func AllHelpers() source.File { return helpersWith(helpers().Names()) }

func helpersWith(wanted []string) source.File {
	w := source.NewWriter(js.Indent)
	w.Line("// These give the same values as Terraform, and fail where it fails.")
	w.Gap()
	for _, text := range helpers().Pick(wanted) {
		if !strings.HasPrefix(text, "import ") {
			w.Gap()
		}
		w.Line(text)
	}
	return w.File(helpersModule + ".ts")
}
