package typescript

import (
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// Spelling is the Node.js SDK's.
var Spelling = source.Spelling{
	Input: PropertyName, Output: PropertyName, Member: enumMemberName, SDK: packageName,
	Named: func(schema *model.Schema, definition *model.Definition, isInput bool) string {
		// These SDKs keep the names that they had before inputs got classes of their own.
		compatibility := schema.Package.Languages.NodeJS.Compatibility
		if isInput && definition.Values == nil && compatibility != "tfbridge20" && compatibility != "kubernetes20" {
			return naming.UpperFirstRune(definition.Name()) + "Args"
		}
		return naming.UpperFirstRune(definition.Name())
	},
	Simple: map[model.TypeKind]string{
		model.StringType: "string", model.IntegerType: "number", model.NumberType: "number", model.BooleanType: "boolean",
		model.AnyType: "any", model.JSONType: "any", model.AssetType: "Asset | Archive", model.ArchiveType: "Archive",
	},
	List: "%s[]", Map: "{[key: string]: %s}",
	Declare: func(schema *model.Schema) source.Signature {
		class := naming.UpperFirstRune(schema.Name())
		options := source.Takes("opts?", source.OptionsClass(schema), source.OptionsRole)
		if schema.Lookup {
			return source.Call("function "+functionName(schema.Name())+"Output", ": Output<"+class+"Result>", source.NameFirst,
				source.Takes("args", class+"OutputArgs", source.InputsRole), options)
		}
		return source.Call("new "+class, ";", source.NameFirst,
			source.Takes("name", "string", source.NameRole), source.Takes("args", class+"Args", source.InputsRole), options)
	},
	Get: func(schema *model.Schema) source.Signature {
		class := naming.UpperFirstRune(schema.Name())
		return source.Call("static get", ": "+class, source.NameFirst, source.WithState(schema, source.Takes("state?", class+"State", source.StateRole),
			source.Takes("name", "string", source.NameRole), source.Takes("id", "Input<ID>", source.IDRole),
			source.Takes("opts?", source.OptionsClass(schema), source.OptionsRole))...)
	},
}
