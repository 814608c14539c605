package mapping

import (
	"slices"

	"formwork/internal/model"
)

// Attribute is an output of a resource, or a field of an object among its outputs, on both sides.
type Attribute struct {
	// Name is Terraform's, and Property is Pulumi's.
	Name     string
	Property *model.Property
	Types
	// IsListOfOne means that Pulumi has only the item of what Terraform holds in a list or a set.
	IsListOfOne, IsSet, IsBlock bool
	// IsEditionOnly means that only another edition of the provider, or a later version, has it.
	IsEditionOnly bool
}

// Attributes lists the attributes of the object that Pulumi and Terraform have these tokens for. A schema's own token stands for
// the resource's outputs. The pair may lack Terraform's side.
func (p Pair) Attributes(pulumiToken, terraformToken string) (all []Attribute) {
	isRoot := pulumiToken == p.Pulumi.Token
	for _, property := range propertiesOf(p.Pulumi, pulumiToken) {
		field, exists := fieldOf(p.Pulumi, pulumiToken, property.Name)
		if !exists || len(field.At) != 1 || isRoot && property == model.URNOutput && p.Terraform != nil {
			continue
		}
		a := Attribute{Name: field.Name(), Property: property, Types: Types{property.Type, property.Type}}
		if p.Terraform != nil {
			terraform := propertiesOf(p.Terraform, terraformToken)
			i := slices.IndexFunc(terraform, func(other *model.Property) bool { return other.Name == a.Name })
			if i < 0 {
				continue
			}
			a.Terraform, a.IsEditionOnly = terraform[i].Type, terraform[i].Edition != ""
			field, _ = fieldOf(p.Terraform, terraformToken, a.Name)
		}
		a.IsSet, a.IsBlock = IsSet(field) || a.Terraform.Set, a.Terraform.Innermost().Kind == model.ObjectType
		a.IsListOfOne = a.OnlyTerraformHasList() || HoldsOne(field, a.Pulumi) && !a.Pulumi.IsUntyped()
		all = withAttribute(all, a)
	}
	return all
}

// withAttribute adds an attribute. Only the ID can come twice: Pulumi's own comes first, and stays unless Terraform's is not text, as it is then a placeholder.
func withAttribute(all []Attribute, a Attribute) []Attribute {
	i := slices.IndexFunc(all, func(other Attribute) bool { return other.Name == a.Name })
	if i < 0 {
		return append(all, a)
	} else if a.Terraform.Kind != model.StringType {
		all[i] = a
	}
	return all
}

func propertiesOf(schema *model.Schema, token string) []*model.Property {
	if token != schema.Token {
		return schema.Definitions[token].Properties
	}
	outputs := schema.AllOutputs()
	// Pulumi's own ID hides the package's of the same name, and Terraform's may be listed only by that other name.
	if schema.TerraformKind == "" && !schema.Lookup {
		return slices.Concat(outputs, slices.DeleteFunc(slices.Clone(schema.Outputs), func(output *model.Property) bool { return slices.Contains(outputs, output) }))
	}
	return outputs
}

func fieldOf(schema *model.Schema, token, name string) (model.TerraformField, bool) {
	switch {
	case schema.Terraform == nil:
		return model.TerraformField{At: model.Path{}.Key(name)}, true
	case token == schema.Token:
		return schema.Terraform.Output(token, name)
	}
	return schema.Terraform.Field(token, name)
}

// OwnAttributes is Attributes as Pulumi has them: under its own names, with no sets and no lists of one.
func OwnAttributes(pulumi *model.Schema, token string) (all []Attribute) {
	for _, property := range propertiesOf(pulumi, token) {
		if !slices.ContainsFunc(all, func(a Attribute) bool { return a.Name == property.Name }) {
			all = append(all, Attribute{Name: property.Name, Property: property, Types: Types{property.Type, property.Type}})
		}
	}
	return all
}
