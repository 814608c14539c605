package yaml

import (
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Spelling is that of the schema itself.
var Spelling = source.Spelling{
	Input: schemaName, Output: schemaName,
	Named: func(_ *model.Schema, definition *model.Definition, _ bool) string { return definition.Name() },
	Simple: map[model.TypeKind]string{
		model.StringType: "String", model.IntegerType: "Integer", model.NumberType: "Number", model.BooleanType: "Boolean",
		model.AnyType: "Any", model.JSONType: "JSON", model.AssetType: "Asset | Archive", model.ArchiveType: "Archive",
	},
	List: "List<%s>", Map: "Map<%s>",
	Declare: func(schema *model.Schema) source.Signature {
		if schema.Lookup {
			return source.Signature{
				Text:       "variables:\n  NAME:\n    fn::invoke:\n      function: " + typeName(schema) + "\n      arguments: {}",
				Parameters: []source.Parameter{source.Takes("arguments", "Map", source.InputsRole)},
			}
		}
		return source.Signature{
			Text:       declaration(schema) + "properties: {}\n    options: {}",
			Parameters: []source.Parameter{nameParameter, source.Takes("properties", "Map", source.InputsRole), source.Takes("options", "Map", source.OptionsRole)},
		}
	},
	Get: func(schema *model.Schema) source.Signature {
		return source.Signature{Text: declaration(schema) + "get:\n      id: ID", Parameters: []source.Parameter{nameParameter, source.Takes("id", "String", source.IDRole)}}
	},
}

var nameParameter = source.Takes("NAME", "String", source.NameRole)

func declaration(schema *model.Schema) string {
	return "resources:\n  NAME:\n    type: " + typeName(schema) + "\n    "
}

func schemaName(_ *model.Schema, _ *model.Definition, property *model.Property) string {
	return property.Name
}
