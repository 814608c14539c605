package typescript

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/naming"
)

// exports names what one file declares and others may import. No two types of a project share a name.
type exports struct {
	classes     map[*term.Binding]class
	recordNames map[*term.Record]string
	// members are the arguments and outputs of the components.
	members map[*term.Binding]string
	// declared lists each file's types.
	declared map[string][]string
}

type class struct{ name, arguments, file string }

// componentMembers are those that ComponentResource has itself.
var componentMembers = strings.Fields(`
	constructor getData getProvider hasOwnProperty initialize registerOutputs then toString urn valueOf`)

func newExports(root *program.Program) *exports {
	e := &exports{map[*term.Binding]class{}, map[*term.Record]string{}, map[*term.Binding]string{}, map[string][]string{}}
	types := naming.NewScope(naming.Pascal, reserved...)
	files := naming.NewScope(func(name string) string { return strings.ReplaceAll(naming.Snake(name), "_", "-") }, mainFile, helpersModule)
	for _, output := range root.Outputs {
		types.Reserve(output.Name)
	}
	declareRecords := func(body *program.Program, file string) {
		for _, record := range body.Records {
			e.recordNames[record] = types.Declare(record.Name, "type")
			e.declared[file] = append(e.declared[file], e.recordNames[record])
		}
	}
	for _, component := range root.Components {
		name := types.Declare(component.Binding.Name, "component")
		c := class{name, types.Declare(name+" args", ""), files.Declare(component.Binding.Name, "component")}
		e.classes[component.Binding], e.declared[c.file] = c, []string{name}
		declareRecords(component.Body, c.file)
		arguments, outputs := naming.NewScope(naming.Camel, componentMembers...), naming.NewScope(naming.Camel, componentMembers...)
		for _, variable := range component.Body.Variables {
			e.members[variable.Binding] = arguments.Declare(variable.Name, "argument")
		}
		for _, output := range component.Body.Outputs {
			e.members[output.Binding] = outputs.Declare(output.Name, "output")
		}
	}
	declareRecords(root, mainFile)
	return e
}

// export class Network extends pulumi.ComponentResource { … }
func (p *printer) component(component *program.Component) source.File {
	class, variables := p.classes[component.Binding], slices.Concat(p.program.BuiltIns, p.program.Variables)
	variables = slices.DeleteFunc(variables, func(variable *program.Variable) bool { return !variable.Used })
	p.scope.Reserve("args", "opts")
	p.declareAll(variables)
	name := p.declareInner(component.Name, "component")

	body := []js.Statement{js.Do(js.Name("super").Call(js.String(component.Token), name, js.Object(), js.Name("opts"))), js.Gap}
	for _, variable := range variables {
		body = append(body, p.argumentOf(variable).At(variable.Path))
	}
	body = append(append(body, p.statements()...), js.Gap)
	var fields []js.Statement
	var registered []*js.Expr
	for _, output := range p.program.Outputs {
		member, value := js.This.Dot(p.members[output.Binding]), output.Value.(*program.Computed).Term
		fields = append(fields, js.Field("readonly "+p.members[output.Binding], p.typeOf(output.Binding.Type)).Documented(output.Comment))
		body = append(body, js.Assign(member, p.checked(value)).At(output.Path))
		registered = append(registered, js.Property(output.Name, member))
	}
	body = append(body, js.Gap, js.Do(js.This.Method("registerOutputs", js.TallObject(registered...))))

	arguments, fallback := p.argumentFields()
	parameters := []string{p.names[component.Name] + ": string", "args: " + class.arguments + fallback, "opts?: pulumi.ComponentResourceOptions"}
	return p.write(append(p.records(),
		js.Interface(class.arguments, arguments...).Exported(), js.Gap,
		js.Class(class.name, p.use("pulumi")+".ComponentResource", append(fields, js.Gap, js.Constructor(parameters, body...))...).Exported().Documented(component.Comment)))
}

// argumentFields also returns the default for the arguments as a whole, if all may be left out.
func (p *printer) argumentFields() (fields []js.Statement, fallback string) {
	fallback = " = {}"
	for _, variable := range p.program.Variables {
		label, t := p.members[variable.Binding], variable.Binding.Type
		if variable.Fallback != nil || t.Nullable {
			label += "?"
		} else {
			fallback = ""
		}
		declared := p.typeOf(t.WithNull(false))
		if t.Deferred {
			declared = js.Named(p.use("pulumi")+".Input", p.typeOf(t.Now()))
		}
		fields = append(fields, js.Field(label, declared).Documented(describe(variable)))
	}
	return fields, fallback
}

// const zones = args.zones ?? [];
func (p *printer) argumentOf(variable *program.Variable) js.Statement {
	name, t := p.names[variable.Binding], variable.Binding.Type
	if variable.BuiltIn != "" {
		return js.Const(name, nil, p.builtIn(variable))
	}
	value := js.Name("args").Dot(p.members[variable.Binding])
	if variable.Fallback != nil {
		value = js.Binary(value, "??", p.term(variable.Fallback))
	}
	if t.Deferred {
		return js.Const(name, nil, p.wrapped("output", t, value, t.IsPrimitive() && !t.Nullable))
	}
	return js.Const(name, p.annotation(variable), value)
}

// new Network("main", { … })
func (p *printer) called(call *program.Resource) *js.Expr {
	var members []*js.Expr
	for _, argument := range call.Arguments {
		members = append(members, js.Property(p.members[argument.Variable.Binding], p.input(argument.Value).At(argument.Path)))
	}
	arguments, options := []*js.Expr{p.term(call.InstanceName)}, p.options(&call.Options)
	if len(members) > 0 || options != nil {
		arguments = append(arguments, js.TallObject(members...))
	}
	return js.Name(p.use(p.classes[call.Component.Binding].name)).New(withOptions(arguments, options)...)
}
