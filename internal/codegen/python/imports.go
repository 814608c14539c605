package python

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// The modules of a project's own.
const (
	HelpersModule     = "helpers"
	ComponentsPackage = "components"
)

// importLine is `import module as alias`, or `from module import member`.
type importLine struct {
	section               section
	module, alias, member string
}

type section uint8

const (
	standardLibrary section = iota
	installed
	own
)

type imports map[importLine]bool

// importable holds the names that are not built in, for programs and for helpers.
var importable = func() map[string]importLine {
	lines := map[string]importLine{"pulumi": {section: installed, module: "pulumi"}, HelpersModule: {section: own, module: HelpersModule}}
	for module := range strings.FieldsSeq("base64 csv glob hashlib io ipaddress json math os posixpath re string unicodedata uuid") {
		lines[module] = importLine{module: module}
	}
	for module, members := range map[string]string{
		"collections.abc": "Callable Iterable Iterator Mapping Sequence",
		"datetime":        "UTC datetime timedelta",
		"decimal":         "Context Decimal",
		"fractions":       "Fraction",
		"operator":        "attrgetter",
		"pathlib":         "Path",
		"typing":          "Any NoReturn NotRequired TypedDict TypeVar cast",
		"urllib.parse":    "quote_plus unquote_plus",
	} {
		for member := range strings.FieldsSeq(members) {
			lines[member] = importLine{module: module, member: member}
		}
	}
	return lines
}()

// use returns a name that is built in, or that the top of the file has to import.
func (p *printer) use(name string) syntax.Expr {
	p.used[name] = true
	if line, isImported := importable[name]; isImported {
		p.imports[line] = true
	}
	return syntax.Name(name)
}

func (p *printer) pulumi(member string) syntax.Expr { return p.use("pulumi").Dot(member) }

// inSDK names something in the module of a definition of the current resource, as in `azure_native.app.Job`.
func (p *printer) inSDK(definition *model.Definition, name string) syntax.Expr {
	if definition.Token == model.StackReference {
		return p.pulumi(name)
	}
	pkg := p.schema.Package
	p.imports[importLine{section: installed, module: importName(pkg), alias: p.aliases[pkg.Name]}] = true
	return syntax.Name(p.aliases[pkg.Name], modulePath(pkg, definition)).Dot(name)
}

func (p *printer) class(c class) syntax.Expr {
	if c.module != p.module {
		p.imports[importLine{section: own, module: c.module, member: c.name}] = true
	}
	return syntax.Name(c.name)
}

// file puts what the printed code turned out to need in front of it.
func (p *printer) file(name string) source.File {
	page := p.imports.page()
	if p.page.StartsWithClass() && !page.IsEmpty() {
		page.Line()
	}
	page.Append(p.page.Writer)
	return page.File(name)
}

// page starts a file with the imports, in isort's order, and a gap after them.
func (all imports) page() *syntax.Page {
	page := syntax.NewPage()
	lines := slices.SortedFunc(maps.Keys(all), func(a, b importLine) int {
		return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(min(len(a.member), 1), min(len(b.member), 1)),
			compareNames(a.module, b.module), cmp.Compare(rankOfMember(a.member), rankOfMember(b.member)), compareNames(a.member, b.member))
	})
	var members []string
	for i, line := range lines {
		if i > 0 && lines[i-1].section != line.section {
			page.Gap()
		}
		switch {
		case line.member != "":
			if members = append(members, line.member); i+1 == len(lines) || lines[i+1].module != line.module {
				page.Import(line.module, members)
				members = nil
			}
		case line.alias != "" && line.alias != line.module:
			page.Line("import ", line.module, " as ", line.alias)
		default:
			page.Line("import ", line.module)
		}
	}
	page.Gap()
	return page
}

// rankOfMember puts constants before classes, and those before functions.
func rankOfMember(name string) int {
	switch {
	case len(name) > 1 && name == strings.ToUpper(name):
		return 0
	case name == naming.UpperFirst(name):
		return 1
	}
	return 2
}

var digitRuns = regexp.MustCompile(`\d+`)

// compareNames ignores case, and takes digits as numbers.
func compareNames(a, b string) int {
	key := func(name string) string {
		return digitRuns.ReplaceAllStringFunc(strings.ToLower(name), func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a, b))
}
