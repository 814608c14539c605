package codegen

import (
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// SpellingOf returns how a language names things, or nil for a target that is no language.
func SpellingOf(target string) *source.Spelling { return emitters[target].spelling }

// WithSDKNames returns a copy of a schema in which each field has its name in every target that
// spells it differently. The browser shows these, and cannot link the emitters that know them.
func WithSDKNames(schema *model.Schema) *model.Schema {
	named := *schema
	named.Definition = *withNames(schema, &schema.Definition)
	named.Definitions = make(map[string]*model.Definition, len(schema.Definitions))
	for token, definition := range schema.Definitions {
		named.Definitions[token] = withNames(schema, definition)
	}
	named.Terraform, named.Guide, named.ImportGuide = nil, "", ""
	return &named
}

func withNames(schema *model.Schema, definition *model.Definition) *model.Definition {
	named := *definition
	named.Properties = make([]*model.Property, len(definition.Properties))
	for i, property := range definition.Properties {
		field := *property
		field.SDKNames = map[string]string{}
		for target, e := range emitters {
			if name := e.spelling.Input(schema, definition, property); name != "" && name != property.Name {
				field.SDKNames[target] = name
			}
		}
		named.Properties[i] = &field
	}
	return &named
}
