package csharp

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/model"
)

var getterSuffixes = map[model.TypeKind]string{
	model.IntegerType: "Int32", model.NumberType: "Double", model.BooleanType: "Boolean",
}

func (e *emitter) configuration(variables []*program.Variable) layout.Doc {
	var lines []layout.Doc
	if scaffold.ReadsConfig(variables) {
		lines = append(lines, layout.Text("var config = new Config();"))
	}
	for _, variable := range variables {
		declaration := line("var "+e.name(variable.Binding)+" = ", e.variable(variable), ";")
		lines = append(lines, layout.Span(variable.Path, layout.Concat(layout.Comment("//", variable.Description), declaration)))
	}
	return stacked(lines)
}

// config.GetInt32("replicas") ?? 3
func (e *emitter) variable(variable *program.Variable) code {
	if variable.BuiltIn != "" {
		return text(e.builtIn(variable.BuiltIn))
	}
	getter := "Require"
	if variable.Default != nil || variable.Optional {
		getter = "Get"
	}
	if variable.Secret {
		getter += "Secret"
	}
	getter += getterSuffixes[variable.Type.Kind]
	if variable.Type.Kind == model.ListType {
		getter += "Object<" + e.bareType(variable.Type.Element) + "[]>"
	}
	setting := "config." + getter + "(" + quote(variable.Name) + ")"
	switch {
	case variable.Default == nil:
		return text(setting)
	case variable.Secret:
		return prefixed(setting+" ?? ", call("Output.CreateSecret", e.defaultValue(variable)))
	}
	return prefixed(setting+" ?? ", e.defaultValue(variable))
}

func (e *emitter) defaultValue(variable *program.Variable) code {
	if list, ok := variable.Default.(*program.List); ok && variable.Type.Kind == model.ListType {
		return e.items("new "+e.bareType(variable.Type.Element)+"[]", list, asItem)
	}
	return e.value(variable.Default, asItem)
}

var builtIns = map[string]string{
	model.StackName: "StackName", model.ProjectName: "ProjectName", model.OrganizationName: "OrganizationName", model.RootDirectory: "RootDirectory",
}

func (e *emitter) builtIn(name string) string {
	if name == model.WorkingDirectory {
		e.use(ioNamespace)
		return "Directory.GetCurrentDirectory()"
	}
	return "Deployment.Instance." + builtIns[name]
}

// key is null ? null : (Input<string>)key
func (e *emitter) optional(x *program.Reference) code {
	name, unset := e.name(x.Variable.Binding), "null"
	value := name
	if x.From.Kind == model.ListType {
		unset += "!" // the SDKs' properties for lists do not admit that they may be null
	} else if isStruct(x.From) && !x.Read.Type().Deferred {
		value += ".Value"
	}
	return text(name, " is null ? ", unset, " : (", e.inputType(x.Slot), ")", value)
}
