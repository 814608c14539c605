// Package typescript prints a program for Pulumi's Node.js SDKs, formatted as Prettier leaves it.
package typescript

import (
	"maps"
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/model"
	"formwork/internal/naming"
)

const mainFile = "index"

// project is what all files of a program share.
type project struct {
	*exports
	packages    []model.Package
	helpers     []string
	diagnostics []model.Diagnostic
}

// printer writes one file.
type printer struct {
	*project
	program *program.Program
	file    string

	// scope is that of the block being printed.
	scope     *naming.Scope
	names     map[*term.Binding]string
	packages  map[string]string
	resources map[*term.Binding]*program.Resource
	// literals are the locals that have a literal type, compared are the bindings that stand beside `===`,
	// and read those that stand anywhere.
	literals, compared, read map[*term.Binding]bool
	// unwrapped are the secrets that are no Output while they are unset.
	unwrapped map[*term.Binding]bool
	facts     []fact
	// inCallback is true where the compiler infers a value's type, and does not check it against the place.
	inCallback bool
	// schema is that of the resource being printed.
	schema *model.Schema

	// uses holds the identifiers of the modules, and the names of the types, that the file mentions.
	uses map[string]bool
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	shared := &project{exports: newExports(p), packages: p.Packages}
	variables := scaffold.UsedVariables(p)
	files := []source.File{shared.newPrinter(p, mainFile).main(variables)}
	for _, component := range p.Components {
		files = append(files, shared.newPrinter(component.Body, shared.classes[component.Binding].file).component(component))
	}
	files = append(files, shared.helpersFile()...)
	return source.Result{
		Files: append(files,
			packageManifest(p),
			compilerSettings,
			scaffold.PulumiManifest(p, "nodejs"),
			scaffold.PulumiReadme(p, variables, "npm install"),
		),
		Diagnostics: shared.diagnostics,
	}
}

func (shared *project) newPrinter(body *program.Program, file string) *printer {
	p := &printer{
		project: shared, program: body, file: file, scope: naming.NewScope(naming.Camel, reserved...),
		names: map[*term.Binding]string{}, packages: map[string]string{}, uses: map[string]bool{},
		literals: map[*term.Binding]bool{}, resources: map[*term.Binding]*program.Resource{},
		unwrapped: map[*term.Binding]bool{},
	}
	p.read, p.compared = bindingsIn(body)
	for _, pkg := range shared.packages {
		p.packages[pkg.Name] = p.scope.Declare(pkg.Name, "sdk")
	}
	return p
}

func (p *printer) main(variables []*program.Variable) source.File {
	if slices.ContainsFunc(p.program.Resources, isAwaited) {
		return p.asyncMain(variables)
	}
	outputs := p.declareOutputs(func() { p.declareAll(variables) })
	body := slices.Concat(p.variables(variables), p.statements(), []js.Statement{js.Gap})
	for i, output := range p.program.Outputs {
		body = append(body, p.output(output, outputs[i]))
	}
	return p.write(append(p.records(), body...))
}

// asyncMain is a program that waits for a lookup, which only a function can do. That returns the outputs.
func (p *printer) asyncMain(variables []*program.Variable) source.File {
	p.declareAll(variables)
	body := slices.Concat(p.variables(variables), p.statements())
	if len(p.program.Outputs) > 0 {
		body = append(body, js.Gap, js.Return(js.TallObject(each(p.program.Outputs, func(output *program.Output) *js.Expr {
			return js.Property(output.Name, p.exported(output).At(output.Path)).Commented(output.Comment)
		})...)))
	}
	return p.write(append(p.records(), js.Main(body...)))
}

// write puts the imports before what turned out to need them.
func (p *printer) write(body []js.Statement) source.File {
	var imports []js.Statement
	whole := func(identifier, module string) {
		if p.uses[identifier] {
			imports = append(imports, js.Line("import * as ", identifier, " from ", js.Quote(module), ";"))
		}
	}
	whole("fs", "node:fs")
	whole("pulumi", "@pulumi/pulumi")
	for _, pkg := range p.project.packages {
		whole(p.packages[pkg.Name], packageName(pkg))
	}
	whole(helpersName, "./"+helpersModule)
	for _, file := range slices.Sorted(maps.Keys(p.declared)) {
		if names := slices.DeleteFunc(slices.Clone(p.declared[file]), func(name string) bool { return !p.uses[name] }); file != p.file && len(names) > 0 {
			imports = append(imports, js.Import(names, "./"+file))
		}
	}
	w := source.NewWriter(js.Indent)
	js.Write(w, slices.Concat(imports, []js.Statement{js.Gap}, body)...)
	return w.File(p.file + ".ts")
}

// use names a module or a type, and so has it imported.
func (p *printer) use(name string) string {
	p.uses[name] = true
	return name
}

func (p *printer) pulumi(members ...string) *js.Expr { return js.Name(p.use("pulumi")).Dot(members...) }

func (p *printer) errorf(path model.Path, format string, arguments ...any) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, format, arguments...))
}
