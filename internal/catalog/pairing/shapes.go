package pairing

import (
	"slices"

	"formwork/internal/model"
)

// reshape adapts Terraform's own mapping of a field to the type that Pulumi gives it, and reports
// whether the two types hold the same values.
func (m *matcher) reshape(field model.TerraformField, ours, theirs *model.Type) (model.TerraformField, bool) {
	switch {
	case m.sameShape(ours, theirs):
		return field, true
	case theirs.Kind == model.ListType && ours.Kind != model.ListType:
		if field.Collection == model.TerraformSet {
			field.Collection = model.TerraformSetOfOne
		} else {
			field.Collection = model.TerraformListOfOne
		}
		return field, m.sameShape(ours, theirs.Element)
	case ours.Kind != model.ListType:
		return field, false
	// Pulumi keeps a list when a later provider limits it to one item.
	case field.Collection == model.TerraformListOfOne:
		field.Collection = ""
	case field.Collection == model.TerraformSetOfOne:
		field.Collection = model.TerraformSet
	default:
		return field, false
	}
	return field, m.sameShape(ours.Element, theirs)
}

func (m *matcher) sameShape(ours, theirs *model.Type) bool {
	switch {
	case ours.IsUntyped() || theirs.IsUntyped():
		// There is nothing to match an object's fields with.
		return innermost(ours).Kind != model.ObjectType && innermost(theirs).Kind != model.ObjectType
	case ours.Kind == model.UnionType:
		return slices.ContainsFunc(ours.Members, func(member *model.Type) bool {
			return innermost(member).Kind != model.ObjectType && m.sameShape(member, theirs)
		})
	case ours.Kind == model.EnumType:
		return m.sameShape(&model.Type{Kind: m.paired.Definitions[ours.Token].Underlying}, theirs)
	case ours.Kind == model.IntegerType:
		return theirs.Kind == model.NumberType
	case ours.Kind == model.AssetType || ours.Kind == model.ArchiveType:
		return theirs.Kind == model.StringType
	}
	return ours.Kind == theirs.Kind && (ours.Element == nil || m.sameShape(ours.Element, theirs.Element))
}

func innermost(t *model.Type) *model.Type {
	for t.Element != nil {
		t = t.Element
	}
	return t
}
