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
	terraform, err := b.Types.Lookup(terraformName(schema))
	if terraform == nil || terraform.Pulumi == nil || terraform.Pulumi.Token != schema.Token {
		return nil, err
	}
	return terraform, err
}

func terraformName(pulumi *model.Schema) string {
	switch {
	case pulumi.Lookup:
		return model.DataPrefix + pulumi.Terraform.Type
	case model.IsProviderType(pulumi.Type):
		return model.ProviderPrefix + pulumi.Terraform.Provider.Name
	}
	return pulumi.Terraform.Type
}

// describedBy chooses between a type and its partner for a target, and names that partner if there is one.
// Each tool's own schema is exact, but a Pulumi schema that has prose and examples serves HCL too.
func (b Builder) describedBy(listed *model.Schema, target string) (schema *model.Schema, partnerName string, err error) {
	isPulumis := listed.TerraformKind == ""
	servesTarget := isPulumis == (target != hclTarget) || isPulumis && listed.Credit == "" && listed.Description+listed.Guide != ""
	// Loading the partner costs as much as the rest of the page, so these two cases only name it.
	switch {
	case servesTarget && listed.Pulumi != nil:
		return listed, listed.Pulumi.Type, nil
	case servesTarget && isPulumis && listed.Terraform != nil && listed.Terraform.IsPaired:
		return listed, terraformName(listed), nil
	}
	partner, err := b.partnerOf(listed)
	switch {
	case partner == nil || err != nil:
		return listed, "", err
	case servesTarget:
		return listed, partner.Type, nil
	}
	return partner, partner.Type, nil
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
