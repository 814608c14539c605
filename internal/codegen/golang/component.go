package golang

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
)

// constructorWords are the names that every component's constructor has.
var constructorWords = []string{"name", "args", "opts", "component"}

// stateMembers are what a component has from the pulumi.ResourceState in it.
var stateMembers = []string{"ResourceState", "URN", "GetProvider", "PulumiResourceName", "PulumiResourceType"}

// nameComponent settles the names that a component's callers use.
func (p *project) nameComponent(c *program.Component) {
	name := p.types.Declare(c.Binding.Name, "component")
	for p.types.Has(name+"Args") || p.types.Has("New"+name) {
		name = p.types.Declare(name, "component")
	}
	p.types.Reserve(name+"Args", "New"+name)
	var variables, outputs []string
	for _, variable := range c.Body.Variables {
		variables = append(variables, variable.Name)
	}
	for _, output := range c.Body.Outputs {
		outputs = append(outputs, output.Name)
	}
	p.names[c.Binding], p.arguments[c] = name, newStruct(name+"Args", variables)
	exported := newStruct(name, outputs, stateMembers...)
	for _, output := range c.Body.Outputs {
		p.names[output.Binding] = exported.fields[output.Name]
	}
}

func (p *printer) component(c *program.Component) {
	name, arguments := p.names[c.Binding], p.arguments[c]
	p.recordTypes(c.Body.Records)
	p.Line("// ", arguments.name, " are the inputs of New", name, ".")
	p.structure(arguments.name, func() {
		for _, variable := range c.Body.Variables {
			p.Span(variable.Path, func() {
				p.comment(variable.Comment)
				p.comment(variable.Description)
				p.Line(arguments.fields[variable.Name], " ", p.argumentType(variable))
			})
		}
	})
	p.comment(cmp.Or(c.Comment, name+" is a component resource."))
	p.structure(name, func() {
		p.Line("pulumi.ResourceState")
		if len(c.Body.Outputs) > 0 {
			p.Line()
		}
		for _, output := range c.Body.Outputs {
			p.comment(output.Comment)
			p.Line(p.names[output.Binding], " ", p.goType(output.Binding.Type))
		}
	})
	p.identifiers.Reserve(constructorWords...)
	p.names[c.Name], p.failure = "name", "return nil, "
	p.Line("// New", name, " registers a ", name, " and the resources in it.")
	p.under("func New"+name+"(ctx *pulumi.Context, name string, args *"+arguments.name+", opts ...pulumi.ResourceOption) (*"+name+", error)", func() {
		p.constructor(c)
	})
}

func (p *printer) constructor(c *program.Component) {
	p.Line("component := &", p.names[c.Binding], "{}")
	p.returnError("if err := ctx.RegisterComponentResource(" + quote(c.Token) + ", name, component, opts...); err != nil {")
	var unpacked []*program.Variable
	for _, variable := range c.Body.Variables {
		if p.names[variable.Binding] = "args." + p.arguments[c].fields[variable.Name]; p.isRead[variable.Binding] && needsUnpacking(variable) {
			unpacked = append(unpacked, variable)
		}
	}
	fields := maps.Clone(p.names)
	builtIns := p.readOnes(c.Body.BuiltIns)
	p.nameItems(slices.Concat(builtIns, unpacked), c.Body.Statements)
	for _, variable := range builtIns {
		p.Gap()
		p.variable(variable)
	}
	for _, variable := range unpacked {
		p.Gap()
		p.hinted(variable.Name, func() { p.unpack(variable, fields[variable.Binding]) })
	}
	p.statements(c.Body.Statements, p.Gap)
	p.Gap()
	var registered []string
	for _, output := range c.Body.Outputs {
		field := &term.Binding{Type: output.Binding.Type}
		p.names[field] = "component." + p.names[output.Binding]
		p.exporting(output, func() { p.Line(p.names[field], " = ", p.term(output.Value.(*program.Computed).Term).text) })
		registered = append(registered, strconv.Quote(output.Name)+": "+p.untypedInput(term.NewRead(field)))
	}
	p.Line("return component, ctx.RegisterResourceOutputs(component, ", braced("pulumi.Map", registered, true).text, ")")
}

// takesInput reports whether callers give a variable any input of its type, and not just an output.
func takesInput(variable *program.Variable) bool {
	_, isBuiltIn := builtInStem(variable.Binding.Type)
	return isBuiltIn && variable.Binding.Type.Deferred
}

func needsUnpacking(variable *program.Variable) bool {
	return variable.Binding.Type.Deferred || variable.Fallback != nil && !isNull(variable.Fallback)
}

// givenType has null for a variable that may be left out, so that zero can be told from unset.
func givenType(variable *program.Variable) *term.Type {
	held := variable.Binding.Type
	return held.WithNull(held.Nullable || variable.Fallback != nil && !held.Deferred)
}

func (p *printer) argumentType(variable *program.Variable) string {
	if takesInput(variable) {
		return inputType(variable.Binding.Type)
	}
	return p.goType(givenType(variable))
}

// size := orElse(args.Size, 3), or for an input a default that the argument replaces
func (p *printer) unpack(variable *program.Variable, field string) {
	name, held, given := p.names[variable.Binding], variable.Binding.Type, field
	if !held.Deferred {
		argument := &term.Binding{Type: givenType(variable)}
		p.names[argument] = field
		p.Line(name, " := ", p.eagerOrElse(term.NewRead(argument), variable.Fallback).text)
		return
	}
	if stem, isBuiltIn := builtInStem(held); isBuiltIn && stem == "" {
		given = call("pulumi.Any", field)
	} else if isBuiltIn {
		given += ".To" + stem + "Output()"
	}
	fallback := variable.Fallback
	if fallback == nil && held.Nullable {
		fallback = &term.Null{Typed: term.Typed{Is: held.Now()}}
	}
	if fallback == nil {
		p.Line(name, " := ", given)
		return
	}
	p.define(name, converted(fallback, held))
	p.under("if "+field+" != nil", func() { p.Line(name, " = ", given) })
}

// &NetworkArgs{Cidr: "10.0.0.0/16"}
func (p *printer) componentArguments(resource *program.Resource) {
	declared := p.arguments[resource.Component]
	p.composite("&"+declared.name, len(resource.Arguments), func(i int) element {
		argument := resource.Arguments[i]
		return element{declared.fields[argument.Variable.Name], argument.Path, func() {
			if takesInput(argument.Variable) {
				p.Write(p.input(argument.Value))
			} else {
				p.Write(p.term(converted(argument.Value, givenType(argument.Variable))).text)
			}
		}}
	})
}
