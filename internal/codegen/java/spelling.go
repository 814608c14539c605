package java

import (
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Spelling is the Java SDK's.
var Spelling = source.Spelling{
	Input: PropertyName,
	Output: func(schema *model.Schema, owner *model.Definition, property *model.Property) string {
		if owner == &schema.Definition && !schema.Lookup {
			return outputGetter(property)
		}
		return methodName(property)
	},
	Member: enumMember,
	SDK:    func(pkg model.Package) string { return groupID(pkg) + ":" + pkg.Name },
	Named: func(_ *model.Schema, definition *model.Definition, isInput bool) string {
		if isInput && definition.Values == nil {
			return className(definition) + "Args"
		}
		return className(definition)
	},
	Simple: simpleTypes, List: "List<%s>", Map: "Map<String, %s>",
	Declare: func(schema *model.Schema) source.Signature {
		class := className(&schema.Definition)
		arguments := source.Takes("args", class+"Args", source.InputsRole)
		if schema.Lookup {
			return source.Call("public static Output<"+class+"Result> "+functionName(schema), "", source.TypeFirst, arguments, optionsParameter(schema))
		}
		whole := source.Call("public "+class, "", source.TypeFirst, nameParameter, arguments, optionsParameter(schema))
		whole.Text = source.Call("public "+class, "\n", source.TypeFirst, nameParameter, arguments).Text + whole.Text
		return whole
	},
	Get: func(schema *model.Schema) source.Signature {
		class := className(&schema.Definition)
		return source.Call("public static "+class+" get", "", source.TypeFirst, source.WithState(schema, source.Takes("state", class+"State", source.StateRole),
			nameParameter, source.Takes("id", "Output<String>", source.IDRole), optionsParameter(schema))...)
	},
}

var nameParameter = source.Takes("name", "String", source.NameRole)

func optionsParameter(schema *model.Schema) source.Parameter {
	return source.Takes("options", source.OptionsClass(schema), source.OptionsRole)
}
