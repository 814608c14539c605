package mapping

import (
	"slices"

	"formwork/internal/model"
)

// HoldsOne reports whether Terraform has a list or a set of one where a schema has only that item.
func HoldsOne(field model.TerraformField, t *model.Type) bool {
	return (field.Collection == model.TerraformListOfOne || field.Collection == model.TerraformSetOfOne) && t.Kind != model.ListType
}

// IsSet reports whether Terraform holds the field in a set, whose items have no positions.
func IsSet(field model.TerraformField) bool {
	return field.Collection == model.TerraformSet || field.Collection == model.TerraformSetOfOne
}

// Types are the types that Terraform and Pulumi have for one value.
type Types struct{ Terraform, Pulumi *model.Type }

// OnlyTerraformHasList reports whether Pulumi takes just the one item of Terraform's list.
func (t Types) OnlyTerraformHasList() bool {
	isList := func(member *model.Type) bool { return member.Kind == model.ListType }
	return isList(t.Terraform) && !t.Pulumi.IsUntyped() && !slices.ContainsFunc(t.Pulumi.Alternatives(), isList)
}

// OnlyPulumiHasList reports whether Pulumi has a list where Terraform has one block. That happens where our provider is later than the package's.
func (t Types) OnlyPulumiHasList() bool {
	return t.Pulumi.Kind == model.ListType && t.Terraform.Kind == model.ObjectType
}

// Converts reports whether one side has text for the other's number or truth value. Terraform converts those by itself.
func (t Types) Converts() bool {
	return t.Terraform.IsPrimitive() && t.Pulumi.IsPrimitive() && (t.Terraform.Kind == model.StringType) != (t.Pulumi.Kind == model.StringType)
}

// Reshape adapts Terraform's own mapping of a field to the type that Pulumi gives it, and reports
// whether the two types hold the same values.
func (p Pair) Reshape(field model.TerraformField, t Types) (model.TerraformField, bool) {
	isSet := IsSet(field)
	switch {
	case p.holdSame(t):
		return field, true
	case t.OnlyTerraformHasList():
		if field.Collection = model.TerraformListOfOne; isSet {
			field.Collection = model.TerraformSetOfOne
		}
		return field, p.holdSame(Types{t.Terraform.Element, t.Pulumi})
	case t.OnlyPulumiHasList() && HoldsOne(field, t.Terraform):
		if field.Collection = ""; isSet {
			field.Collection = model.TerraformSet
		}
		return field, p.holdSame(Types{t.Terraform, t.Pulumi.Element})
	}
	return field, false
}

// holdSame reports whether the two types can hold the same values.
func (p Pair) holdSame(t Types) bool {
	switch pulumi, terraform := t.Pulumi, t.Terraform; {
	case pulumi.IsUntyped() || terraform.IsUntyped():
		// There is nothing to match an object's fields with.
		return pulumi.Innermost().Kind != model.ObjectType && terraform.Innermost().Kind != model.ObjectType
	case pulumi.Kind == model.UnionType:
		return slices.ContainsFunc(pulumi.Members, func(member *model.Type) bool {
			return member.Innermost().Kind != model.ObjectType && p.holdSame(Types{terraform, member})
		})
	case pulumi.Kind == model.EnumType:
		return p.holdSame(Types{terraform, &model.Type{Kind: p.Pulumi.Definitions[pulumi.Token].Underlying}})
	case t.Converts():
		return true
	case pulumi.Kind == model.IntegerType:
		return terraform.Kind == model.NumberType
	case pulumi.Kind == model.AssetType || pulumi.Kind == model.ArchiveType:
		return terraform.Kind == model.StringType
	default:
		return pulumi.Kind == terraform.Kind && (pulumi.Element == nil || p.holdSame(Types{terraform.Element, pulumi.Element}))
	}
}
