package typescript

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/model"
)

// const config = new pulumi.Config();
// const replicas = config.getNumber("replicas") ?? 2;
func (p *printer) variables(variables []*program.Variable) {
	if scaffold.ReadsConfig(variables) {
		p.page.Line("const config = new ", p.pulumi("Config"), "();")
	}
	for _, variable := range variables {
		p.page.Span(variable.Path, func() {
			p.comment(variable.Description)
			p.variable(variable)
		})
	}
}

var builtIns = map[string]string{
	model.StackName: "getStack", model.ProjectName: "getProject", model.OrganizationName: "getOrganization", model.RootDirectory: "runtime.getRootDirectory",
}

func (p *printer) read(variable *program.Variable) layout.Code {
	switch variable.BuiltIn {
	case "":
		return layout.Call("config."+configMethod(variable), layout.Plain(quote(variable.Name)))
	case model.WorkingDirectory:
		return layout.Call("process.cwd")
	}
	return layout.Call(p.pulumi(builtIns[variable.BuiltIn]))
}

func (p *printer) variable(variable *program.Variable) {
	read := p.read(variable)
	label := "const " + p.names.variables[variable] + " = "
	if variable.Default == nil {
		read.Label, read.Hang = label, true
		p.page.Print(read, ";")
		return
	}
	fallback := p.value(variable.Default)
	fallback.Hang = false
	if variable.Secret {
		fallback = call(p.pulumi("secret")+"<"+variableType(variable.Type)+">", fallback)
		fallback.Hang = false
	}
	// A list opens on the first line. Anything else moves down until it fits.
	opening := read.Flat() + " ?? "
	if !variable.Secret && len(fallback.Items) > 0 || p.page.Fits(label+opening+fallback.Flat()+";") {
		fallback.Label = label + opening
		p.page.Print(fallback, ";")
		return
	}
	p.page.Line(strings.TrimSpace(label))
	p.page.Indented(func() {
		if p.page.Fits(opening + fallback.Flat() + ";") {
			fallback.Label = opening
		} else {
			p.page.Print(read, " ??")
		}
		p.page.Print(fallback, ";")
	})
}
