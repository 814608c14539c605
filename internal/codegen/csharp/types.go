package csharp

import (
	"strings"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// isStruct reports whether the SDK's type cannot be null.
func isStruct(t *model.Type) bool {
	switch either.Narrow(t).Kind {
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
	switch narrowed := either.Narrow(t); {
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
	switch t = either.Narrow(t); t.Kind {
	case model.ListType:
		e.use(immutableNamespace)
		return "ImmutableArray<" + inner(t.Element) + ">"
	case model.MapType:
		e.use(immutableNamespace)
		return "ImmutableDictionary<string, " + inner(t.Element) + ">"
	case model.UnionType:
		return "Union<" + strings.Join([]string{inner(t.Members[0]), inner(t.Members[1])}, ", ") + ">"
	case model.ObjectType:
		if e.takesNoOutputs {
			return e.qualified(e.schema, plainArgsClass(e.schema, e.schema.Definitions[t.Token]))
		}
		return e.qualified(e.schema, argsClass(e.schema, e.schema.Definitions[t.Token]))
	case model.EnumType:
		return e.qualified(e.schema, enumType(e.schema.Package, e.schema.Definitions[t.Token]))
	case model.JSONType:
		e.use(jsonNamespace)
		return "JsonElement"
	}
	return simpleTypes[t.Kind]
}

var termTypes = map[term.Kind]string{
	term.DynamicKind: "object?", term.TextKind: "string", term.IntegerKind: "int", term.NumberKind: "double", term.BooleanKind: "bool",
}

// typeOf spells the program's own type for a term.
func (e *emitter) typeOf(t *term.Type) string {
	switch {
	case t.Deferred:
		return "Output<" + e.typeOf(t.Now()) + ">"
	case t.Nullable:
		return e.typeOf(t.WithNull(false)) + "?"
	}
	switch t.Kind {
	case term.ListKind:
		return e.typeOf(t.Element) + "[]"
	case term.MapKind:
		e.use(genericNamespace)
		return "Dictionary<string, " + e.typeOf(t.Element) + ">"
	case term.RecordKind:
		return e.classes[t.Record]
	case term.ComponentKind:
		return e.classes[t.Component]
	case term.ResourceKind:
		return e.qualified(t.Schema, resourceClass(t.Schema))
	case term.SDKKind:
		return e.outputType(t.Schema, either.OutputType(t.Schema, t.Declared))
	}
	return termTypes[t.Kind]
}

// outputType spells a type as an SDK's outputs have it.
func (e *emitter) outputType(schema *model.Schema, t *model.Type) string {
	switch t.Kind {
	case model.ObjectType:
		return e.qualified(schema, outputClass(schema, t.Token))
	case model.EnumType:
		return e.qualified(schema, enumType(schema.Package, schema.Definitions[t.Token]))
	}
	return e.spell(t, func(inner *model.Type) string { return e.outputType(schema, inner) })
}

// isValueType reports whether null makes another type of it, which must be unwrapped.
func isValueType(t *term.Type) bool {
	return t.IsNumeric() || t.Kind == term.BooleanKind || t.Kind == term.SDKKind && isStruct(t.Declared)
}
