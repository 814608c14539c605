package python

import (
	"embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"formwork/internal/codegen/library"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/source"
)

//go:embed helpers/*.py
var helperSources embed.FS

// Helpers are what generated programs may call.
var Helpers = sync.OnceValue(func() *library.Library { return library.Read(helperSources, "helpers/*.py") })

func (p *printer) helper(name string) syntax.Expr {
	p.helpers[name] = true
	return p.use(HelpersModule).Dot(name)
}

func helperFiles(wanted map[string]bool) []source.File {
	if len(wanted) == 0 {
		return nil
	}
	return []source.File{HelperFile(slices.Collect(maps.Keys(wanted)))}
}

// word skips comments, strings and what follows a dot.
var word = regexp.MustCompile(`#.*|"(?:[^"\\\n]|\\.)*"|\.?\w+`)

// HelperFile returns the module that holds the wanted helpers, and what those need.
func HelperFile(wanted []string) source.File {
	texts, needed := Helpers().Pick(wanted), imports{}
	for _, name := range word.FindAllString(strings.Join(texts, "\n"), -1) {
		if line, isImported := importable[name]; isImported {
			needed[line] = true
		}
	}
	isFunction := func(text string) bool { return strings.HasPrefix(text, "def ") }
	page := syntax.NewPage()
	page.Line(`"""Functions that give exactly what Terraform's do, where Python's own differ."""`)
	page.Gap()
	page.Append(needed.page().Writer)
	for i, text := range texts {
		page.Gap()
		if isFunction(text) || i > 0 && isFunction(texts[i-1]) {
			page.Line()
		}
		page.Line(text)
	}
	return page.File(HelpersModule + ".py")
}
