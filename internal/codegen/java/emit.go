// Package java prints a program as Java for Pulumi's Java SDK.
package java

import (
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

const (
	indent      = "    "
	mainPackage = "infrastructure"
	mainClass   = "App"
)

type emitter struct {
	*source.Writer
	imports
	names map[*term.Binding]string
	// outer and inner are the parameters of lambdas, which may not share a local's name.
	outer, inner string
	// apart holds the objects that are built in classes of their own; see split.
	apart   map[*program.Object]bool
	helpers map[string]bool
	// schema defines the tokens of the resource that is being printed.
	schema      *model.Schema
	diagnostics []model.Diagnostic
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	e := &emitter{
		Writer:  source.NewWriter(indent),
		imports: imports{},
		names:   map[*term.Binding]string{},
		helpers: map[string]bool{},
	}
	variables := scaffold.UsedVariables(p)
	e.declare(variables, p)
	e.apart, e.diagnostics = split(variables, p)
	e.Block("public class "+mainClass+" {", "}", func() {
		e.method("public static void main(String[] args)", func() {
			e.Line(e.library("Pulumi"), ".run(", mainClass, "::stack);")
		})
		e.Gap()
		e.method("public static void stack("+e.library("Context")+" ctx)", func() { e.statements(variables, p) })
		e.helperMethods()
	})
	e.Line()
	return source.Result{
		Files: []source.File{
			e.withHeader().File("src/main/java/" + mainPackage + "/" + mainClass + ".java"),
			projectFile(p),
			scaffold.PulumiManifest(p, "java"),
			scaffold.PulumiReadme(p, variables, installCommands(p)...),
		},
		Diagnostics: e.diagnostics,
	}
}

func (e *emitter) declare(variables []*program.Variable, p *program.Program) {
	locals := naming.NewScope(naming.Camel, reservedLocals...)
	for _, pkg := range p.Packages {
		// A local would hide the first word of a qualified class name.
		first, _, _ := strings.Cut(rootPackage(pkg), ".")
		locals.Reserve(first)
	}
	for _, variable := range variables {
		e.names[variable.Binding] = locals.Declare(variable.Name, "value")
	}
	for _, resource := range p.Resources {
		if resource.Used {
			e.names[resource.Binding] = locals.Declare(resource.Name, resource.Schema.Name())
		}
	}
	e.outer, e.inner = locals.Declare("value", ""), locals.Declare("it", "")
}

func (e *emitter) method(signature string, body func()) {
	e.Block(signature+" {", "}", body)
	e.Line()
}

// statements prints the variables, each resource and the outputs as paragraphs.
func (e *emitter) statements(variables []*program.Variable, p *program.Program) {
	paragraph := e.Paragraphs()
	if len(variables) > 0 {
		paragraph()
		e.configuration(variables)
	}
	for _, statement := range p.Statements {
		resource := statement.(*program.Resource)
		paragraph()
		e.Span(resource.Path, func() { e.resource(resource) })
	}
	if len(p.Outputs) > 0 {
		paragraph()
	}
	for _, output := range p.Outputs {
		e.Span(output.Path, func() { e.output(output) })
	}
}

// ctx.export("url", web.name());
func (e *emitter) output(output *program.Output) {
	e.Write("ctx.export(", quote(output.Name), ", ")
	switch {
	case isNull(output.Value):
		e.Write(e.library("Output"), ".ofNullable(null)")
	case isOutput(output.Value):
		e.untyped(output.Value)
	default:
		e.call(e.library("Output")+".of", func() { e.untyped(output.Value) })
	}
	e.Line(");")
}

func (e *emitter) withHeader() *source.Writer {
	file := source.NewWriter(indent)
	file.Line("package ", mainPackage, ";")
	file.Gap()
	for _, class := range e.imported() {
		file.Line("import ", class, ";")
	}
	file.Gap()
	file.Append(e.Writer)
	return file
}

func (e *emitter) comment(text string) { e.Comment("//", withoutUnicodeEscapes(text)) }

func (e *emitter) call(function string, argument func()) {
	e.Write(function, "(")
	argument()
	e.Write(")")
}

func (e *emitter) errorf(path model.Path, format string, args ...any) {
	e.diagnostics = append(e.diagnostics, model.Errorf(path, format, args...))
}

func (e *emitter) warnf(path model.Path, format string, args ...any) {
	e.diagnostics = append(e.diagnostics, model.Warningf(path, format, args...))
}
