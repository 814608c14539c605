package csharp

import (
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

var getterSuffixes = map[model.TypeKind]string{
	model.IntegerType: "Int32", model.NumberType: "Double", model.BooleanType: "Boolean",
}

func (e *emitter) configuration(variables []*program.Variable) {
	e.Line("var config = new Config();")
	for _, variable := range variables {
		e.Span(variable.Path, func() { e.variable(variable) })
	}
}

// var replicas = config.GetInt32("replicas") ?? 3;
func (e *emitter) variable(variable *program.Variable) {
	getter := "Require"
	if variable.Default != nil {
		getter = "Get"
	}
	if variable.Secret {
		getter += "Secret"
	}
	getter += getterSuffixes[variable.Type.Kind]
	if variable.Type.Kind == model.ListType {
		getter += "Object<" + e.bareType(variable.Type.Element) + "[]>"
	}
	e.Comment("//", variable.Description)
	e.Write("var ", e.variables[variable], " = config.", getter, "(", quote(variable.Name), ")")
	switch {
	case variable.Default == nil:
	case variable.Secret:
		e.Write(" ?? Output.CreateSecret(")
		e.defaultValue(variable)
		e.Write(")")
	default:
		e.Write(" ?? ")
		e.defaultValue(variable)
	}
	e.Line(";")
}

func (e *emitter) defaultValue(variable *program.Variable) {
	if list, ok := variable.Default.(*program.List); ok && variable.Type.Kind == model.ListType {
		e.items("new "+e.bareType(variable.Type.Element)+"[]", list, asItem)
		return
	}
	e.value(variable.Default, asItem)
}
