package java

import (
	"slices"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
)

// public final class Network extends ComponentResource { … }
func (p *project) componentFile(component *program.Component) source.File {
	body := component.Body
	e := p.newEmitter(p.components[component.Binding], body, "args", "options")
	name := e.declare(component.Name, "")
	for _, variable := range body.Variables {
		e.bound[variable.Binding] = word("args.", e.members[variable.Binding])
	}
	for _, variable := range body.BuiltIns {
		if variable.Used {
			e.bound[variable.Binding] = e.builtIn(variable)
		}
	}
	e.declareStatements(body)
	start := append([]doc{layout.Text("super(", quote(component.Token), ", ", name, ", options);")}, e.requiredArguments(body)...)
	steps := slices.Concat([]doc{lines(start...)}, e.statements(body), []doc{e.registerOutputs(body)})
	head := layout.Text("public ", e.class, "(String ", name, ", ", argumentsClass, " args, ", e.library("ComponentResourceOptions"), " options)")
	members := []doc{spacedBlock(head, steps)}
	var fields []doc
	for _, output := range body.Outputs {
		class, member := e.typeOf(output.Binding.Type), e.members[output.Binding]
		fields = append(fields, layout.Text("private final ", class, " ", member, ";"))
		getter := block(layout.Text("public ", class, " ", member, "()"), layout.Text("return ", member, ";"))
		members = append(members, layout.Concat(comment(output.Comment), getter))
	}
	if len(fields) > 0 {
		members = slices.Insert(members, 0, lines(fields...))
	}
	members = slices.Concat(members, []doc{e.argumentsOf(body)}, e.records(body))
	class := spacedBlock(layout.Text("public final class ", e.class, " extends ", e.library("ComponentResource")), members)
	return e.file(layout.Concat(comment(component.Comment), class))
}

func (e *emitter) requiredArguments(body *program.Program) (checks []doc) {
	for _, variable := range body.Variables {
		if name := e.members[variable.Binding]; variable.Fallback == nil && !variable.Binding.Type.MayBeNull() {
			checks = append(checks, layout.Text(e.library("Objects"), ".requireNonNull(args.", name, ", ", quote(name+" is required."), ");"))
		}
	}
	return checks
}

// this.vpcId = vpc.id(); registerOutputs(Map.of("vpc_id", this.vpcId));
func (e *emitter) registerOutputs(body *program.Program) doc {
	var steps []doc
	var pairs []code
	method := e.library("Map") + ".of"
	for _, output := range body.Outputs {
		e.path = output.Path
		field, value := "this."+e.members[output.Binding], output.Value.(*program.Computed).Term
		steps = append(steps, layout.Span(output.Path, statement(field+" =", hanging(layout.Line, e.value(value).doc))))
		if !output.Binding.Type.Deferred {
			field = e.outputOf(canGiveNull(value)) + "(" + field + ")"
		}
		pair := word(quote(output.Name), ", ", field)
		if len(body.Outputs) > mapOfLimit {
			method, pair.doc = withTypes("Map.ofEntries", "String, "+e.library("Output")+"<?>"), around("Map.entry", pair.doc)
		}
		pairs = append(pairs, pair)
	}
	return lines(append(steps, statement("", call("registerOutputs", table(method, pairs...)).doc))...)
}

// public static final class Args { private String name = "web"; public Args name(String name) { … } }
func (e *emitter) argumentsOf(body *program.Program) doc {
	var fields, setters []doc
	for _, variable := range body.Variables {
		e.path = variable.Path
		name, class := e.members[variable.Binding], e.typeOf(variable.Binding.Type)
		field := layout.Text("private ", class, " ", name)
		if initial := initialValue(variable); initial != nil {
			field = layout.Concat(field, layout.Text(" ="), hanging(layout.Line, e.value(initial).doc))
		}
		fields = append(fields, layout.Span(variable.Path, statement("", field)))
		setter := block(layout.Text("public ", argumentsClass, " ", name, "(", class, " ", name, ")"), layout.Text("this.", name, " = ", name, ";"), layout.Text("return this;"))
		setters = append(setters, layout.Concat(comment(variable.Comment), comment(variable.Description), setter))
	}
	head := layout.Text("public static final class ", argumentsClass)
	if len(fields) == 0 {
		return layout.Concat(head, layout.Text(" {}"))
	}
	return spacedBlock(head, append([]doc{lines(fields...)}, setters...))
}

// initialValue is what an argument holds until it is set, or nil for Java's own null.
func initialValue(variable *program.Variable) term.Term {
	is, value := variable.Binding.Type, variable.Fallback
	switch {
	case !is.Deferred && value != nil && isNullTerm(value):
		return nil
	case !is.Deferred, value == nil && !is.MayBeNull():
		return value
	case value == nil:
		value = &term.Null{Typed: term.Typed{Is: is.Now()}}
	}
	return &term.Convert{Typed: term.Typed{Is: is}, Of: value}
}

// new Network("network", new Network.Args().cidr("10.0.0.0/16"), ComponentResourceOptions.Empty)
func (e *emitter) componentCall(resource *program.Resource) doc {
	class := e.components[resource.Component.Binding]
	var setters []doc
	for _, argument := range resource.Arguments {
		e.path = argument.Path
		setters = append(setters, layout.Span(argument.Path, around("."+e.members[argument.Variable.Binding], e.value(argument.Value).doc)))
	}
	arguments := layout.Text("new ", class, ".", argumentsClass, "()")
	if len(setters) > 0 {
		arguments = chained(layout.Flat(arguments), setters)
	}
	options := e.options(&resource.Options, "ComponentResourceOptions")
	if options == nil {
		options = layout.Text(e.library("ComponentResourceOptions"), ".Empty")
	}
	return construction(class, e.value(resource.InstanceName).doc, arguments, options)
}
