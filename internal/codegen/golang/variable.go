package golang

import (
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (p *printer) variable(variable *program.Variable) {
	p.comment(variable.Description)
	name := p.variables[variable]
	reader := p.imports.use(configImport) + "."
	secret := ""
	if variable.Secret {
		secret = "Secret"
	}
	if variable.Type.Kind == model.ListType {
		p.listVariable(variable, reader)
		return
	}
	function := secret
	if variable.Type.Kind != model.StringType {
		function += primitives[variable.Type.Kind].input
	}
	arguments := "(ctx, " + quote(variable.Name) + ")"
	if variable.Default == nil {
		// image := config.Require(ctx, "image")
		p.Line(name, " := ", reader, "Require", function, arguments)
		return
	}

	// image, err := config.Try(ctx, "image"), as Get cannot tell an empty value from a missing one.
	p.Line(name, ", err := ", reader, "Try", function, arguments)
	p.errDeclared = true
	assignDefault := func() {
		p.Write(name, " = ")
		if variable.Secret {
			p.Write("pulumi.ToSecret(")
			p.value(variable.Default, place{})
			p.Line(").(", p.sdk.outputType(variable.Type, false), ")")
		} else {
			p.value(variable.Default, place{bare: true})
			p.Line()
		}
	}
	if variable.Type.Kind == model.StringType {
		p.Block("if err != nil {", "}", assignDefault)
		p.Line()
		return
	}
	p.Block("if "+call(p.imports.use("errors")+".Is", "err", reader+"ErrMissingVar")+" {", "} ", assignDefault)
	p.returnError("else if err != nil {")
}

// var zones []string
// config.RequireObject(ctx, "zones", &zones)
func (p *printer) listVariable(variable *program.Variable, reader string) {
	name, function, results := p.variables[variable], "Object", "err"
	if variable.Secret {
		name, function, results = p.identifiers.Declare(variable.Name+" plain", "list"), "SecretObject", "_, err"
	}
	arguments := "(ctx, " + quote(variable.Name) + ", &" + name + ")"
	if variable.Default == nil {
		p.Line("var ", name, " ", p.sdk.valueType(variable.Type, false))
		p.Line(reader, "Require", function, arguments)
	} else {
		p.Write(name, " := ")
		p.value(variable.Default, place{bare: true})
		p.Line()
		p.returnError("if " + results + " := " + reader + "Get" + function + arguments + "; err != nil {")
	}
	if variable.Secret {
		p.Line(p.variables[variable], " := pulumi.ToSecret(", name, ").(", p.sdk.outputType(variable.Type, false), ")")
	}
}
