package tfmodule

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

func addVariable(schema *model.Schema, d *declaration) error {
	if slices.Contains(model.ModuleArguments, d.name) {
		return hclfile.ErrorAt(d.where, "Terraform allows no variable called %q, as that word has its own meaning in a module block.", d.name)
	}
	property, err := d.property()
	if err != nil {
		return err
	}
	if property.Nullable, err = d.flag("nullable", true); err != nil {
		return err
	}
	if constraint, given := d.arguments["type"]; given {
		if property.Type, err = variableType(schema, d.name, constraint); err != nil {
			return err
		}
	}
	fallback, given := d.arguments["default"]
	if property.Required = !given; given {
		property.Default = defaultOf(schema, property.Type, fallback)
	}
	schema.Properties = append(schema.Properties, property)
	return nil
}

func addOutput(schema *model.Schema, d *declaration) error {
	property, err := d.property()
	schema.Outputs = append(schema.Outputs, property)
	return err
}

// property reads what variables and outputs have in common.
func (d *declaration) property() (*model.Property, error) {
	description, descriptionErr := d.prose("description")
	deprecated, deprecatedErr := d.prose("deprecated")
	secret, secretErr := d.flag("sensitive", false)
	property := &model.Property{Name: d.name, Type: model.Any, Required: true, Description: description, Deprecated: deprecated, Secret: secret}
	return property, cmp.Or(descriptionErr, deprecatedErr, secretErr)
}

func (d *declaration) prose(name string) (string, error) {
	argument, given := d.arguments[name]
	if !given {
		return "", nil
	}
	v := constant(argument)
	if !v.IsScalar() && !v.Is(model.Null) {
		return "", hclfile.ErrorAt(argument.Range(), "%s must be plain text.", name)
	}
	return strings.TrimSpace(v.Text), nil
}

func (d *declaration) flag(name string, otherwise bool) (bool, error) {
	argument, given := d.arguments[name]
	if !given {
		return otherwise, nil
	}
	v := hclfile.Convert(model.BooleanType, constant(argument))
	if !v.Is(model.Bool) {
		return false, hclfile.ErrorAt(argument.Range(), "%s must be true or false.", name)
	}
	return v.Text == "true", nil
}
