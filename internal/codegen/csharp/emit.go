// Package csharp prints a program as C# for Pulumi's .NET SDK.
package csharp

import (
	"maps"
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
	indent = "    "
	width  = 120
)

// The namespaces that programs import when they need them.
const (
	systemNamespace        = "System"
	genericNamespace       = "System.Collections.Generic"
	immutableNamespace     = "System.Collections.Immutable"
	ioNamespace            = "System.IO"
	linqNamespace          = "System.Linq"
	jsonNamespace          = "System.Text.Json"
	serializationNamespace = "System.Text.Json.Serialization"
	tasksNamespace         = "System.Threading.Tasks"
	regexNamespace         = "System.Text.RegularExpressions"
)

// project is what the files of a program share.
type project struct {
	// aliases holds, by a package's namespace, the short name that the program knows it by.
	aliases    map[string]string
	typeNames  *naming.Scope
	subclasses []subclass
	// helpers are the members of our own class that the files call.
	helpers []string
	// classes name the records and the components, and members their properties.
	classes, members map[any]string
	diagnostics      []model.Diagnostic
}

// emitter prints one file.
type emitter struct {
	*project
	usings map[string]bool
	// packages are the namespaces whose aliases the file needs.
	packages map[string]bool
	locals   *naming.Scope
	// bound holds the code that reads each binding.
	bound   map[*term.Binding]code
	wasRead map[*term.Binding]bool
	// schema defines the tokens of the resource that is being printed.
	schema *model.Schema
	// takesNoOutputs is true for a lookup that is called at once, whose classes of arguments are others.
	takesNoOutputs bool
	// inSecretField is true where the SDK's property reads what it is given, to mark it as a secret.
	inSecretField bool
	// absent holds the secrets that are null, and no output, where they are unset.
	absent map[*term.Binding]bool
	// tested holds the code of the values that the compiler knows not to be null here.
	tested []string
	// holes counts the interpolations around the current place, in which code must keep to one line.
	holes int
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	shared := &project{aliases: map[string]string{}, typeNames: naming.NewScope(pascal, importedNames...), classes: map[any]string{}, members: map[any]string{}}
	shared.nameClasses(p)
	variables := scaffold.UsedVariables(p)
	files := []source.File{shared.newFile().main(p, variables)}
	for _, component := range p.Components {
		files = append(files, shared.newFile().component(component))
	}
	if len(shared.helpers) > 0 {
		files = append(files, HelperFile(shared.helpers))
	}
	return source.Result{
		Files:       append(files, projectFile(p), scaffold.PulumiManifest(p, "dotnet"), scaffold.PulumiReadme(p, variables, "dotnet restore")),
		Diagnostics: shared.diagnostics,
	}
}

func (p *project) newFile() *emitter {
	return &emitter{
		project: p, usings: map[string]bool{}, packages: map[string]bool{},
		locals: naming.NewScope(naming.Camel, reservedLocals...), bound: map[*term.Binding]code{}, wasRead: map[*term.Binding]bool{},
	}
}

func (e *emitter) main(p *program.Program, variables []*program.Variable) source.File {
	for _, variable := range variables {
		e.declare(variable.Binding, "value")
	}
	e.absent = absentSecrets(p)
	e.declareStatements(p.Statements)
	body := paragraphs(e.configuration(variables), e.statements(p.Statements), e.outputs(p.Outputs))
	parameters := "()"
	if slices.ContainsFunc(p.Resources, (*program.Resource).IsCalledAtOnce) {
		parameters = "async ()"
	}
	run := layout.Concat(braces(layout.Text("return await Deployment.RunAsync(", parameters, " =>"), body), layout.Text(");"))
	return e.file("Program.cs", run, e.records(p.Records), e.declareSubclasses())
}

// declare gives a binding an identifier in the current scope.
func (e *emitter) declare(binding *term.Binding, hint string) string {
	name := e.locals.Declare(binding.Name, hint)
	e.bound[binding] = text(name)
	return name
}

// inBlock runs body with a scope of its own.
func (e *emitter) inBlock(body func()) {
	outer := e.locals
	e.locals = outer.Inner()
	body()
	e.locals = outer
}

func (e *emitter) name(binding *term.Binding) string { return e.bound[binding].flat() }

// paragraphs returns the lines of a block, with an empty one between the parts that are not nil.
func paragraphs(parts ...layout.Doc) []layout.Doc {
	var lines []layout.Doc
	for _, part := range parts {
		if part != nil && lines != nil {
			lines = append(lines, nil)
		}
		if part != nil {
			lines = append(lines, part)
		}
	}
	return lines
}

// stacked puts each of lines on its own, and is nil for none.
func stacked(lines []layout.Doc) layout.Doc {
	if len(lines) == 0 {
		return nil
	}
	return layout.Join(layout.HardLine, lines)
}

// return new Dictionary<string, object?> { ["url"] = … };
func (e *emitter) outputs(outputs []*program.Output) layout.Doc {
	if len(outputs) == 0 {
		return nil
	}
	e.use(genericNamespace)
	rows := make([]layout.Doc, len(outputs))
	for i, output := range outputs {
		row := line("["+quote(output.Name)+"] = ", e.value(output.Value, asOutput), ",")
		rows[i] = layout.Span(output.Path, layout.Concat(layout.Comment("//", output.Comment), row))
	}
	return line("return ", initializer("new Dictionary<string, object?>", rows), ";")
}

// file puts the usings that the declarations turned out to need before them.
func (e *emitter) file(name string, declarations ...layout.Doc) source.File {
	w := source.NewWriter(indent)
	byAlias := func(a, b string) int { return strings.Compare(e.aliases[a], e.aliases[b]) }
	var aliases []string
	for _, namespace := range slices.SortedFunc(maps.Keys(e.packages), byAlias) {
		root := externAlias(namespace)
		if root != "" {
			w.Line("extern alias ", root, ";")
			root += "::"
		}
		aliases = append(aliases, e.aliases[namespace]+" = "+root+namespace)
	}
	w.Gap()
	for _, namespace := range slices.Concat(slices.Sorted(maps.Keys(e.usings)), []string{"Pulumi"}, aliases) {
		w.Line("using ", namespace, ";")
	}
	w.Gap()
	layout.Print(w, width, stacked(paragraphs(declarations...)))
	w.Line()
	return w.File(name)
}

func (e *emitter) use(namespaces ...string) {
	for _, namespace := range namespaces {
		e.usings[namespace] = true
	}
}

// qualified spells a name within a schema's package, through the package's alias.
func (e *emitter) qualified(schema *model.Schema, name string) string {
	if schema.Token == model.StackReference {
		return name
	}
	namespace := packageNamespace(schema.Package)
	if e.aliases[namespace] == "" {
		e.aliases[namespace] = e.typeNames.Declare(unqualified(namespace), "Sdk")
	}
	e.packages[namespace] = true
	return e.aliases[namespace] + "." + name
}

func (p *project) errorf(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, format, args...))
}

func (p *project) warnf(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, format, args...))
}
