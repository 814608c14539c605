package java

import (
	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/model"
)

var getterSuffixes = map[model.TypeKind]string{
	model.IntegerType: "Integer", model.NumberType: "Double", model.BooleanType: "Boolean", model.ListType: "Object",
}

func (e *emitter) configuration(variables []*program.Variable) {
	if scaffold.ReadsConfig(variables) {
		e.Line("var config = ctx.config();")
	}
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
	e.Write("var ", e.names[variable.Binding], " = ")
	switch {
	case variable.BuiltIn != "":
		e.builtIn(variable)
	case variable.Optional:
		read("get")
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

var builtIns = map[string]string{model.StackName: "ctx.stackName()", model.ProjectName: "ctx.projectName()", model.OrganizationName: "ctx.organizationName()"}

func (e *emitter) builtIn(variable *program.Variable) {
	if code := builtIns[variable.BuiltIn]; code != "" {
		e.Write(code)
		return
	}
	// The runtime does not tell the project's folder, but the program runs in it unless Pulumi.yaml has a `main`, and ours has none.
	e.Write(e.library("System"), `.getProperty("user.dir")`)
}

// key.map(it -> Output.of(it)).orElse(null)
func (e *emitter) optional(x *program.Reference) {
	function, value, typeArgument := "of", e.inner, ""
	if x.Secret {
		function = "ofSecret"
	}
	if slot := either.Narrow(x.Slot); slot.Kind == model.UnionType {
		side := ".ofLeft("
		if either.Key(member(x)) == either.Key(slot.Members[1]) {
			side = ".ofRight("
		}
		value, typeArgument = e.library("Either")+side+value+")", "<"+e.typeName(slot)+">"
	}
	e.Write(e.names[x.Variable.Binding], ".map(", e.inner, " -> ", e.library("Output"), ".", typeArgument, function, "(", value, ")).orElse(null)")
}
