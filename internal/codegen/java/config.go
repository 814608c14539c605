package java

import (
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

var getterSuffixes = map[model.TypeKind]string{
	model.IntegerType: "Integer", model.NumberType: "Double", model.BooleanType: "Boolean", model.ListType: "Object",
}

func (e *emitter) configuration(variables []*program.Variable) {
	e.Line("var config = ctx.config();")
	for _, variable := range variables {
		e.Span(variable.Path, func() { e.variable(variable) })
	}
}

// var replicas = config.getInteger("replicas").orElse(3);
func (e *emitter) variable(variable *program.Variable) {
	arguments := quote(variable.Name)
	if variable.Type.Kind == model.ListType {
		arguments += ", " + e.library("TypeShape") + ".list(" + e.typeName(variable.Type.Element) + ".class)"
	}
	read := func(getter string) {
		e.Write("config.", getter, getterSuffixes[variable.Type.Kind], "(", arguments, ")")
	}
	readWithDefault := func() {
		read("get")
		e.call(".orElse", func() { e.typed(variable.Default) })
	}
	e.comment(variable.Description)
	e.Write("var ", e.variables[variable], " = ")
	switch {
	case variable.Default == nil && variable.Secret:
		read("requireSecret")
	case variable.Default == nil:
		read("require")
	case variable.Secret:
		e.call(e.library("Output")+".ofSecret", readWithDefault)
	default:
		readWithDefault()
	}
	e.Line(";")
}
