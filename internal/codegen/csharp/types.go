package csharp

import (
	"slices"
	"strings"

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
// and types a wider one as object.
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
		return &model.Type{Kind: model.UnionType, Members: distinct, Plain: t.Plain}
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

func underlying(schema *model.Schema, enum *model.Type) *model.Type {
	return &model.Type{Kind: schema.Definitions[enum.Token].Underlying}
}

// isStruct reports whether the SDK's type cannot be null.
func isStruct(t *model.Type) bool {
	switch narrow(t).Kind {
	case model.StringType, model.AnyType, model.AssetType, model.ArchiveType, model.MapType, model.ObjectType:
		return false
	}
	return true
}

var simpleTypes = map[model.TypeKind]string{
	model.StringType: "string", model.IntegerType: "int", model.NumberType: "double", model.BooleanType: "bool",
	model.AnyType: "object", model.AssetType: "AssetOrArchive", model.ArchiveType: "Archive",
}

// bareType spells a type with no Input in it, as the items of an InputList have.
func (e *emitter) bareType(t *model.Type) string { return e.spell(t, e.bareType) }

// inputType spells the type of an item in a plain collection or union.
func (e *emitter) inputType(t *model.Type) string {
	switch narrowed := narrow(t); {
	case t.Plain, t.Kind == model.UnionType && narrowed.Kind == model.AnyType:
		return e.spell(t, e.inputType)
	case t.Kind == model.ListType:
		return "InputList<" + e.bareType(t.Element) + ">"
	case t.Kind == model.MapType:
		return "InputMap<" + e.bareType(t.Element) + ">"
	case t.Kind == model.JSONType:
		return "InputJson"
	case narrowed.Kind == model.UnionType:
		return "Input" + e.bareType(t)
	}
	return "Input<" + e.bareType(t) + ">"
}

func (e *emitter) spell(t *model.Type, inner func(*model.Type) string) string {
	switch t = narrow(t); t.Kind {
	case model.ListType:
		e.use(immutableNamespace)
		return "ImmutableArray<" + inner(t.Element) + ">"
	case model.MapType:
		e.use(immutableNamespace)
		return "ImmutableDictionary<string, " + inner(t.Element) + ">"
	case model.UnionType:
		return "Union<" + strings.Join([]string{inner(t.Members[0]), inner(t.Members[1])}, ", ") + ">"
	case model.ObjectType:
		return e.qualified(argsClass(e.schema, e.schema.Definitions[t.Token]))
	case model.EnumType:
		return e.qualified(enumType(e.schema.Package, e.schema.Definitions[t.Token]))
	case model.JSONType:
		e.use(jsonNamespace)
		return "JsonElement"
	}
	return simpleTypes[t.Kind]
}
