// Package python prints a program for Pulumi's Python SDKs, formatted as Ruff leaves it.
//
// Objects are printed as Args classes. Unlike dictionaries, every SDK has types for those, and
// their fields cannot be mistaken for the keys of a map.
package python

import (
	"maps"
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// project is what the files of a program know about each other.
type project struct {
	packages []model.Package
	// types and modules give out the names of classes and of components' files.
	types, modules *naming.Scope
	classes        map[*term.Binding]class
	records        map[*term.Record]class
	// members are the components' parameters and attributes.
	members map[*term.Binding]string
	helpers map[string]bool
}

// class is a component's or a record's. Its module is empty for the main file.
type class struct{ module, name string }

// printer prints one file.
type printer struct {
	*project
	module string
	page   *syntax.Page
	scope  *naming.Scope
	// aliases name the SDKs, by package.
	aliases map[string]string
	// bound holds what is known about each binding in sight, and declared every identifier that has been given out.
	bound    map[*term.Binding]bound
	declared map[string]bool
	// loopVariables are those of the loops around the current place.
	loopVariables []*term.Binding
	// leaked holds the types of the variables that `for` statements have left behind.
	leaked map[string]*term.Type
	// narrowed holds what a type checker knows not to be None at the current place.
	narrowed []term.Term
	// used holds the names from outside the file that it has needed so far.
	used        map[string]bool
	imports     imports
	diagnostics []model.Diagnostic
	// schema is that of the resource being printed.
	schema *model.Schema
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	shared := &project{
		packages: p.Packages,
		types:    naming.NewScope(naming.Pascal, reservedTypes...),
		modules:  naming.NewScope(naming.Snake, keywords...),
		classes:  map[*term.Binding]class{},
		records:  map[*term.Record]class{},
		members:  map[*term.Binding]string{},
		helpers:  map[string]bool{},
	}
	var result source.Result
	add := func(name string, printed *printer) {
		result.Files = append(result.Files, printed.file(name))
		result.Diagnostics = append(result.Diagnostics, printed.diagnostics...)
	}
	for _, component := range p.Components {
		name := shared.modules.Declare(component.Binding.Name, "component")
		module := ComponentsPackage + "." + name
		shared.classes[component.Binding] = class{module, shared.types.Declare(component.Binding.Name, "component")}
		add(ComponentsPackage+"/"+name+".py", shared.print(module, component.Body, func(file *printer) { file.component(component) }))
	}
	variables := scaffold.UsedVariables(p)
	add("__main__.py", shared.print("", p, func(file *printer) { file.main(p, variables) }))

	last := len(result.Files) - 1
	result.Files = slices.Concat(result.Files[last:], result.Files[:last], helperFiles(shared.helpers), []source.File{
		requirements(p.PublishedPackages()),
		scaffold.PulumiManifest(p, "python", "toolchain: pip", "virtualenv: venv"),
		scaffold.PulumiReadme(p, variables, "python3 -m venv venv", "venv/bin/pip install -r requirements.txt"),
	})
	return result
}

// print writes a file. If one of the person's names hides something that the file turns out to need, it writes it again.
func (shared *project) print(module string, body *program.Program, write func(*printer)) *printer {
	for _, record := range body.Records {
		shared.records[record] = class{module, shared.types.Declare(record.Name, "type")}
	}
	attempt := func(needed []string) *printer {
		p := &printer{
			project:  shared,
			module:   module,
			page:     syntax.NewPage(),
			scope:    naming.NewScope(naming.Snake, slices.Concat(keywords, reservedValues, needed)...),
			aliases:  map[string]string{},
			bound:    map[*term.Binding]bound{},
			declared: map[string]bool{},
			leaked:   map[string]*term.Type{},
			used:     map[string]bool{},
			imports:  imports{},
			schema:   &model.Schema{},
		}
		for _, pkg := range shared.packages {
			p.aliases[pkg.Name] = p.declare(pkg.Name, "sdk")
		}
		for _, record := range body.Records {
			p.record(record)
		}
		write(p)
		return p
	}
	first := attempt(nil)
	if needed := slices.Collect(maps.Keys(first.used)); slices.ContainsFunc(needed, func(name string) bool { return first.declared[name] }) {
		return attempt(needed)
	}
	return first
}

func (p *printer) main(body *program.Program, variables []*program.Variable) {
	for _, variable := range variables {
		p.bind(variable.Binding, "setting")
	}
	p.bindStatements(body.Statements)
	p.variables(variables)
	p.statements(body.Statements)
	for i, output := range body.Outputs {
		if i == 0 || output.Comment != "" {
			p.page.Gap()
		}
		p.commented(output.Path, output.Comment, func() {
			p.page.Do(p.pulumi("export").Call(syntax.String(output.Name).AsLabel(), p.value(output.Value)))
		})
	}
}

func (p *printer) commented(path model.Path, comment string, body func()) {
	p.page.Span(path, func() {
		p.page.Comment("#", comment)
		body()
	})
}

func (p *printer) warn(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, format, args...))
}

func (p *printer) refuse(path model.Path, message string) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, "%s", message))
}
