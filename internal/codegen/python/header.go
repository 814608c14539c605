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

const jsonEncodeDefinition = `def json_encode(value: Any) -> str:
    """Write JSON as Terraform and Pulumi YAML do, so that the text stays the same."""
    if isinstance(value, dict):
        members = [json_encode(k) + ":" + json_encode(value[k]) for k in sorted(value)]
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(json_encode, value)) + "]"
    if isinstance(value, float):
        return format(Decimal(repr(float(value))).normalize(), "f")
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[<>&\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)`

// Reading in text mode would change the file's line ends.
const readFileDefinition = `def read_file(path: str) -> str:
    return Path(path).read_bytes().decode("utf-8")`

// file puts what the printed program turned out to need in front of it.
func (p *printer) file(packages []model.Package) source.File {
	w := source.NewWriter("")
	if p.used["as_text"] || p.used["json"] {
		w.Line("import json")
	}
	for _, module := range []string{"os", "re"} {
		if p.used[module] {
			w.Line("import ", module)
		}
	}
	p.importFrom(w, "decimal", "Decimal")
	p.importFrom(w, "operator", "attrgetter")
	if p.used["read_file"] {
		w.Line("from pathlib import Path")
	}
	p.importFrom(w, "typing", "Any", "cast")

	var imports []string
	if p.used["pulumi"] {
		imports = append(imports, "import pulumi")
	}
	for _, pkg := range packages {
		line := "import " + importName(pkg)
		if alias := p.packages[pkg.Name]; alias != importName(pkg) {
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
	var definitions []string
	if p.used["as_text"] {
		definitions = append(definitions, asTextDefinition)
	}
	if p.used["json_encode"] {
		definitions = append(definitions, jsonEncodeDefinition)
	}
	if p.used["read_file"] {
		definitions = append(definitions, readFileDefinition)
	}
	if len(definitions) > 0 {
		w.Line("\n", strings.Join(definitions, "\n\n\n"), "\n\n")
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
