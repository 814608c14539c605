package golang

import (
	"embed"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"formwork/internal/codegen/library"
	"formwork/internal/codegen/source"
	"formwork/internal/lazy"
)

//go:embed helpers/collection.go helpers/encoding.go helpers/failure.go helpers/file.go helpers/network.go
//go:embed helpers/number.go helpers/pulumi.go helpers/text.go helpers/time.go helpers/value.go
var helperSources embed.FS

var helpers = sync.OnceValue(func() *library.Library { return library.Read(helperSources, "helpers/*.go") })

// helperImports are the packages that helpers use, by name.
var helperImports = sync.OnceValue(func() map[string]string {
	paths := map[string]string{}
	entries, _ := helperSources.ReadDir("helpers") // they are part of the program
	for _, entry := range entries {
		text, _ := helperSources.ReadFile("helpers/" + entry.Name())
		for _, found := range importLine().FindAllSubmatch(text, -1) {
			paths[path.Base(string(found[1]))] = string(found[1])
		}
	}
	return paths
})

var (
	importLine = lazy.Regexp(`(?m)^\t"([\w./]+)"$`)
	// qualified finds a package's member outside a comment.
	qualified = lazy.Regexp(`//.*|\b([a-z][a-z0-9]*)\.[A-Z]`)
)

// need adds a helper to the project and returns its name.
func (p *project) need(helper string) string {
	p.helpers[helper], p.borrowed[helper] = true, true
	return helper
}

// standard imports a package of Go's own, and returns its name.
func (p *printer) standard(importPath string) string {
	name := p.imports.use(importPath)
	p.borrowed[name] = true
	return name
}

func (p *project) helperFile() source.File {
	body, needed := strings.Join(helpers().Pick(slices.Collect(maps.Keys(p.helpers))), "\n\n"), &imports{used: map[string]bool{}}
	for _, found := range qualified().FindAllStringSubmatch(body, -1) {
		if importPath, isPackage := helperImports()[found[1]]; isPackage {
			needed.use(importPath)
		}
	}
	w := source.NewWriter("\t")
	needed.printHeader(w)
	w.Line(body)
	return w.File("helpers.go")
}
