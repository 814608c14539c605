package golang

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

const (
	pulumiImport = runtimeModule + "/go/pulumi"
	configImport = pulumiImport + "/config"
)

// imports remembers the packages that a file uses.
type imports struct {
	packages map[string]namedPackage
	used     map[string]bool
}

type namedPackage struct {
	sdkPackage
	identifier string
}

// calledPackages are those of Go's own that a program's files may import.
var calledPackages = []string{"cmp", "errors", "fmt", "math", "md5", "os", "path", "regexp", "sha1", "sha256", "sha512", "slices", "strconv", "strings", "url"}

// namePackages names every SDK package that a program could need, by its import path.
func namePackages(resources []*program.Resource) map[string]namedPackage {
	packages := map[string]namedPackage{}
	scope := naming.NewScope(packageIdentifier, slices.Concat(reservedWords(), constructorWords, calledPackages, helpers().Names())...)
	declare := func(provider *model.Package, module string) {
		found := locate(provider, module)
		if provider.Local != nil {
			found.version = "" // `pulumi install` links the module that it generates
		}
		if _, declared := packages[found.importPath]; !declared && found.importPath != pulumiImport {
			packages[found.importPath] = namedPackage{found, scope.Declare(found.alias, provider.Name)}
		}
	}
	for _, resource := range resources {
		declare(&resource.Schema.Package, resource.Schema.Module)
	}
	for _, resource := range resources {
		modules := map[string]bool{}
		for _, definition := range resource.Schema.Definitions {
			modules[definition.Module] = true
		}
		for _, module := range slices.Sorted(maps.Keys(modules)) {
			declare(&resource.Schema.Package, module)
		}
	}
	return packages
}

// use imports a package and returns what the program calls it.
func (i *imports) use(importPath string) string {
	i.used[importPath] = true
	return cmp.Or(i.packages[importPath].identifier, path.Base(importPath))
}

// requirements returns the version of each module in use, where that is known.
func (i *imports) requirements() map[string]string {
	versions := map[string]string{}
	for importPath := range i.used {
		if found := i.packages[importPath]; found.version != "" {
			versions[found.modulePath] = found.version
		}
	}
	return versions
}

func (i *imports) printHeader(w *source.Writer) {
	w.Line("package main")
	w.Gap()
	if len(i.used) == 0 {
		return
	}
	var standard, others []string
	for _, importPath := range slices.Sorted(maps.Keys(i.used)) {
		line := strconv.Quote(importPath)
		named, isSDK := i.packages[importPath]
		if isSDK && (named.identifier != named.name || named.name != path.Base(importPath)) {
			line = named.identifier + " " + line
		}
		if strings.Contains(importPath, ".") {
			others = append(others, line)
		} else {
			standard = append(standard, line)
		}
	}
	if len(standard) > 0 && len(others) > 0 {
		standard = append(standard, "")
	}
	w.Block("import (", ")", func() {
		for _, line := range slices.Concat(standard, others) {
			w.Line(line)
		}
	})
	w.Line()
	w.Gap()
}
