package python

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/naming"
)

// inheritedMembers are a ComponentResource's own.
var inheritedMembers = strings.Fields(`
	get_provider pulumi_resource_name pulumi_resource_type register_outputs translate_input_property translate_output_property urn`)

// class Network(pulumi.ComponentResource):
//
//	vpc_id: pulumi.Output[str]
//
//	def __init__(self, name: str, *, cidr: str, opts: pulumi.ResourceOptions | None = None) -> None:
func (p *printer) component(component *program.Component) {
	body := component.Body
	p.scope.Reserve("self", "opts", "super")
	parameters := p.parameters(component)
	builtIns := slices.DeleteFunc(scaffold.UsedVariables(body), func(variable *program.Variable) bool { return variable.BuiltIn == "" })
	for _, variable := range builtIns {
		p.bind(variable.Binding, "setting")
	}
	p.bindStatements(body.Statements)

	p.page.Class(component.Comment, p.classes[component.Binding].name, p.pulumi("ComponentResource"), func() {
		attributes := naming.NewScope(naming.Snake, slices.Concat(keywords, builtInTypes, inheritedMembers, []string{"pulumi"})...)
		for _, output := range body.Outputs {
			p.members[output.Binding] = attributes.Declare(output.Name, "output")
			p.page.Comment("#", output.Comment)
			p.page.Declare(p.members[output.Binding], p.annotation(output.Binding.Type, readOnly))
		}
		if len(body.Outputs) > 0 {
			p.page.Gap()
		}
		p.page.Define("__init__", parameters, func() {
			p.page.Do(syntax.Name("super").Call().Dot("__init__").Call(syntax.String(component.Token), p.name(component.Name), syntax.None, syntax.Name("opts")))
			p.variables(builtIns)
			p.statements(body.Statements)
			p.exports(body.Outputs)
		})
	})
}

// parameters are keywords, so that the required ones need not come first. No default is ever changed, as its type says.
func (p *printer) parameters(component *program.Component) []syntax.Parameter {
	var parameters []syntax.Parameter
	for _, variable := range component.Body.Variables {
		t, name := variable.Binding.Type, p.declare(variable.Binding.Name, "setting")
		p.bound[variable.Binding], p.members[variable.Binding] = bound{name: name, isAny: true, isInput: t.Deferred}, name
		parameter := syntax.Parameter{Name: name, Comment: commentOf(variable), Annotation: p.annotation(t.Now(), readOnly)}
		if t.Deferred {
			parameter.Annotation = p.pulumi("Input").Index(parameter.Annotation)
		}
		if variable.Fallback != nil {
			parameter.Default = p.term(variable.Fallback)
		} else if t.Nullable {
			parameter.Default = syntax.None
		}
		parameters = append(parameters, parameter)
	}
	name := "name"
	if p.declared[name] {
		name = "resource_name"
	}
	name = p.declare(name, "prefix")
	p.bound[component.Name] = bound{name: name}
	return slices.Concat([]syntax.Parameter{{Name: "self"}, {Name: name, Annotation: p.use("str")}, {Name: "*"}}, parameters,
		[]syntax.Parameter{{Name: "opts", Annotation: orNone(p.pulumi("ResourceOptions")), Default: syntax.None}})
}

// self.vpc_id = vpc.id
// self.register_outputs({"vpc_id": self.vpc_id})
func (p *printer) exports(outputs []*program.Output) {
	p.page.Gap()
	var registered []syntax.Item
	for _, output := range outputs {
		attribute := "self." + p.members[output.Binding]
		p.page.Span(output.Path, func() { p.page.Assign(attribute, nil, p.term(output.Value.(*program.Computed).Term)) })
		registered = append(registered, syntax.Pair(syntax.String(output.Name), syntax.Name(attribute)))
	}
	p.page.Do(syntax.Name("self").Dot("register_outputs").Call(syntax.Dict(registered...).Tall(len(registered) > 1)))
}

// Network("main", cidr="10.0.0.0/16")
func (p *printer) componentCall(call *program.Resource) syntax.Expr {
	arguments := syntax.Plain(p.term(call.InstanceName).AsLabel())
	for _, argument := range call.Arguments {
		arguments = append(arguments, syntax.Keyword(p.members[argument.Variable.Binding], p.wholeInput(argument.Value).At(argument.Path)))
	}
	arguments = append(arguments, p.opts("ResourceOptions", &call.Options)...)
	return p.class(p.classes[call.Component.Binding]).CallWith(arguments...).Tall(len(arguments) > 1)
}
