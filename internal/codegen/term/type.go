// Package term holds the expressions of a generated program as a programming language has them: each has one
// static type, each conversion is written out, and only an Apply looks inside an output.
//
// Package translate builds terms from Terraform's expressions, and emitters print them. An emitter infers nothing.
package term

import (
	"slices"

	"formwork/internal/model"
)

// Kind says what a value is.
type Kind uint8

// The kinds of value.
const (
	// DynamicKind is null, text, a number, a truth value, a record, or a list or map of those. It is never an output.
	// Such a value needs no conversion to become dynamic, so the helpers of a program have to take every list and number type.
	DynamicKind Kind = iota
	TextKind
	// IntegerKind is the SDKs' integer, which has 32 bits in C# and Java.
	IntegerKind
	// NumberKind is a double.
	NumberKind
	BooleanKind
	// ListKind also serves for a set, which is kept in Terraform's order.
	ListKind
	// MapKind has text for keys. It also serves for an object that no variable's type names.
	MapKind
	// RecordKind is an object type that the program declares.
	RecordKind
	// SDKKind is a provider's own type: a nested object, a lookup's result, an enum, a union or an asset.
	SDKKind
	ResourceKind
	ComponentKind
)

// Type is a term's static type. Types are shared, and never changed.
type Type struct {
	Kind Kind
	// Nullable is never set for DynamicKind, which includes null.
	Nullable bool
	// Deferred wraps the type in an Output. A collection's Element is deferred only inside an All, and in a list or a map of lookups.
	Deferred bool
	Element  *Type
	Record   *Record
	// Schema is set for SDKKind and ResourceKind. Declared is an SDK type as that schema states it.
	// A lookup's result is an object with the schema's own token, whose fields are the schema's outputs.
	Schema   *model.Schema
	Declared *model.Type
	// Component is set for ComponentKind.
	Component *Binding
}

// The types that have no parts.
var (
	Dynamic = &Type{Kind: DynamicKind}
	Text    = &Type{Kind: TextKind}
	Integer = &Type{Kind: IntegerKind}
	Number  = &Type{Kind: NumberKind}
	Boolean = &Type{Kind: BooleanKind}
)

// Record is an object type that the program declares. Configuration has its fields under Terraform's names, and so has the map that it becomes as a dynamic value.
type Record struct {
	// Name is what the type's identifier is made from.
	Name   string
	Fields []*RecordField
}

// RecordField is a field of a Record.
type RecordField struct {
	Name string
	Type *Type
	// Optional lets configuration leave the field out, and it then reads as null. A record with such a field never becomes dynamic.
	Optional bool
}

// Field returns the record's field of that name, or nil.
func (r *Record) Field(name string) *RecordField {
	for _, field := range r.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// ListOf returns the type of a list.
func ListOf(element *Type) *Type { return &Type{Kind: ListKind, Element: element} }

// MapOf returns the type of a map.
func MapOf(element *Type) *Type { return &Type{Kind: MapKind, Element: element} }

var primitives = map[model.TypeKind]*Type{model.StringType: Text, model.IntegerType: Integer, model.NumberType: Number, model.BooleanType: Boolean}

// OfSDK returns the type that a schema's values have in an SDK.
func OfSDK(schema *model.Schema, declared *model.Type) *Type {
	switch {
	case declared.IsPrimitive():
		return primitives[declared.Kind]
	case declared.IsUntyped():
		return Dynamic
	case declared.Kind == model.ListType:
		return ListOf(OfSDK(schema, declared.Element))
	case declared.Kind == model.MapType:
		return MapOf(OfSDK(schema, declared.Element))
	}
	return &Type{Kind: SDKKind, Schema: schema, Declared: declared}
}

// OfProperty returns the type of an output, or of a field of one.
func OfProperty(schema *model.Schema, property *model.Property) *Type {
	return OfSDK(schema, property.Type).WithNull(!property.Required)
}

// ResultOf returns the type of what a lookup gives.
func ResultOf(lookup *model.Schema) *Type {
	return &Type{Kind: SDKKind, Deferred: true, Schema: lookup, Declared: &model.Type{Kind: model.ObjectType, Token: lookup.Token}}
}

// WithNull returns the type with or without null.
func (t *Type) WithNull(nullable bool) *Type {
	changed := *t
	changed.Nullable = nullable && t.Kind != DynamicKind
	return &changed
}

// Later returns the type inside an Output.
func (t *Type) Later() *Type {
	changed := *t
	changed.Deferred = true
	return &changed
}

// Now returns what an Output of the type holds.
func (t *Type) Now() *Type {
	changed := *t
	changed.Deferred = false
	return &changed
}

// IsNumeric reports whether the type is an integer or a number.
func (t *Type) IsNumeric() bool { return t.Kind == IntegerKind || t.Kind == NumberKind }

// IsPrimitive reports whether the type is text, a number or a truth value.
func (t *Type) IsPrimitive() bool {
	return t.IsNumeric() || t.Kind == TextKind || t.Kind == BooleanKind
}

// MayBeNull is true of a dynamic value too.
func (t *Type) MayBeNull() bool { return t.Nullable || t.Kind == DynamicKind }

// Holds reports whether a value of that kind may be anywhere in one of this type.
func (t *Type) Holds(kind Kind) bool {
	inField := func(field *RecordField) bool { return field.Type.Holds(kind) }
	return t.Kind == kind || t.Element != nil && t.Element.Holds(kind) || t.Record != nil && slices.ContainsFunc(t.Record.Fields, inField)
}

// Equal reports whether a language has one type for both.
func (t *Type) Equal(other *Type) bool {
	switch {
	case t.Kind != other.Kind || t.Nullable != other.Nullable || t.Deferred != other.Deferred:
		return false
	case t.Element != nil:
		return t.Element.Equal(other.Element)
	case t.Kind == SDKKind:
		return t.Declared.Kind == other.Declared.Kind && t.Declared.Token == other.Declared.Token
	case t.Kind == ResourceKind:
		return t.Schema.Token == other.Schema.Token
	}
	return t.Record == other.Record && t.Component == other.Component
}

// Binding is something that has a name in the program: a variable, a local, a resource, a component, or what a loop or an Apply binds.
type Binding struct {
	// Name is what its identifier is made from. It may be any text, and other bindings may have the same.
	Name string
	Type *Type
	// IsPosition is true for an integer that counts from zero.
	IsPosition bool
}

var kindNames = map[Kind]string{
	DynamicKind: "any", TextKind: "text", IntegerKind: "integer", NumberKind: "number", BooleanKind: "boolean", ListKind: "list", MapKind: "map",
}

// String spells the type as the signatures in Functions do.
func (t *Type) String() string {
	name := kindNames[t.Kind]
	switch t.Kind {
	case ListKind, MapKind:
		name += "<" + t.Element.String() + ">"
	case RecordKind:
		name = t.Record.Name
	case SDKKind:
		name = t.Declared.String()
	case ResourceKind:
		name = t.Schema.Name()
	case ComponentKind:
		name = t.Component.Name
	}
	if t.Nullable {
		name = "nullable " + name
	}
	if t.Deferred {
		return "output<" + name + ">"
	}
	return name
}
