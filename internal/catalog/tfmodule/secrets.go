package tfmodule

import (
	"maps"
	"slices"

	"formwork/internal/model"
	"formwork/internal/secrets"
	"formwork/internal/tfconfig"
)

// protectSecrets keeps secrets out of the schema, which every visitor is sent: the defaults of inputs that are secret
// though not marked, and the values that a validation lists for a secret. An input that only its use shows to be one gets a rule.
func protectSecrets(config *tfconfig.Module, schema *model.Schema) {
	// The server still evaluates the conditions that these rules came from.
	schema.Rules = slices.DeleteFunc(schema.Rules, func(rule model.Rule) bool {
		input := schema.PropertyAt(rule.At)
		if input == nil || input.Type.Innermost().Kind == model.BooleanType {
			return false
		}
		listed := model.NewList(slices.Concat(rule.Allowed, rule.Except)...)
		return input.Secret && secrets.IsWrittenIn("secret", listed) || secrets.IsWrittenIn(input.Name, listed)
	})
	for _, path := range secrets.InputsUsedAsSecrets(config.Blocks()) {
		input, t := schema.Property(path[0].Key), schema.TypeAt(path)
		if input.Secret || t != nil && t.Kind != model.StringType && t.Kind != model.AnyType {
			continue
		}
		schema.Rules = append(schema.Rules, model.Rule{At: path, Secret: true})
		for end := 1; end <= len(path); end++ {
			if holder := schema.PropertyAt(path[:end]); holder != nil && holder.Default.Len()+len(holder.Default.Literal()) > 0 {
				holder.Default = nil
			}
		}
	}
	for _, definition := range append(slices.Collect(maps.Values(schema.Definitions)), &schema.Definition) {
		for _, property := range definition.Properties {
			if secrets.IsWrittenIn(property.Name, property.Default) {
				property.Default = nil
			}
		}
	}
}
