package codegen

import (
	"formwork/internal/model"
)

// WithSDKNames returns a copy of a schema in which each field has its name in every target that
// spells it differently. The browser shows these, and cannot link the emitters that know them.
func WithSDKNames(schema *model.Schema) *model.Schema {
	named := *schema
	named.Definition = *withNames(schema, &schema.Definition)
	named.Definitions = make(map[string]*model.Definition, len(schema.Definitions))
	for token, definition := range schema.Definitions {
		named.Definitions[token] = withNames(schema, definition)
	}
	named.Terraform = nil
	return &named
}

func withNames(schema *model.Schema, definition *model.Definition) *model.Definition {
	named := *definition
	named.Properties = make([]*model.Property, len(definition.Properties))
	for i, property := range definition.Properties {
		field := *property
		field.SDKNames = map[string]string{}
		for target, e := range emitters {
			if e.propertyName == nil {
				continue
			}
			if name := e.propertyName(schema, definition, property); name != "" && name != property.Name {
				field.SDKNames[target] = name
			}
		}
		named.Properties[i] = &field
	}
	return &named
}
