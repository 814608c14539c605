package csharp

import (
	"slices"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// The Kubernetes SDK has one class for a resource's inputs and for the object of the same name, such
// as a StatefulSet's volume claim. It lacks the object's status, and is left unsealed.

// subclass adds the missing properties to such a class.
type subclass struct {
	name   string
	schema *model.Schema
	object *model.Definition
}

// objectClass returns the class to create x with.
func (e *emitter) objectClass(x *program.Object) string {
	i := slices.IndexFunc(x.Fields, func(field program.Field) bool { return field.Property.OutputOnly })
	if i < 0 || !isKubernetesLayout(e.schema.Package) {
		return e.bareType(x.Type)
	}
	for _, field := range x.Fields {
		// The runtime does not see the private fields of a base class, where these are kept.
		if !field.Property.OutputOnly && (field.Property.Secret || field.Property.Type.Element != nil) {
			e.errorf(field.Value.Info().Path, "The .NET SDK cannot send this together with %s. Remove that.", x.Fields[i].Property.Name)
		}
	}
	if i := slices.IndexFunc(e.subclasses, func(s subclass) bool { return s.object.Token == x.Definition.Token }); i >= 0 {
		return e.subclasses[i].name
	}
	name := e.typeNames.Declare("Full"+naming.UpperFirstRune(x.Definition.Name())+"Args", "")
	e.subclasses = append(e.subclasses, subclass{name, e.schema, x.Definition})
	return name
}

func (e *emitter) declareSubclasses() layout.Doc {
	var classes []layout.Doc
	for _, s := range e.subclasses {
		e.schema = s.schema
		heading := layout.Text("class ", s.name, " : ", e.qualified(s.schema, argsClass(s.schema, s.object)))
		var members []layout.Doc
		for _, property := range s.object.Properties {
			if property.OutputOnly {
				members = append(members, layout.Text("[Input(", quote(property.Name), ")]"),
					layout.Text("public ", e.inputType(property.Type), "? ", propertyName(property), " { get; set; }"))
			}
		}
		classes = append(classes, layout.Concat(layout.Comment("//", "Adds the fields that the SDK's class leaves out."), braces(heading, members)))
	}
	return stacked(paragraphs(classes...))
}
