package tfmodule

import (
	"strings"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

func addVariable(config *tfconfig.Module, schema *model.Schema, v *tfconfig.Variable) (err error) {
	if v.Err != nil {
		return v.Err
	}
	input := propertyOf(v.Declaration)
	input.Required, input.Default, input.Nullable = v.Default == nil, tfconfig.ShownDefault(v.Default, v.Sensitive), v.Nullable
	if v.Type != nil {
		input.Type, err = config.TypeIn(schema, v)
	}
	schema.Properties = append(schema.Properties, input)
	return err
}

func propertyOf(d tfconfig.Declaration) *model.Property {
	return &model.Property{Name: d.Name, Type: model.Any, Required: true, Description: forPage(d.Description), Deprecated: forPage(d.Deprecated), Secret: d.Sensitive}
}

func forPage(prose string) string { return strings.TrimSpace(strings.ReplaceAll(prose, "\r\n", "\n")) }
