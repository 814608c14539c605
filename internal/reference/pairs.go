package reference

import (
	"cmp"

	"formwork/internal/model"
)

// partnerOf returns the same type as the other tool has it, or nil.
func (b Builder) partnerOf(schema *model.Schema) (*model.Schema, error) {
	if schema.Pulumi != nil {
		// The twin itself lacks the provider's rules.
		paired, err := b.Types.Lookup(schema.Pulumi.Token)
		if paired == nil || paired.Terraform == nil || paired.Terraform.Type != schema.Terraform.Type {
			return schema.Pulumi, err
		}
		return paired, err
	}
	if schema.Terraform == nil || schema.TerraformKind != "" || schema.TerraformModule != nil {
		return nil, nil
	}
	name := schema.Terraform.Type
	if schema.Lookup {
		name = model.DataPrefix + name
	} else if model.IsProviderType(schema.Type) {
		name = model.ProviderPrefix + schema.Terraform.Provider.Name
	}
	terraform, err := b.Types.Lookup(name)
	if terraform == nil || terraform.Pulumi == nil || terraform.Pulumi.Token != schema.Token {
		return nil, err
	}
	return terraform, err
}

// describedBy chooses between a type and its partner for a target. Each tool's own schema is exact, but
// a Pulumi schema that has prose and examples serves HCL too.
func describedBy(listed, partner *model.Schema, target string) *model.Schema {
	isOwn := (listed.TerraformKind != "") == (target == hclTarget)
	if partner == nil || isOwn || listed.TerraformKind == "" && listed.Credit == "" && listed.Description+listed.Guide != "" {
		return listed
	}
	return partner
}

// anchorNames returns what the listed type calls each object and field of the shown one, so that a page
// has the same anchors in every language.
func anchorNames(shown, listed *model.Schema) map[place]string {
	names := map[place]string{}
	if shown == listed {
		return names
	}
	pulumi, terraform := shown, listed
	if shown.TerraformKind != "" {
		pulumi, terraform = listed, shown
	}
	note := func(inPulumi, inTerraform place, pulumiName, terraformName string) {
		if shown == pulumi {
			names[inPulumi] = terraformName
		} else {
			names[inTerraform] = cmp.Or(names[inTerraform], pulumiName)
		}
	}
	seen := map[[2]string]bool{}
	var visit func(ours, theirs *model.Definition, fieldOf func(token, name string) (model.TerraformField, bool))
	visit = func(ours, theirs *model.Definition, fieldOf func(token, name string) (model.TerraformField, bool)) {
		for _, property := range ours.Properties {
			field, exists := fieldOf(ours.Token, property.Name)
			partner := theirs.Property(field.Name())
			if !exists || partner == nil {
				continue
			}
			note(place{ours.Token, property.Name}, place{theirs.Token, partner.Name}, property.Name, partner.Name)
			inner, other := pulumi.Definitions[property.Type.Innermost().Token], terraform.Definitions[partner.Type.Innermost().Token]
			if inner != nil && other != nil && !seen[[2]string{inner.Token, other.Token}] {
				seen[[2]string{inner.Token, other.Token}] = true
				note(place{token: inner.Token}, place{token: other.Token}, inner.Name(), other.Name())
				visit(inner, other, pulumi.Terraform.Field)
			}
		}
	}
	visit(&pulumi.Definition, &terraform.Definition, pulumi.Terraform.Field)
	visit(&model.Definition{Token: pulumi.Token, Properties: pulumi.Outputs}, &model.Definition{Token: terraform.Token, Properties: terraform.Outputs}, pulumi.Terraform.Output)
	return names
}
