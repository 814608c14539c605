// Package python prints a program for Pulumi's Python SDKs, formatted as Ruff and Black leave it.
//
// Objects are printed as Args classes. Unlike dictionaries, every SDK has types for those, and
// their fields cannot be mistaken for the keys of a map.
package python

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

type printer struct {
	page     syntax.Page
	program  *program.Program
	scope    *naming.Scope
	names    map[*term.Binding]string
	packages map[string]string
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
		page:     syntax.NewPage(),
		program:  p,
		scope:    naming.NewScope(naming.Snake, slices.Concat(keywords, boilerplate)...),
		names:    map[*term.Binding]string{},
		packages: map[string]string{},
		used:     map[string]bool{},
		schema:   &model.Schema{},
	}
	printer.declareNames(variables)
	printer.variables(variables)
	for _, statement := range p.Statements {
		printer.resource(statement.(*program.Resource))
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
func (p *printer) use(name string) syntax.Expr {
	p.used[name] = true
	return syntax.Name(name)
}

func (p *printer) pulumi(member string) syntax.Expr { return p.use("pulumi").Dot(member) }

func (p *printer) warn(path model.Path, format string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, format, args...))
}

func (p *printer) refuse(path model.Path, message string) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, "%s", message))
}

// declared names something in the module of a definition of the current resource, as in `azure_native.app.Job`.
func (p *printer) declared(definition *model.Definition, name string) syntax.Expr {
	if definition.Token == model.StackReference {
		return p.pulumi(name)
	}
	return syntax.Name(p.packages[p.schema.Package.Name], modulePath(p.schema.Package, definition)).Dot(name)
}

// pulumi.export("url", …)
func (p *printer) outputs(outputs []*program.Output) {
	if len(outputs) > 0 {
		p.page.Gap()
	}
	for _, output := range outputs {
		p.page.Do(p.pulumi("export").Call(syntax.String(output.Name), p.value(output.Value)).At(output.Path))
	}
}

// config = pulumi.Config()
// replicas = config.get_int("replicas", 2)
func (p *printer) variables(variables []*program.Variable) {
	if scaffold.ReadsConfig(variables) {
		p.page.Assign("config", nil, p.pulumi("Config").Call())
	}
	for _, variable := range variables {
		p.page.Span(variable.Path, func() {
			p.page.Comment("#", variable.Description)
			p.page.Assign(p.names[variable.Binding], annotation(variable), p.setting(variable))
		})
	}
}

var builtIns = map[string]string{
	model.StackName: "get_stack", model.ProjectName: "get_project", model.OrganizationName: "get_organization", model.RootDirectory: "get_root_directory",
}

func (p *printer) setting(variable *program.Variable) syntax.Expr {
	switch variable.BuiltIn {
	case "":
		arguments := []syntax.Expr{syntax.String(variable.Name)}
		if variable.Default != nil {
			arguments = append(arguments, p.value(variable.Default))
		}
		return syntax.Name("config").Dot(configMethod(variable)).Call(arguments...)
	case model.WorkingDirectory:
		return p.use("os").Dot("getcwd").Call()
	}
	return p.pulumi(builtIns[variable.BuiltIn]).Call()
}

// annotation gives a list its type, which reading it from the configuration leaves open.
func annotation(variable *program.Variable) syntax.Expr {
	if variable.Type.Kind != model.ListType {
		return nil
	}
	list := syntax.Name("list").Index(syntax.Name(primitiveNames[variable.Type.Element.Kind]))
	if variable.Secret {
		list = syntax.Name("pulumi.Output").Index(list)
	}
	if variable.Optional {
		list = syntax.Binary(list, "|", syntax.None)
	}
	return list
}
