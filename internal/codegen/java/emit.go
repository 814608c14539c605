// Package java prints a program as Java for Pulumi's Java SDK.
package java

import (
	"slices"
	"strings"

	"formwork/internal/codegen/naming"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const (
	indent      = "    "
	mainPackage = "infrastructure"
	mainClass   = "App"
)

type emitter struct {
	*source.Writer
	imports
	variables map[*program.Variable]string
	resources map[*program.Resource]string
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
		Writer:    source.NewWriter(indent),
		imports:   imports{},
		variables: map[*program.Variable]string{},
		resources: map[*program.Resource]string{},
		helpers:   map[string]bool{},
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
			scaffold.PulumiReadme(p, variables, "mvn compile"),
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
		e.variables[variable] = locals.Declare(variable.Name, "value")
	}
	for _, resource := range p.Resources {
		if resource.Used {
			e.resources[resource] = locals.Declare(resource.Name, resource.Schema.Name())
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
	started := false
	paragraph := func() {
		if started {
			e.Gap()
		}
		started = true
	}
	if len(variables) > 0 {
		paragraph()
		e.configuration(variables)
	}
	for _, resource := range p.Resources {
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

// var group = new ResourceGroup("group", ResourceGroupArgs.builder()….build());
func (e *emitter) resource(resource *program.Resource) {
	e.schema = resource.Schema
	e.checkClass(resource.Path)
	e.checkReservedInputs(resource.Inputs)
	e.comment(resource.Comment)
	if resource.Used {
		e.Write("var ", e.resources[resource], " = ")
	}
	class := resourceClass(e.schema)
	e.Write("new ", e.class(class), "(", quote(resource.LogicalName))
	if len(resource.Inputs.Fields) > 0 || slices.ContainsFunc(e.schema.Properties, isRequired) {
		e.Write(", ")
		e.object(e.class(class+"Args"), resource.Inputs)
	}
	e.Line(");")
}

// checkClass reports what keeps the SDK's class for the current resource from working, whatever its inputs.
func (e *emitter) checkClass(path model.Path) {
	if e.schema.Overlay {
		e.errorf(path, "SDKs write %s by hand, so Java's may lack it or take other inputs. Compare the code with the SDK's documentation.", e.schema.Type)
	}
	isIntegerEnum := func(t *model.Type) bool {
		return t.Kind == model.EnumType && underlying(e.schema, t).Kind == model.IntegerType
	}
	seen := map[string]bool{}
	for _, output := range e.schema.Outputs {
		if outputReaches(e.schema, output.Type, seen, isIntegerEnum) {
			e.errorf(path, "The Java SDK fails when it reads this resource's output %q, which has an enum of integers. Use another language for it.", output.Name)
			return
		}
	}
}

// checkReservedInputs reports the inputs that the runtime mistakes for its own outputs.
func (e *emitter) checkReservedInputs(inputs *program.Object) {
	for _, field := range inputs.Fields {
		switch name, path := field.Property.Name, field.Value.Info().Path; {
		case name != model.IDOutput.Name && name != model.URNOutput.Name:
		case field.Property.Required:
			e.errorf(path, "Pulumi's Java runtime never sends an input called %s. Use another language.", name)
		default:
			e.warnf(path, "Pulumi's Java runtime never sends an input called %s. Clear it, or use another language.", name)
		}
	}
}

func isRequired(property *model.Property) bool { return property.Required }

// ctx.export("url", web.name());
func (e *emitter) output(output *program.Output) {
	e.Write("ctx.export(", quote(output.Name), ", ")
	switch {
	case isNull(output.Value):
		e.Write(e.library("Output"), ".ofNullable(null)")
	case isDeferred(output.Value):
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
