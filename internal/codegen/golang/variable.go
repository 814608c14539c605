package golang

import (
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

func (p *printer) variable(variable *program.Variable) {
	p.comment(variable.Comment)
	p.comment(variable.Description)
	switch name, held := p.names[variable.Binding], variable.Binding.Type; {
	case variable.BuiltIn != "":
		p.builtIn(name, variable.BuiltIn)
	case !held.IsPrimitive():
		p.structuredVariable(name, variable)
	case held.Nullable:
		p.optionalVariable(name, variable)
	case variable.Fallback == nil:
		// image := config.Require(ctx, "image")
		p.Line(name, " := ", p.primitiveSetting("Require", variable))
	default:
		// image, err := config.Try(ctx, "image"), as Get cannot tell an empty value from a missing one.
		p.Line(name, ", err := ", p.primitiveSetting("Try", variable))
		p.errDeclared = true
		assignDefault := func() { p.Line(name, " = ", p.term(fallbackOf(variable)).text) }
		if held.Kind == term.TextKind {
			p.under("if err != nil", assignDefault)
		} else {
			p.Block("if "+p.isMissing()+" {", "} ", assignDefault)
			p.returnError("else if err != nil {")
		}
	}
}

// setting calls a function of package config, such as RequireSecretInt.
func (p *printer) setting(verb, kind string, variable *program.Variable, others ...string) string {
	if variable.Binding.Type.Deferred {
		verb += "Secret"
	}
	return call(p.imports.use(configImport)+"."+verb+kind, append([]string{"ctx", quote(variable.Name)}, others...)...)
}

func (p *printer) primitiveSetting(verb string, variable *program.Variable) string {
	return p.setting(verb, strings.TrimPrefix(primitives[declaredKinds[variable.Binding.Type.Kind]].input, "String"), variable)
}

func (p *printer) isMissing() string {
	return call(p.standard("errors")+".Is", "err", p.imports.use(configImport)+".ErrMissingVar")
}

// fallbackOf returns the default, or else null, as the variable holds it.
func fallbackOf(variable *program.Variable) term.Term {
	held, fallback := variable.Binding.Type, variable.Fallback
	if fallback == nil || isNull(fallback) {
		return converted(&term.Null{Typed: term.Typed{Is: held.Now()}}, held)
	} else if held.Deferred {
		return &term.Secret{Typed: term.Typed{Is: fallback.Type().Later()}, Of: fallback}
	}
	return fallback
}

// optionalVariable writes this:
//
//	var key *string
//	if given, err := config.Try(ctx, "key"); err == nil {
//		key = &given
//	}
func (p *printer) optionalVariable(name string, variable *program.Variable) {
	held, given := variable.Binding.Type, p.identifiers.Inner().Declare("given", "value")
	p.define(name, fallbackOf(variable))
	value := "&" + given
	if stem, _ := builtInStem(held); held.Deferred {
		value = given + ".To" + stem + "Output()"
	}
	p.Block("if "+given+", err := "+p.primitiveSetting("Try", variable)+"; err == nil {", "}", func() { p.Line(name, " = ", value) })
	if held.Kind == term.TextKind {
		p.Line()
	} else {
		p.returnError(" else if !" + p.isMissing() + " {")
	}
}

// var zones []string
// config.RequireObject(ctx, "zones", &zones)
func (p *printer) structuredVariable(name string, variable *program.Variable) {
	held, fallback, results := variable.Binding.Type, variable.Fallback, "err"
	known := &term.Binding{Name: variable.Name + " plain", Type: held.Now()}
	if p.names[known] = name; held.Deferred {
		name, results = p.bind(known, "value"), "_, err"
	}
	read := func(verb string) string { return p.setting(verb, "Object", variable, "&"+name) }
	declare := func() { p.Line("var ", name, " ", p.goType(known.Type)) }
	switch {
	case fallback == nil && !held.Nullable:
		declare()
		p.Line(read("Require"))
	case fallback == nil || isNull(fallback):
		declare()
		p.returnError("if " + results + " := " + read("Get") + "; err != nil {")
	case isReplacedWhole(fallback):
		p.define(name, fallback)
		p.returnError("if " + results + " := " + read("Get") + "; err != nil {")
	default:
		declare()
		p.Block("if "+results+" := "+read("Try")+"; "+p.isMissing()+" {", "} ", func() { p.Line(name, " = ", p.term(fallback).text) })
		p.returnError("else if err != nil {")
	}
	if held.Deferred {
		p.define(p.names[variable.Binding], &term.Secret{Typed: term.Typed{Is: held}, Of: term.NewRead(known)})
	}
}

// isReplacedWhole reports whether reading JSON over a default leaves nothing of it. Maps and structs would be merged.
func isReplacedWhole(fallback term.Term) bool {
	held := fallback.Type()
	return held.Kind == term.ListKind && held.Element.IsPrimitive() && !held.Element.Nullable || isWrittenOut(fallback) && len(term.Children(fallback)) == 0
}

var builtIns = map[string]string{model.StackName: "Stack", model.ProjectName: "Project", model.OrganizationName: "Organization", model.RootDirectory: "RootDirectory"}

// stack := ctx.Stack()
func (p *printer) builtIn(name, builtIn string) {
	if builtIn != model.WorkingDirectory {
		p.Line(name, " := ctx.", builtIns[builtIn], "()")
		return
	}
	p.Line(name, ", err := ", p.standard("os"), ".Getwd()")
	p.errDeclared = true
	p.returnError("if err != nil {")
}
