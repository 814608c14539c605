package source

import (
	"cmp"
	"slices"
	"strconv"

	"formwork/internal/model"
	"formwork/internal/naming"
)

// Spelling is how a target names what a schema describes. Reference pages are written from it.
type Spelling struct {
	// Input names a property of the resource or of one of its objects, and Output one that is read.
	// They return "" where the target lacks it.
	Input, Output func(schema *model.Schema, owner *model.Definition, property *model.Property) string
	// Member names a member of an enum, and is nil where code has only its value.
	Member func(enum *model.Definition, member *model.EnumValue) string
	// Named names an object or an enum, as an input or as an output.
	Named func(schema *model.Schema, definition *model.Definition, isInput bool) string
	// Simple holds the names of the other types. List and Map have %s for the element.
	Simple    map[model.TypeKind]string
	List, Map string
	// Declare returns how the resource is made or the function called, and Get how an existing resource is read.
	Declare, Get func(schema *model.Schema) Signature
	// SDK names the package in the language's registry, and is nil where there is none.
	SDK func(model.Package) string
}

// Signature is a declaration with its parameters. It describes code, and is no program.
type Signature struct {
	Text       string
	Parameters []Parameter
}

// Parameter is one of a Signature.
type Parameter struct {
	Name, Type string
	Role       Role
}

// Role says what a parameter is for, in words for its reader.
type Role string

// The roles.
const (
	ContextRole Role = "The deployment that is running."
	NameRole    Role = "What the deployment's state calls the resource. No other of its type may have that name."
	InputsRole  Role = "The inputs, which are listed below."
	OptionsRole Role = "How the engine treats it: what it depends on, whether it is protected, and more."
	IDRole      Role = "The ID that the provider gave the resource."
	StateRole   Role = "Further values to find it by. They are the inputs and outputs on this page, and all are optional."
)

// Call returns the signature whose text has the parameters between before and after, each written by spell.
func Call(before, after string, spell func(Parameter) string, parameters ...Parameter) Signature {
	text := before + "("
	for i, parameter := range parameters {
		if i > 0 {
			text += ", "
		}
		text += spell(parameter)
	}
	return Signature{text + ")" + after, parameters}
}

// Takes returns a parameter.
func Takes(name, typeName string, role Role) Parameter { return Parameter{name, typeName, role} }

// NameFirst writes a parameter as `name: Type`.
func NameFirst(p Parameter) string { return p.Name + ": " + p.Type }

// TypeFirst writes a parameter as `Type name`.
func TypeFirst(p Parameter) string { return p.Type + " " + p.Name }

// OptionsClass is what most SDKs call a resource's options.
func OptionsClass(schema *model.Schema) string {
	switch {
	case schema.Lookup:
		return "InvokeOptions"
	case schema.Component:
		return "ComponentResourceOptions"
	}
	return "CustomResourceOptions"
}

// WithState returns the parameters, with the state before the last one if the SDK's getter takes it.
func WithState(schema *model.Schema, state Parameter, parameters ...Parameter) []Parameter {
	if !schema.GetTakesState {
		return parameters
	}
	return slices.Insert(parameters, len(parameters)-1, state)
}

// MemberName returns what every SDK makes the name of an enum's member from: its own name, or else its value.
func MemberName(enum *model.Definition, member *model.EnumValue) string {
	name := cmp.Or(member.Name, member.Value.Text)
	if number, err := strconv.ParseFloat(name, 64); err == nil && member.Name == "" && enum.Underlying == model.NumberType {
		name = strconv.FormatFloat(number, 'g', -1, 64)
	}
	return naming.SpellOut(name)
}
