package validate

import (
	"slices"

	"formwork/internal/model"
)

// presence says how sure it is that a field has a value. Null counts as none, and an expression may come to null.
type presence int

const (
	absent presence = iota
	// possible is for source text, and for a variable that is null unless it is given.
	possible
	// likely is for what Terraform works out only when it plans.
	likely
	certain
)

func (c *checker) presenceOf(v *model.Value) presence {
	switch {
	case v.Is(model.Unset, model.Null):
		return absent
	case v.Is(model.Source), isOnlyRepeated(v), v.Is(model.Reference) && c.mayBeNull(v.Target):
		return possible
	case c.schema.TerraformKind == "" && c.schema.TerraformModule == nil, !v.IsOpaque():
		return certain
	}
	return likely
}

func (c *checker) mayBeNull(reference model.Path) bool {
	item := c.scope.ItemOf(reference)
	if item == nil {
		return false
	}
	if item.InVariable() {
		variable := c.scope.Project.VariableAt(item)
		return variable.Type == model.OtherType || model.NewMap(variable.Kept...).Field(model.DefaultKey) != nil
	}
	// A local that is still there after expanding is source text.
	return item.InLocal()
}

// isOnlyRepeated reports whether v holds blocks of which there may be none.
func isOnlyRepeated(v *model.Value) bool {
	return hasRepeats(v) && !slices.ContainsFunc(v.Items, func(block *model.Value) bool { return !block.IsRepeatedBlock() })
}
