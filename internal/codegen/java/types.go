package java

import (
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/model"
)

// outputReaches reports whether an output's type, or any type inside it, matches.
func outputReaches(schema *model.Schema, t *model.Type, seen map[string]bool, matches func(*model.Type) bool) bool {
	t = either.OutputType(schema, t)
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

var simpleTypes = map[model.TypeKind]string{
	model.StringType: "String", model.IntegerType: "Integer", model.NumberType: "Double", model.BooleanType: "Boolean",
	model.AnyType: "Object", model.JSONType: "JsonElement", model.AssetType: "AssetOrArchive", model.ArchiveType: "Archive",
}

func (e *emitter) typeName(t *model.Type) string {
	switch t = either.Narrow(t); t.Kind {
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
