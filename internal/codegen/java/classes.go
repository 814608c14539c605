package java

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// classes holds the names of what a program declares, and of their members.
type classes struct {
	components map[*term.Binding]string
	nested     map[*term.Record]nestedClass
	// members holds the name of each record's field, and of the binding of each component's variable and output.
	members map[any]string
}

// nestedClass is a class that is declared inside another.
type nestedClass struct{ owner, name string }

// argumentsClass is nested in each component.
const argumentsClass = "Args"

// A class of the program's package would hide these of java.lang from the helpers.
var languageClasses = strings.Fields(`Character Iterable Long Number Override Record RuntimeException SafeVarargs StrictMath StringBuilder SuppressWarnings`)

func nameClasses(root *program.Program) classes {
	c := classes{map[*term.Binding]string{}, map[*term.Record]nestedClass{}, map[any]string{}}
	scope := naming.NewScope(naming.Pascal, slices.Concat(slices.Collect(maps.Keys(libraryPackages)), languageClasses)...)
	reserveResources(scope, root)
	for _, component := range root.Components {
		reserveResources(scope, component.Body)
	}
	for _, component := range root.Components {
		c.components[component.Binding] = scope.Declare(component.Binding.Name, "component")
		variables, outputs := memberScope(), memberScope(append([]string{"childResources", "idFuture", "registerOutputs", "remote"}, resourceMethods...)...)
		for _, variable := range component.Body.Variables {
			c.members[variable.Binding] = variables.Declare(variable.Binding.Name, "value")
		}
		for _, output := range component.Body.Outputs {
			c.members[output.Binding] = outputs.Declare(output.Binding.Name, "output")
		}
	}
	for _, component := range root.Components {
		c.nameRecords(scope.Inner(), c.components[component.Binding], component.Body)
	}
	c.nameRecords(scope, mainClass, root)
	return c
}

// reserveResources leaves the SDKs' classes their simple names.
func reserveResources(scope *naming.Scope, p *program.Program) {
	for _, s := range p.Statements {
		if resource, isResource := s.(*program.Resource); isResource && resource.Component == nil {
			scope.Reserve(className(&resource.Schema.Definition))
		}
	}
}

func memberScope(reserved ...string) *naming.Scope {
	return naming.NewScope(naming.Camel, slices.Concat(reservedLocals, objectMethods, reserved)...)
}

func (c classes) nameRecords(scope *naming.Scope, owner string, p *program.Program) {
	for _, record := range p.Records {
		if _, isDeclared := c.nested[record]; isDeclared {
			continue
		}
		c.nested[record] = nestedClass{owner, scope.Declare(record.Name, "settings")}
		fields := memberScope()
		for _, field := range record.Fields {
			c.members[field] = fields.Declare(field.Name, "value")
		}
	}
}

// declaredIn lists the program's own classes that have simple names in the file of a class.
func (c classes) declaredIn(class string) []string {
	names := slices.Collect(maps.Values(c.components))
	for _, record := range c.nested {
		if record.owner == class {
			names = append(names, record.name)
		}
	}
	return names
}

func (e *emitter) recordClass(record *term.Record) string {
	class := e.nested[record]
	if class.owner == e.class {
		return class.name
	}
	return class.owner + "." + class.name
}

func (e *emitter) records(p *program.Program) (all []doc) {
	for _, record := range p.Records {
		if e.nested[record].owner == e.class {
			all = append(all, e.record(record))
		}
	}
	return all
}

// record checks for null itself, since Gson would leave it in a field that the configuration lacks.
//
//	public record Rule(@SerializedName("from_port") Double fromPort) { public Rule { … } }
func (e *emitter) record(record *term.Record) doc {
	var fields []code
	var checks []doc
	for _, field := range record.Fields {
		name, annotation := e.members[field], ""
		if name != field.Name {
			annotation = "@" + e.library("SerializedName") + "(" + quote(field.Name) + ") "
		}
		fields = append(fields, word(annotation, e.typeOf(field.Type), " ", name))
		if !field.Type.MayBeNull() && !field.Optional {
			checks = append(checks, layout.Text(e.library("Objects"), ".requireNonNull(", name, ", ", quote(field.Name), ");"))
		}
	}
	name := e.recordClass(record)
	head := call("public record "+name, fields...).doc
	if len(checks) == 0 {
		return layout.Concat(head, layout.Text(" {}"))
	}
	return block(head, block(layout.Text("public ", name), checks...))
}
