package java

import (
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/term"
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

// typeName names the type of an input of the current resource.
func (e *emitter) typeName(t *model.Type) string {
	suffix := "Args"
	if e.atOnce {
		suffix = ""
	}
	return e.declaredType(e.schema, t, func(token string) string { return argsClass(e.schema.Package, e.schema.Definitions[token], suffix) })
}

// declaredType names a schema's type, given the class of each object in it.
func (e *emitter) declaredType(schema *model.Schema, t *model.Type, objectClass func(token string) string) string {
	inner := func(t *model.Type) string { return e.declaredType(schema, t, objectClass) }
	switch t = either.Narrow(t); t.Kind {
	case model.ListType:
		return e.library("List") + "<" + inner(t.Element) + ">"
	case model.MapType:
		return e.library("Map") + "<String, " + inner(t.Element) + ">"
	case model.UnionType:
		return e.library("Either") + "<" + inner(t.Members[0]) + ", " + inner(t.Members[1]) + ">"
	case model.ObjectType:
		return e.sdkClass(objectClass(t.Token))
	case model.EnumType:
		return e.sdkClass(enumClass(schema.Package, schema.Definitions[t.Token]))
	}
	return e.library(simpleTypes[t.Kind])
}

// typeOf names a term's type, with a box for a primitive.
func (e *emitter) typeOf(t *term.Type) string {
	switch {
	case t.Deferred:
		return e.library("Output") + "<" + e.typeOf(t.Now()) + ">"
	case t.Kind == term.ListKind:
		return e.library("List") + "<" + e.typeOf(t.Element) + ">"
	case t.Kind == term.MapKind:
		return e.library("Map") + "<String, " + e.typeOf(t.Element) + ">"
	case t.Kind == term.RecordKind:
		return e.recordClass(t.Record)
	case t.Kind == term.ComponentKind:
		return e.components[t.Component]
	case t.Kind == term.ResourceKind:
		return e.sdkClass(resourceClass(t.Schema))
	case t.Kind == term.SDKKind:
		return e.declaredType(t.Schema, either.OutputType(t.Schema, t.Declared), func(token string) string {
			if token == t.Schema.Token {
				return outputClass(t.Schema.Package, &t.Schema.Definition, "Result")
			}
			return outputClass(t.Schema.Package, t.Schema.Definitions[token], "")
		})
	}
	return simpleTypes[asDeclared(t).Kind]
}

var declaredKinds = map[term.Kind]model.TypeKind{
	term.TextKind: model.StringType, term.IntegerKind: model.IntegerType, term.NumberKind: model.NumberType, term.BooleanKind: model.BooleanType,
	term.ListKind: model.ListType, term.MapKind: model.MapType,
}

// asDeclared returns the type that a schema would state for a term's value.
func asDeclared(t *term.Type) *model.Type {
	kind, isData := declaredKinds[t.Kind]
	switch {
	case !isData:
		return model.Any
	case t.Element != nil:
		return &model.Type{Kind: kind, Element: asDeclared(t.Element)}
	}
	return &model.Type{Kind: kind}
}
