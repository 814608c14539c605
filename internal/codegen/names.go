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
	named, twins := *schema, twinDefinitions(schema)
	named.Definition = *withNames(schema, &schema.Definition, twins[schema.Token])
	named.Definitions = make(map[string]*model.Definition, len(schema.Definitions))
	for token, definition := range schema.Definitions {
		named.Definitions[token] = withNames(schema, definition, twins[token])
	}
	named.Guide, named.ImportGuide, named.HasTwin = "", "", schema.Pulumi != nil
	if mapping := schema.Terraform; mapping != nil {
		named.Terraform = &model.TerraformMapping{Type: mapping.Type, Provider: mapping.Provider, Exhaustive: mapping.Exhaustive, Fields: mapping.Fields, Outputs: mapping.Outputs}
	}
	return &named
}

// twinDefinitions returns what stands in a Terraform type's twin for the type itself and for each object
// among its inputs, by token. An object that Pulumi has several types for gets the first.
func twinDefinitions(schema *model.Schema) map[string]*model.Definition {
	twin, twins := schema.Pulumi, map[string]*model.Definition{}
	var visit func(own, other *model.Definition)
	visit = func(own, other *model.Definition) {
		if own == nil || other == nil || twins[own.Token] != nil {
			return
		}
		twins[own.Token] = other
		for _, property := range own.Properties {
			if partner := twin.Terraform.Property(other, property.Name); partner != nil {
				visit(schema.Definitions[property.Type.Innermost().Token], twin.Definitions[partner.Type.Innermost().Token])
			}
		}
	}
	if twin != nil {
		visit(&schema.Definition, &twin.Definition)
	}
	return twins
}

func withNames(schema *model.Schema, definition, inTwin *model.Definition) *model.Definition {
	named := *definition
	named.Properties = make([]*model.Property, len(definition.Properties))
	for i, property := range definition.Properties {
		field := *property
		field.SDKNames = map[string]string{}
		var partner *model.Property
		if inTwin != nil {
			partner = schema.Pulumi.Terraform.Property(inTwin, property.Name)
		}
		for target, e := range emitters {
			name := ""
			if partner != nil && !model.IsTerraformTarget(target) {
				name = e.spelling.Input(schema.Pulumi, inTwin, partner)
			} else if schema.TerraformKind == "" && schema.TerraformModule == nil {
				name = e.spelling.Input(schema, definition, property)
			}
			if name != "" && name != property.Name {
				field.SDKNames[target] = name
			}
		}
		named.Properties[i] = &field
	}
	return &named
}
