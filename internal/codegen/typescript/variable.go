package typescript

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/model"
)

// const config = new pulumi.Config();
// const replicas = config.getNumber("replicas") ?? 2;
func (p *printer) variables(variables []*program.Variable) (statements []js.Statement) {
	if scaffold.ReadsConfig(variables) {
		statements = append(statements, js.Const("config", nil, p.pulumi("Config").New()))
	}
	for _, variable := range variables {
		statements = append(statements, p.variable(variable).Commented(describe(variable)).At(variable.Path))
	}
	return statements
}

func describe(variable *program.Variable) string {
	if variable.Comment == "" || variable.Description == "" {
		return variable.Comment + variable.Description
	}
	return variable.Comment + "\n" + variable.Description
}

var builtIns = map[string]string{
	model.StackName: "getStack", model.ProjectName: "getProject", model.OrganizationName: "getOrganization", model.RootDirectory: "runtime.getRootDirectory",
}

func (p *printer) builtIn(variable *program.Variable) *js.Expr {
	if variable.BuiltIn == model.WorkingDirectory {
		return js.Name("process").Method("cwd")
	}
	return p.pulumi(strings.Split(builtIns[variable.BuiltIn], ".")...).Call()
}

func (p *printer) variable(variable *program.Variable) js.Statement {
	name, t := p.names[variable.Binding], variable.Binding.Type
	if variable.BuiltIn != "" {
		return js.Const(name, nil, p.builtIn(variable))
	}
	value := p.setting(variable)
	switch {
	case variable.Fallback == nil:
		p.unwrapped[variable.Binding] = t.Deferred && t.Nullable
		return js.Const(name, nil, value)
	case t.Deferred:
		return js.Const(name, nil, js.Binary(value, "??", p.wrapped("secret", t, p.term(variable.Fallback), false)))
	}
	return js.Const(name, p.annotation(variable), js.Binary(value, "??", p.term(variable.Fallback)))
}

// annotation is nil unless the type of a variable's default would show in its own.
func (p *printer) annotation(variable *program.Variable) *js.Type {
	if t := variable.Binding.Type; variable.Fallback == nil || t.Kind == term.DynamicKind || p.fitsIn(variable.Fallback) || !holdsObjects(t) {
		return nil
	}
	return p.typeOf(variable.Binding.Type)
}

func holdsObjects(t *term.Type) bool {
	return t.Kind == term.MapKind || t.Kind == term.RecordKind || t.Kind == term.ListKind && holdsObjects(t.Element)
}

// config.requireSecretNumber("pin")
func (p *printer) setting(variable *program.Variable) *js.Expr {
	method, t := "require", variable.Binding.Type
	if variable.Fallback != nil || t.Nullable {
		method = "get"
	}
	if t.Deferred {
		method += "Secret"
	}
	var typed *js.Type
	isAllInputs := func(resource *program.Resource) bool { return resource.WholeInputs == variable }
	switch {
	case t.IsNumeric():
		method += "Number"
	case t.Kind == term.BooleanKind:
		method += "Boolean"
	case slices.ContainsFunc(p.program.Resources, isAllInputs):
		method, typed = method+"Object", anyType
	case p.annotation(variable) != nil && !t.Deferred:
		method += "Object"
	case t.Kind != term.TextKind:
		method, typed = method+"Object", p.typeOf(t.Now().WithNull(false))
	}
	return js.Name("config").Dot(method).CallOf(typed, js.String(variable.Name))
}
