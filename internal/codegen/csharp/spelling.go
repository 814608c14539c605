package csharp

import (
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// Spelling is the .NET SDK's.
var Spelling = source.Spelling{
	Input: PropertyName, Output: PropertyName, Member: enumMember, SDK: packageNamespace,
	Named: func(schema *model.Schema, definition *model.Definition, isInput bool) string {
		if isInput && definition.Values == nil {
			return unqualified(argsClass(schema, definition))
		}
		return naming.UpperFirstRune(definition.Name())
	},
	Simple: map[model.TypeKind]string{
		model.StringType: "string", model.IntegerType: "int", model.NumberType: "double", model.BooleanType: "bool",
		model.AnyType: "object", model.JSONType: "JsonElement", model.AssetType: "AssetOrArchive", model.ArchiveType: "Archive",
	},
	List: "List<%s>", Map: "Dictionary<string, %s>",
	Declare: func(schema *model.Schema) source.Signature {
		class := unqualified(resourceClass(schema))
		if schema.Lookup {
			return source.Call("public static Output<"+class+"Result> "+class+".Invoke", "", spellParameter,
				source.Takes("args", class+"InvokeArgs", source.InputsRole), optionsParameter(schema))
		}
		return source.Call("public "+class, "", spellParameter, nameParameter, source.Takes("args", class+"Args", source.InputsRole), optionsParameter(schema))
	},
	Get: func(schema *model.Schema) source.Signature {
		class := unqualified(resourceClass(schema))
		return source.Call("public static "+class+" Get", "", spellParameter, source.WithState(schema, source.Takes("state", class+"State?", source.StateRole),
			nameParameter, source.Takes("id", "Input<string>", source.IDRole), optionsParameter(schema))...)
	},
}

var nameParameter = source.Takes("name", "string", source.NameRole)

func optionsParameter(schema *model.Schema) source.Parameter {
	return source.Takes("options", source.OptionsClass(schema)+"?", source.OptionsRole)
}

func spellParameter(p source.Parameter) string {
	if strings.HasSuffix(p.Type, "?") {
		return source.TypeFirst(p) + " = null"
	}
	return source.TypeFirst(p)
}

func unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
