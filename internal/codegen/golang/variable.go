package golang

import (
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (p *printer) variable(variable *program.Variable) {
	p.comment(variable.Description)
	name := p.names[variable.Binding]
	if variable.BuiltIn != "" {
		p.builtIn(name, variable.BuiltIn)
		return
	}
	reader := p.imports.use(configImport) + "."
	secret := ""
	if variable.Secret {
		secret = "Secret"
	}
	if variable.Optional {
		p.optionalVariable(variable, reader+"Try"+secret, reader+"ErrMissingVar")
		return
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
	name, function, results := p.names[variable.Binding], "Object", "err"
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
		p.Line(p.names[variable.Binding], " := pulumi.ToSecret(", name, ").(", p.sdk.outputType(variable.Type, false), ")")
	}
}

var builtIns = map[string]string{model.StackName: "Stack", model.ProjectName: "Project", model.OrganizationName: "Organization", model.RootDirectory: "RootDirectory"}

// stack := ctx.Stack()
func (p *printer) builtIn(name, builtIn string) {
	if builtIn != model.WorkingDirectory {
		p.Line(name, " := ctx.", builtIns[builtIn], "()")
		return
	}
	p.Line(name, ", err := ", p.imports.use("os"), ".Getwd()")
	p.errDeclared = true
	p.returnError("if err != nil {")
}

// optionalVariable declares an input, which stays nil unless the configuration has a value:
//
//	var key pulumi.StringPtrInput
//	if given, err := config.Try(ctx, "key"); err == nil {
func (p *printer) optionalVariable(variable *program.Variable, try, missing string) {
	name, t, given := p.names[variable.Binding], variable.Type, p.identifiers.Declare(variable.Name+" given", "value")
	read, input := given+", err := "+try, given
	if t.Kind == model.ListType {
		p.Line("var ", name, " ", p.sdk.stem(t), "Input")
		p.Line("var ", given, " ", p.sdk.valueType(t, false))
		read, input = "err := "+try+"Object(ctx, "+quote(variable.Name)+", &"+given+")", call("pulumi.To"+primitives[t.Element.Kind].input+"Array", given)
		if variable.Secret {
			read, input = "_, "+read, call("pulumi.ToSecret", given)+".("+p.sdk.outputType(t, false)+")"
		}
	} else {
		p.Line("var ", name, " ", p.sdk.stem(t), "PtrInput")
		if t.Kind != model.StringType {
			read += primitives[t.Kind].input
		}
		if read += "(ctx, " + quote(variable.Name) + ")"; !variable.Secret {
			input = call(p.sdk.stem(t), given)
		}
	}
	p.Block("if "+read+"; err == nil {", "} ", func() { p.Line(name, " = ", input) })
	p.returnError("else if !" + call(p.imports.use("errors")+".Is", "err", missing) + " {")
}
