// Package python prints a program for Pulumi's Python SDKs, formatted as Ruff and Black leave it.
//
// Objects are printed as Args classes. Unlike dictionaries, every SDK has types for those, and
// their fields cannot be mistaken for the keys of a map.
package python

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const (
	indent    = "    "
	lineWidth = 88
)

type printer struct {
	page  layout.Page
	names *names
	// used holds the names from outside the program that it has needed so far.
	used        map[string]bool
	diagnostics []model.Diagnostic
	// schema is that of the resource being printed.
	schema *model.Schema
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	variables := scaffold.UsedVariables(p)
	printer := &printer{
		page:   layout.Page{Writer: source.NewWriter(indent), Width: lineWidth},
		names:  newNames(p, variables),
		used:   map[string]bool{},
		schema: &model.Schema{},
	}
	printer.variables(variables)
	for _, resource := range p.Resources {
		printer.resource(resource)
	}
	printer.outputs(p.Outputs)

	return source.Result{
		Files: []source.File{
			printer.file(p.Packages),
			requirements(p.PublishedPackages()),
			scaffold.PulumiManifest(p, "python", "toolchain: pip", "virtualenv: venv"),
			scaffold.PulumiReadme(p, variables, "python3 -m venv venv", "venv/bin/pip install -r requirements.txt"),
		},
		Diagnostics: printer.diagnostics,
	}
}

// use returns a name that the top of the file has to import or define.
func (p *printer) use(name string) string {
	p.used[name] = true
	return name
}

func (p *printer) pulumi(member string) string { return p.use("pulumi") + "." + member }

func (p *printer) warn(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, format, args...))
}

func (p *printer) refuse(path model.Path, message string) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, "%s", message))
}

// statement prints code. Where the start of an assigned value is too long for its line, the value
// goes in parentheses, if that makes all of it fit.
func (p *printer) statement(code layout.Code) {
	if code.Label != "" && !p.page.Fits(code.Label+code.Head) {
		value := code
		value.Label = ""
		trial := layout.Page{Writer: source.NewWriter(indent), Width: lineWidth}
		trial.Block(code.Label+"(", ")", func() { trial.Print(value, "") })
		trial.Line()
		if !trial.Overflows() {
			p.page.Append(trial.Writer)
			return
		}
	}
	p.page.Print(code, "")
}

// module qualifies a class in the package of the current resource, as in `azure_native.app.`.
func (p *printer) module(definition *model.Definition) string {
	if definition.Token == model.StackReference {
		return p.pulumi("")
	}
	return p.names.packages[p.schema.Package.Name] + modulePath(p.schema.Package, definition) + "."
}

// pulumi.export("url", …)
func (p *printer) outputs(outputs []*program.Output) {
	if len(outputs) > 0 {
		p.page.Gap()
	}
	for _, output := range outputs {
		code := layout.Call(p.pulumi("export"), layout.Plain(quote(output.Name)), p.value(output.Value))
		code.Path = output.Path
		p.page.Print(code, "")
	}
}

// config = pulumi.Config()
// replicas = config.get_int("replicas", 2)
func (p *printer) variables(variables []*program.Variable) {
	if scaffold.ReadsConfig(variables) {
		p.page.Line("config = ", p.pulumi("Config"), "()")
	}
	for _, variable := range variables {
		code := p.read(variable)
		if variable.Default != nil {
			code.Items = append(code.Items, p.value(variable.Default))
		}
		code.Label = p.names.variables[variable] + annotation(variable) + " = "
		p.page.Span(variable.Path, func() {
			p.page.Comment("#", variable.Description)
			p.statement(code)
		})
	}
}

var builtIns = map[string]string{
	model.StackName: "get_stack", model.ProjectName: "get_project", model.OrganizationName: "get_organization", model.RootDirectory: "get_root_directory",
}

func (p *printer) read(variable *program.Variable) layout.Code {
	switch variable.BuiltIn {
	case "":
		return layout.Call("config."+configMethod(variable), layout.Plain(quote(variable.Name)))
	case model.WorkingDirectory:
		return layout.Call(p.use("os") + ".getcwd")
	}
	return layout.Call(p.pulumi(builtIns[variable.BuiltIn]))
}

// annotation gives a list its type, which reading it from the configuration leaves open.
func annotation(variable *program.Variable) string {
	if variable.Type.Kind != model.ListType {
		return ""
	}
	list := "list[" + primitiveNames[variable.Type.Element.Kind] + "]"
	if variable.Secret {
		list = "pulumi.Output[" + list + "]"
	}
	if variable.Optional {
		list += " | None"
	}
	return ": " + list
}
