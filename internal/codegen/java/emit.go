// Package java prints a program as Java for Pulumi's Java SDK.
package java

import (
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

const (
	indent      = "    "
	width       = 120
	mainPackage = "infrastructure"
	mainClass   = "App"
)

// project is what the files of one program share.
type project struct {
	classes
	packages    []model.Package
	helpers     []string
	needsGson   bool
	diagnostics []model.Diagnostic
}

// emitter prints one file.
type emitter struct {
	*project
	imports
	// class is the one that the file declares.
	class string
	// locals holds the names in the current block, none of which Java lets an inner block hide.
	locals *naming.Scope
	bound  map[*term.Binding]code
	// plainSecrets names the Optional that holds each secret variable which may be unset.
	plainSecrets map[*term.Binding]string
	// apart holds the objects and locals that are built in classes of their own; see split.
	apart map[any]bool
	body  *program.Program
	// schema defines the tokens of the resource that is being printed.
	schema *model.Schema
	// atOnce says that it is a lookup's plain function, whose arguments have classes of their own and take no Output.
	atOnce bool
	// path is the place of the term that is being printed, and inPath says that a missing item need not fail there.
	path   model.Path
	inPath bool
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	shared := &project{classes: nameClasses(p), packages: p.Packages}
	files := []source.File{shared.mainFile(p)}
	for _, component := range p.Components {
		files = append(files, shared.componentFile(component))
	}
	if len(shared.helpers) > 0 {
		files = append(files, HelperFile(shared.helpers))
	}
	importsGson := func(file source.File) bool { return strings.Contains(file.Text, "\nimport com.google.gson.") }
	files = append(files, projectFile(p, shared.needsGson || slices.ContainsFunc(files, importsGson)), scaffold.PulumiManifest(p, "java"),
		scaffold.PulumiReadme(p, scaffold.UsedVariables(p), installCommands(p)...))
	return source.Result{Files: files, Diagnostics: shared.diagnostics}
}

func (p *project) newEmitter(class string, body *program.Program, reserved ...string) *emitter {
	e := &emitter{
		project:      p,
		imports:      newImports(p.declaredIn(class)),
		class:        class,
		body:         body,
		locals:       naming.NewScope(naming.Camel, slices.Concat(reservedLocals, reserved)...),
		bound:        map[*term.Binding]code{},
		plainSecrets: map[*term.Binding]string{},
	}
	for _, pkg := range p.packages {
		// A local would hide the first word of a qualified class name.
		first, _, _ := strings.Cut(rootPackage(pkg), ".")
		e.locals.Reserve(first)
	}
	var diagnostics []model.Diagnostic
	e.apart, diagnostics = split(body)
	p.diagnostics, p.needsGson = append(p.diagnostics, diagnostics...), p.needsGson || handlesJSON(body)
	return e
}

func (p *project) mainFile(root *program.Program) source.File {
	e, variables := p.newEmitter(mainClass, root, "config", "ctx"), scaffold.UsedVariables(root)
	for _, variable := range variables {
		e.declare(variable.Binding, "value")
	}
	e.declareStatements(root)
	var body, exports []doc
	if len(variables) > 0 {
		body = append(body, e.configuration(variables))
	}
	body = append(body, e.statements(root)...)
	for _, output := range root.Outputs {
		exports = append(exports, layout.Span(output.Path, e.export(output)))
	}
	if len(exports) > 0 {
		body = append(body, lines(exports...))
	}
	members := []doc{
		block(layout.Text("public static void main(String[] args)"), layout.Text(e.library("Pulumi"), ".run(", mainClass, "::stack);")),
		spacedBlock(layout.Text("public static void stack(", e.library("Context"), " ctx)"), body),
	}
	return e.file(spacedBlock(layout.Text("public class ", mainClass), append(members, e.records(root)...)))
}

// spacedBlock leaves an empty line between its parts.
func spacedBlock(head doc, parts []doc) doc {
	if len(parts) == 0 {
		return block(head)
	}
	return block(head, paragraphs(parts...))
}

// ctx.export("url", web.name());
func (e *emitter) export(output *program.Output) doc {
	value := e.untyped(output.Value)
	if !isOutput(output.Value) {
		value = around(e.outputOf(mayBeNull(output.Value)), value)
	}
	return layout.Concat(comment(output.Comment), statement("", around("ctx.export", layout.Concat(layout.Text(quote(output.Name), ", "), value))))
}

func (e *emitter) outputOf(nullable bool) string {
	if nullable {
		return e.library("Output") + ".ofNullable"
	}
	return e.library("Output") + ".of"
}

func (e *emitter) file(class doc) source.File {
	w := header(e.imported())
	layout.Print(w, width, class)
	w.Line()
	return w.File(fileOf(e.class))
}

func header(imported []string) *source.Writer {
	w := source.NewWriter(indent)
	w.Line("package ", mainPackage, ";")
	w.Gap()
	for _, class := range imported {
		w.Line("import ", class, ";")
	}
	w.Gap()
	return w
}

func fileOf(class string) string { return "src/main/java/" + mainPackage + "/" + class + ".java" }

// declare gives a binding its name in the current block.
func (e *emitter) declare(binding *term.Binding, hint string) string {
	name := e.locals.Declare(binding.Name, hint)
	e.bound[binding] = word(name)
	return name
}

func (e *emitter) nameOf(binding *term.Binding) string { return layout.Flat(e.bound[binding].doc) }

// enter starts a block, and returns the function that ends it.
func (e *emitter) enter() (leave func()) {
	outer := e.locals
	e.locals = outer.Inner()
	return func() { e.locals = outer }
}

func (p *project) errorf(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, format, args...))
}

func (p *project) warnf(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, format, args...))
}
