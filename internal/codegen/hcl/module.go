package hcl

import (
	"maps"
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

const dataLabel = "current"

var stringType = &model.Type{Kind: model.StringType}

// standIn returns the variable that asks for a value which the project does not give Terraform.
// Its Name is its label, and it has no Path.
func (t *translator) standIn(name, description string, of *model.Type, secret bool) *program.Variable {
	for _, variable := range t.standIns {
		if variable.Description == description {
			return variable
		}
	}
	variable := &program.Variable{Name: t.names.declare(model.VariableAddress, name), Description: description, Type: of, Secret: secret}
	t.standIns = append(t.standIns, variable)
	return variable
}

// labelledVariables lists the module's variables, with their labels for names.
func (t *translator) labelledVariables() []program.Variable {
	var variables []program.Variable
	for _, variable := range t.program.Variables {
		labelled := *variable
		labelled.Name = t.names.label(variable.Path)
		variables = append(variables, labelled)
	}
	for _, variable := range t.standIns {
		variables = append(variables, *variable)
	}
	return variables
}

func (t *translator) variables() []*member {
	var members []*member
	for _, variable := range t.labelledVariables() {
		declaration := newBlock("variable", variable.Name)
		if !variable.Untyped {
			declaration.set("type", code(typeConstraint(variable.Type)))
		}
		if variable.Description != "" {
			declaration.set("description", constant(variable.Description))
		}
		if variable.Default != nil {
			value := t.value(valueContext{mapping: sameNames, constant: true}, variable.Default)
			declaration.add(&member{path: variable.Default.Info().Path, name: "default", value: value})
		}
		if variable.Secret {
			declaration.set("sensitive", code("true"))
		}
		for _, validation := range variable.Validations {
			declaration.add(t.validation(validation))
		}
		t.mergeKept(declaration, variable.Path, variable.Kept)
		members = append(members, &member{path: variable.Path, comment: variable.Comment, value: declaration})
	}
	return members
}

func typeConstraint(t *model.Type) string {
	switch t.Kind {
	case model.StringType:
		return "string"
	case model.IntegerType, model.NumberType:
		return "number"
	case model.BooleanType:
		return "bool"
	case model.ListType, model.MapType:
		return string(t.Kind) + "(" + typeConstraint(t.Element) + ")"
	}
	return "any"
}

func (t *translator) locals() []*member {
	if len(t.program.Locals) == 0 {
		return nil
	}
	declaration := newBlock("locals")
	for _, local := range t.program.Locals {
		declaration.add(&member{path: local.Path, comment: local.Comment, name: t.names.label(local.Path), value: t.value(plain, local.Value)})
	}
	return []*member{{value: declaration}}
}

func (t *translator) data() []*member {
	var members []*member
	for _, dataSource := range slices.Sorted(maps.Keys(t.dataLabels)) {
		members = append(members, &member{value: newBlock("data", dataSource, t.dataLabels[dataSource])})
	}
	return members
}

func (t *translator) outputs() []*member {
	var members []*member
	for _, output := range t.program.Outputs {
		declaration := newBlock("output", t.names.label(output.Path))
		value := output.Value
		if secret, isSecret := value.(*program.Secret); isSecret {
			value = secret.Text // the block's own mark is enough
		}
		declaration.add(&member{path: output.Value.Info().Path, name: "value", value: t.value(plain, value)})
		if output.Secret || t.secrets.in(output.Value) {
			declaration.set("sensitive", code("true"))
		}
		t.mergeKept(declaration, output.Path, output.Kept)
		members = append(members, &member{path: output.Path, comment: output.Comment, value: declaration})
	}
	return members
}
