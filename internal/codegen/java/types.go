package java

import (
	"slices"

	"formwork/internal/model"
)

// key is equal for the types that the SDK spells alike.
func key(t *model.Type) string {
	t = narrow(t)
	switch t.Kind {
	case model.ListType, model.MapType:
		return string(t.Kind) + "<" + key(t.Element) + ">"
	case model.UnionType:
		return "<" + key(t.Members[0]) + "|" + key(t.Members[1]) + ">"
	}
	return string(t.Kind) + t.Token
}

// narrow returns the type that the SDK declares for t. It keeps a union of two distinct members,
// and types a wider one as Object.
func narrow(t *model.Type) *model.Type {
	if t.Kind != model.UnionType {
		return t
	}
	var distinct []*model.Type
	for _, member := range t.Members {
		if !slices.ContainsFunc(distinct, func(other *model.Type) bool { return key(other) == key(member) }) {
			distinct = append(distinct, member)
		}
	}
	switch len(distinct) {
	case 1:
		return distinct[0]
	case 2:
		return &model.Type{Kind: model.UnionType, Members: distinct}
	}
	return model.Any
}

// memberFor returns the alternative of the narrowed slot that takes a value of type t.
// It is Any for a value of the wrong type.
func memberFor(slot, t *model.Type) *model.Type {
	members := narrow(slot).Alternatives()
	if i := slices.IndexFunc(members, func(m *model.Type) bool { return key(m) == key(t) }); i >= 0 {
		return members[i]
	}
	if i := slices.IndexFunc(members, (*model.Type).IsUntyped); i >= 0 {
		return members[i]
	}
	return model.Any
}

// outputType returns the type that the SDK declares for an output, where a union with an enum is its primitive.
func outputType(schema *model.Schema, t *model.Type) *model.Type {
	switch t.Kind {
	case model.ListType, model.MapType:
		return &model.Type{Kind: t.Kind, Element: outputType(schema, t.Element)}
	case model.UnionType:
		union := &model.Type{Kind: model.UnionType}
		for _, member := range t.Members {
			if member.Kind == model.EnumType {
				return underlying(schema, member)
			}
			union.Members = append(union.Members, outputType(schema, member))
		}
		return narrow(union)
	}
	return t
}

// outputReaches reports whether an output's type, or any type inside it, matches.
func outputReaches(schema *model.Schema, t *model.Type, seen map[string]bool, matches func(*model.Type) bool) bool {
	t = outputType(schema, t)
	inside := slices.Clone(t.Members)
	switch {
	case t.Element != nil:
		inside = append(inside, t.Element)
	case t.Kind == model.ObjectType && !seen[t.Token]:
		seen[t.Token] = true
		for _, property := range schema.Definitions[t.Token].Properties {
			inside = append(inside, property.Type)
		}
	}
	return matches(t) || slices.ContainsFunc(inside, func(inner *model.Type) bool { return outputReaches(schema, inner, seen, matches) })
}

func underlying(schema *model.Schema, enum *model.Type) *model.Type {
	return &model.Type{Kind: schema.Definitions[enum.Token].Underlying}
}

var simpleTypes = map[model.TypeKind]string{
	model.StringType: "String", model.IntegerType: "Integer", model.NumberType: "Double", model.BooleanType: "Boolean",
	model.AnyType: "Object", model.JSONType: "JsonElement", model.AssetType: "AssetOrArchive", model.ArchiveType: "Archive",
}

func (e *emitter) typeName(t *model.Type) string {
	switch t = narrow(t); t.Kind {
	case model.ListType:
		return e.library("List") + "<" + e.typeName(t.Element) + ">"
	case model.MapType:
		return e.library("Map") + "<String, " + e.typeName(t.Element) + ">"
	case model.UnionType:
		return e.library("Either") + "<" + e.typeName(t.Members[0]) + ", " + e.typeName(t.Members[1]) + ">"
	case model.ObjectType:
		return e.class(argsClass(e.schema.Package, e.schema.Definitions[t.Token]))
	case model.EnumType:
		return e.class(enumClass(e.schema.Package, e.schema.Definitions[t.Token]))
	}
	return e.library(simpleTypes[t.Kind])
}
