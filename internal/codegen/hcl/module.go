package hcl

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/model"
)

const (
	// The last release that Terraform and OpenTofu have in common.
	requiredVersion = ">= 1.5"
	dataLabel       = "current"
)

var stringType = &model.Type{Kind: model.StringType}

// providersOf lists the providers that the program uses, each once, by name.
func providersOf(p *program.Program) []model.TerraformProvider {
	var providers []model.TerraformProvider
	for _, resource := range p.Resources {
		if isMapped(resource) && !isCall(resource) {
			providers = append(providers, resource.Schema.Terraform.Provider)
		}
	}
	slices.SortStableFunc(providers, func(a, b model.TerraformProvider) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(providers, func(a, b model.TerraformProvider) bool { return a.Name == b.Name })
}

// providers returns the `terraform` block and a block for each provider.
func (t *translator) providers() []*member {
	settings, required := newBlock("terraform"), newBlock("required_providers")
	settings.set("required_version", literal(requiredVersion))
	members := []*member{{value: settings}}
	for _, provider := range providersOf(t.program) {
		requirement := &object{}
		requirement.set("source", literal(provider.Source))
		if provider.Version != "" {
			requirement.set("version", literal(provider.Version))
		}
		required.set(provider.Name, requirement)
		configuration := &member{value: newBlock("provider", provider.Name)}
		if len(provider.Environment) > 0 {
			configuration.comment = "Reads " + strings.Join(provider.Environment, " and ") + " from the environment."
		}
		members = append(members, configuration)
	}
	if len(required.members) > 0 {
		settings.add(&member{value: required})
	}
	return members
}

// standIn returns the variable that asks for a value which the project does not give Terraform.
// Its Name is its label, and it has no Path.
func (t *translator) standIn(name, description string, of *model.Type, secret bool) *program.Variable {
	for _, variable := range t.standIns {
		if variable.Description == description {
			return variable
		}
	}
	variable := &program.Variable{Name: t.names.declare(variableKind, name), Description: description, Type: of, Secret: secret}
	t.standIns = append(t.standIns, variable)
	return variable
}

// labelledVariables lists the module's variables, with their labels for names.
func (t *translator) labelledVariables() []program.Variable {
	var variables []program.Variable
	for _, variable := range scaffold.UsedVariables(t.program) {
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
		declaration := newBlock(variableKind, variable.Name)
		declaration.set("type", code(typeConstraint(variable.Type)))
		if variable.Description != "" {
			declaration.set("description", constant(variable.Description))
		}
		if variable.Default != nil {
			value := t.value(place{mapping: sameNames, constant: true}, variable.Default)
			declaration.add(&member{path: variable.Default.Info().Path, name: "default", value: value})
		}
		if variable.Secret {
			declaration.set("sensitive", code("true"))
		}
		members = append(members, &member{path: variable.Path, value: declaration})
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
		declaration.add(&member{path: local.Path, name: toIdentifier(local.Name), value: t.value(place{mapping: sameNames}, local.Value)})
	}
	return []*member{{value: declaration}}
}

func (t *translator) data() []*member {
	var members []*member
	for _, dataSource := range t.dataSources {
		members = append(members, &member{value: newBlock("data", dataSource, dataLabel)})
	}
	return members
}

func (t *translator) outputs() []*member {
	var members []*member
	for _, output := range t.program.Outputs {
		declaration := newBlock(outputKind, t.names.label(output.Path))
		declaration.add(&member{path: output.Value.Info().Path, name: "value", value: t.value(place{mapping: sameNames}, output.Value)})
		if output.Secret || t.secrets.in(output.Value) {
			declaration.set("sensitive", code("true"))
		}
		members = append(members, &member{path: output.Path, value: declaration})
	}
	return members
}

// kept returns the blocks and arguments that were imported from HCL without being understood.
func kept(owner model.Path, entries []model.Entry) []*member {
	var members []*member
	for _, entry := range entries {
		members = append(members, &member{path: owner.Key(model.KeptKey).Key(entry.Key), value: code(strings.TrimSpace(entry.Value.Text))})
	}
	return members
}
