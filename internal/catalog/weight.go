package catalog

import "formwork/internal/model"

// These are about what each part of a schema takes in memory, beside its prose.
const (
	bytesPerProperty = 600
	bytesPerValue    = 200
	bytesPerRule     = 600
)

// bytesOf estimates what a schema takes in memory, with its twin.
func bytesOf(schema *model.Schema) int {
	if schema == nil {
		return 0
	}
	bytes := len(schema.Guide) + len(schema.Rules)*bytesPerRule + bytesOf(schema.Pulumi)
	add := func(properties []*model.Property) {
		for _, property := range properties {
			bytes += bytesPerProperty + len(property.Description)
		}
	}
	add(schema.Properties)
	add(schema.Outputs)
	for _, definition := range schema.Definitions {
		add(definition.Properties)
		bytes += len(definition.Values) * bytesPerValue
	}
	if module := schema.TerraformModule; module != nil {
		for _, file := range module.Files {
			bytes += len(file.Text)
		}
	}
	return bytes
}
