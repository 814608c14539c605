package golang

import (
	"formwork/internal/model"
)

// sdk spells the types of one resource's schema, and imports the packages that hold them.
type sdk struct {
	schema  *model.Schema
	imports *imports
}

// primitives gives each primitive's type in Go and its name in package pulumi.
var primitives = map[model.TypeKind]struct{ plain, input string }{
	model.StringType:  {"string", "String"},
	model.IntegerType: {"int", "Int"},
	model.NumberType:  {"float64", "Float64"},
	model.BooleanType: {"bool", "Bool"},
}

func (s sdk) qualified(definition *model.Definition, name string) string {
	return s.imports.use(locate(&s.schema.Package, definition.Module).importPath) + "." + name
}

func (s sdk) named(definition *model.Definition) string {
	return s.qualified(definition, typeName(definition))
}

// function is a resource's constructor or getter, or with no verb a lookup.
func (s sdk) function(verb string) string {
	return s.qualified(&s.schema.Definition, verb+typeName(&s.schema.Definition))
}

// erased returns the type as Go sees it. Go has no unions: one with an enum among its members
// becomes that enum's primitive, and any other is untyped.
func (s sdk) erased(t *model.Type) *model.Type {
	if t.Kind != model.UnionType && !t.IsUntyped() {
		return t
	}
	for _, member := range t.Members {
		if member.Kind == model.EnumType {
			return &model.Type{Kind: s.underlying(member)}
		}
	}
	return model.Any
}

// underlying returns an enum's primitive, and any other type's own kind.
func (s sdk) underlying(t *model.Type) model.TypeKind {
	if t.Kind == model.EnumType {
		return s.schema.Definitions[t.Token].Underlying
	}
	return t.Kind
}

// hasPointer reports whether an optional value of the type is held by pointer. The others can be nil as they are.
func (s sdk) hasPointer(t *model.Type) bool {
	t = s.erased(t)
	return t.IsPrimitive() || t.Kind == model.EnumType || t.Kind == model.ObjectType
}

// stem is what the names of a type's inputs and outputs start with, as `pulumi.StringArray` is for
// StringArrayInput and StringArrayOutput.
func (s sdk) stem(t *model.Type) string {
	switch t = s.erased(t); t.Kind {
	case model.ListType:
		return s.stem(t.Element) + "Array"
	case model.MapType:
		return s.stem(t.Element) + "Map"
	case model.ObjectType, model.EnumType:
		return s.named(s.schema.Definitions[t.Token])
	case model.AssetType:
		return "pulumi.AssetOrArchive"
	case model.ArchiveType:
		return "pulumi.Archive"
	}
	return "pulumi." + primitives[t.Kind].input
}

func (s sdk) outputType(t *model.Type, pointer bool) string {
	if pointer {
		return s.stem(t) + "PtrOutput"
	}
	return s.stem(t) + "Output"
}

// valueType is the type of the value that an output holds.
func (s sdk) valueType(t *model.Type, pointer bool) string {
	switch t = s.erased(t); {
	case pointer:
		return "*" + s.valueType(t, false)
	case t.Element != nil:
		return collectionPrefix(t) + s.valueType(t.Element, false)
	case t.IsUntyped():
		return "any"
	case t.IsPrimitive():
		return primitives[t.Kind].plain
	}
	return s.stem(t)
}

// argumentType is the type of an item in a plain list or map.
func (s sdk) argumentType(t *model.Type) string {
	switch {
	case !t.Plain:
		return s.stem(t) + "Input"
	case t.Element != nil:
		return collectionPrefix(t) + s.argumentType(t.Element)
	case t.Kind == model.ObjectType:
		return s.stem(t) + "Args"
	case t.Kind == model.UnionType && !t.Members[0].Plain:
		return "any"
	}
	return s.valueType(t, false)
}

func collectionPrefix(t *model.Type) string {
	if t.Kind == model.ListType {
		return "[]"
	}
	return "map[string]"
}

// clash returns the name of a list or map type that the SDK left out because the name was taken.
func (s sdk) clash(t *model.Type) string {
	if t.Element.Kind != model.ObjectType {
		return ""
	}
	names := s.schema.Definitions[t.Element.Token].SDKNames
	if t.Kind == model.ListType {
		return names[listClashKey]
	}
	return names[mapClashKey]
}
