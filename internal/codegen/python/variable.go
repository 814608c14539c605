package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// config = pulumi.Config()
// replicas = config.get_int("replicas", 2)
func (p *printer) variables(variables []*program.Variable) {
	if len(variables) > 0 {
		p.page.Gap()
	}
	if scaffold.ReadsConfig(variables) {
		p.page.Assign("config", nil, p.pulumi("Config").Call())
	}
	for _, variable := range variables {
		p.commented(variable.Path, commentOf(variable), func() {
			if variable.BuiltIn == "" {
				p.setting(variable)
			} else {
				p.page.Assign(p.bound[variable.Binding].name, nil, p.builtIn(variable.BuiltIn))
			}
		})
	}
}

func commentOf(variable *program.Variable) string {
	if variable.Comment == "" || variable.Description == "" {
		return variable.Comment + variable.Description
	}
	return variable.Comment + "\n" + variable.Description
}

var builtIns = map[string]string{
	model.StackName: "get_stack", model.ProjectName: "get_project", model.OrganizationName: "get_organization", model.RootDirectory: "get_root_directory",
}

func (p *printer) builtIn(name string) syntax.Expr {
	if name == model.WorkingDirectory {
		return p.use("os").Dot("getcwd").Call()
	}
	return p.pulumi(builtIns[name]).Call()
}

func (p *printer) setting(variable *program.Variable) {
	t, name := variable.Binding.Type, p.bound[variable.Binding].name
	method, arguments := "require", []syntax.Expr{syntax.String(variable.Name).AsLabel()}
	if variable.Fallback != nil || t.Nullable {
		method = "get"
	}
	if variable.Fallback != nil && !isNull(variable.Fallback) {
		arguments = append(arguments, p.term(variable.Fallback))
	}
	// A secret that is not set is None, and no Output of that.
	mayBeNone := t.Deferred && method == "get" && len(arguments) == 1
	p.bound[variable.Binding] = bound{name: name, isAny: true, isInput: mayBeNone}
	if t.Deferred {
		method += "_secret"
	}
	// Reading JSON leaves its type open.
	var annotation syntax.Expr
	switch {
	case t.Kind == term.TextKind:
	case t.IsPrimitive():
		method += "_" + primitiveNames[t.Kind]
	case mayBeNone:
		method, annotation = method+"_object", orNone(p.annotation(t.WithNull(false), concrete))
	default:
		method, annotation = method+"_object", p.annotation(t, concrete)
	}
	p.page.Assign(name, annotation, syntax.Name("config").Dot(method).Call(arguments...))
}
