package golang

import (
	"slices"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Spelling is the Go SDK's.
var Spelling = source.Spelling{
	Input:  PropertyName,
	Output: spellOutput,
	Member: memberName,
	SDK:    func(pkg model.Package) string { return locate(&pkg, "").modulePath },
	Named: func(_ *model.Schema, definition *model.Definition, isInput bool) string {
		if isInput && definition.Values == nil {
			return typeName(definition) + "Args"
		}
		return typeName(definition)
	},
	Simple: map[model.TypeKind]string{
		model.StringType: "string", model.IntegerType: "int", model.NumberType: "float64", model.BooleanType: "bool",
		model.AnyType: "any", model.JSONType: "any", model.AssetType: "pulumi.AssetOrArchive", model.ArchiveType: "pulumi.Archive",
	},
	List: "[]%s", Map: "map[string]%s",
	Declare: func(schema *model.Schema) source.Signature {
		name := typeName(&schema.Definition)
		if !schema.Lookup {
			return source.Call("func New"+name, " (*"+name+", error)", spellParameter,
				contextParameter, nameParameter, source.Takes("args", "*"+name+"Args", source.InputsRole), optionsParameter)
		}
		parameters := []source.Parameter{contextParameter, source.Takes("opts", "...pulumi.InvokeOption", source.OptionsRole)}
		if schema.SDKNames[argumentsKey] != "" {
			parameters = slices.Insert(parameters, 1, source.Takes("args", name+"OutputArgs", source.InputsRole))
		}
		return source.Call("func "+name+"Output", " "+name+"ResultOutput", spellParameter, parameters...)
	},
	Get: func(schema *model.Schema) source.Signature {
		name := typeName(&schema.Definition)
		return source.Call("func Get"+name, " (*"+name+", error)", spellParameter, contextParameter, nameParameter,
			source.Takes("id", "pulumi.IDInput", source.IDRole), source.Takes("state", "*"+name+"State", source.StateRole), optionsParameter)
	},
}

var (
	contextParameter = source.Takes("ctx", "*pulumi.Context", source.ContextRole)
	nameParameter    = source.Takes("name", "string", source.NameRole)
	optionsParameter = source.Takes("opts", "...pulumi.ResourceOption", source.OptionsRole)
)

func spellParameter(p source.Parameter) string { return p.Name + " " + p.Type }
