package python

import (
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Spelling is the Python SDK's.
var Spelling = source.Spelling{
	Input: PropertyName,
	Output: func(_ *model.Schema, _ *model.Definition, property *model.Property) string {
		return fieldName(property.Name)
	},
	Member: enumMemberName,
	SDK:    func(pkg model.Package) string { return strings.ReplaceAll(importName(pkg), "_", "-") },
	Named: func(schema *model.Schema, definition *model.Definition, isInput bool) string {
		if isInput && definition.Values == nil {
			return argsClassName(schema, definition)
		}
		return className(definition)
	},
	Simple: map[model.TypeKind]string{
		model.StringType: "str", model.IntegerType: "int", model.NumberType: "float", model.BooleanType: "bool",
		model.AnyType: "Any", model.JSONType: "Any", model.AssetType: "Asset | Archive", model.ArchiveType: "Archive",
	},
	List: "Sequence[%s]", Map: "Mapping[str, %s]",
	Declare: func(schema *model.Schema) source.Signature {
		class := className(&schema.Definition)
		if schema.Lookup {
			return source.Call("def "+functionName(&schema.Definition), " -> Output["+class+"Result]", spellParameter,
				source.Takes("opts", "InvokeOptions | None", source.OptionsRole), source.Takes("**inputs", "", source.InputsRole))
		}
		byKeyword := source.Call(class, "", spellParameter, nameParameter, optionsParameter, source.Takes("**inputs", "", source.InputsRole))
		arguments := source.Takes("args", class+"Args", source.InputsRole)
		byKeyword.Text += "\n" + source.Call(class, "", spellParameter, nameParameter, arguments, optionsParameter).Text
		byKeyword.Parameters = append(byKeyword.Parameters, arguments)
		return byKeyword
	},
	Get: func(schema *model.Schema) source.Signature {
		parameters := []source.Parameter{nameParameter, source.Takes("id", "Input[str]", source.IDRole), optionsParameter}
		if schema.GetTakesState {
			parameters = append(parameters, source.Takes("**state", "", source.StateRole))
		}
		return source.Call("@staticmethod\ndef get", " -> "+className(&schema.Definition), spellParameter, parameters...)
	},
}

var (
	nameParameter    = source.Takes("resource_name", "str", source.NameRole)
	optionsParameter = source.Takes("opts", "ResourceOptions | None", source.OptionsRole)
)

func spellParameter(p source.Parameter) string {
	switch {
	case p.Type == "":
		return p.Name
	case p.Role == source.OptionsRole:
		return source.NameFirst(p) + " = None"
	}
	return source.NameFirst(p)
}
