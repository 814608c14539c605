package java

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

func (e *emitter) configuration(variables []*program.Variable) doc {
	var all []doc
	if scaffold.ReadsConfig(variables) {
		all = append(all, layout.Text("var config = ctx.config();"))
	}
	for _, variable := range variables {
		e.path = variable.Path
		all = append(all, layout.Span(variable.Path, e.variable(variable)))
	}
	return lines(all...)
}

// var replicas = config.getInteger("replicas").orElse(3);
func (e *emitter) variable(variable *program.Variable) doc {
	binding, name := variable.Binding, e.nameOf(variable.Binding)
	is, fallback := binding.Type, variable.Fallback
	var value code
	switch {
	case variable.BuiltIn != "":
		value = e.builtIn(variable)
	case is.Nullable && fallback == nil, fallback != nil && isNullTerm(fallback):
		value = e.setting("get", variable)
		bound := word(name)
		if is.Deferred {
			bound, e.plainSecrets[binding] = call(e.library("Output")+".ofSecret", bound), name
		}
		bound.optional = true
		e.bound[binding] = bound
	case fallback == nil && is.Deferred:
		value = e.setting("requireSecret", variable)
	case fallback == nil:
		value = e.setting("require", variable)
		e.bound[binding] = code{doc: layout.Text(name), unboxed: isBoxed(is)}
	default:
		if value = e.setting("get", variable).dot("orElse", e.value(fallback)); is.Deferred {
			value = call(e.library("Output")+".ofSecret", value)
		}
	}
	return layout.Concat(comment(variable.Comment), comment(variable.Description), statement("var "+name+" = ", value.doc))
}

// config.requireObject("zones", TypeShape.list(String.class))
func (e *emitter) setting(verb string, variable *program.Variable) code {
	is, key := variable.Binding.Type.Now(), quote(variable.Name)
	switch {
	case is.Kind == term.TextKind:
		return word("config.", verb, "(", key, ")")
	case is.IsPrimitive():
		return word("config.", verb, e.typeOf(is), "(", key, ")")
	}
	return code{doc: around("config."+verb+"Object", layout.Concat(layout.Text(key, ", "), e.shape(is)))}
}

// shape describes a type for the runtime, since a class does not tell its type arguments.
func (e *emitter) shape(t *term.Type) doc {
	if t.Element == nil {
		return layout.Text(e.typeOf(t), ".class")
	}
	factory, class, parameters := "list", "List", []doc{e.shape(t.Element)}
	if t.Kind == term.MapKind {
		factory, class, parameters = "map", "Map", []doc{layout.Text("String.class"), parameters[0]}
	}
	if t.Element.Element == nil {
		return around(e.library("TypeShape")+"."+factory, layout.Join(layout.Text(", "), parameters))
	}
	for i, parameter := range parameters {
		parameters[i] = around(".addParameter", parameter)
	}
	return chained(withTypes(e.library("TypeShape")+".builder", e.typeOf(t))+"("+class+".class)", append(parameters, layout.Text(".build()")))
}

var builtIns = map[string]string{model.StackName: "stackName", model.ProjectName: "projectName", model.OrganizationName: "organizationName"}

func (e *emitter) builtIn(variable *program.Variable) code {
	switch method := builtIns[variable.BuiltIn]; {
	case method == "":
		// The runtime does not tell the project's folder, but the program runs in it unless Pulumi.yaml has a `main`, and ours has none.
		return word(e.library("System"), `.getProperty("user.dir")`)
	case e.class == mainClass:
		return word("ctx.", method, "()")
	default:
		return word(e.sdkClass("com.pulumi.deployment.Deployment"), ".getInstance().get", naming.Pascal(method), "()")
	}
}
