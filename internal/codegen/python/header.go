package python

import (
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const asTextDefinition = `def as_text(value: object) -> str:
    """Spell a value as Pulumi does: true rather than True, and 5 rather than 5.0."""
    return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")`

// file puts what the printed program turned out to need in front of it.
func (p *printer) file(packages []model.Package) source.File {
	w := source.NewWriter(indent)
	if p.used["as_text"] {
		w.Line("import json")
	}
	p.importFrom(w, "operator", "attrgetter")
	p.importFrom(w, "typing", "Any", "cast")

	var imports []string
	if p.used["pulumi"] {
		imports = append(imports, "import pulumi")
	}
	for _, pkg := range packages {
		line := "import " + importName(pkg)
		if alias := p.names.packages[pkg.Name]; alias != importName(pkg) {
			line += " as " + alias
		}
		imports = append(imports, line)
	}
	slices.Sort(imports)
	w.Gap()
	for _, line := range imports {
		w.Line(line)
	}

	w.Gap()
	if p.used["as_text"] {
		w.Line("\n", asTextDefinition, "\n\n")
	}
	w.Append(p.page.Writer)
	return w.File("__main__.py")
}

func (p *printer) importFrom(w *source.Writer, module string, members ...string) {
	members = slices.DeleteFunc(members, func(member string) bool { return !p.used[member] })
	if len(members) > 0 {
		w.Line("from ", module, " import ", strings.Join(members, ", "))
	}
}
