package validate

import (
	"slices"

	"formwork/internal/model"
)

func (c *checker) call(slot, member *model.Type, v *model.Value, path model.Path) {
	c.arguments(v, path)
	if member.Kind == model.EnumType {
		c.report(model.Errorf(path, "Must be one of the listed values, so it cannot be worked out."))
	}
	first := c.scope.Expand(v.Items[0])
	switch {
	case v.Text == model.Join && first.IsOpaque():
		c.report(model.Errorf(path.Index(0), "The separator must be written out."))
	case v.Text == model.ToJSON:
		c.scope.ExpandAll(first).Walk(func(inner *model.Value) {
			if inner.IsAssetCall() {
				c.report(model.Errorf(path, "A JSON document cannot hold an asset or an archive."))
			}
		})
	}
	if (slot.Plain || member.Plain) && v.IsText() && c.isDeferred(v) {
		c.report(model.Errorf(path, "This must be known before the deployment starts, so it can hold neither a secret nor a resource's output."))
	}
}

func (c *checker) arguments(v *model.Value, path model.Path) {
	for i, argument := range model.FunctionNamed(v.Text).Arguments {
		if argument.Type.Kind != model.ResourceType {
			c.entered(argument.Type, v.Items[i], path.Index(i))
		} else if c.scope.WholeResource(v.Items[i]) == nil {
			c.report(model.Errorf(path.Index(i), "Must be a whole resource."))
		}
	}
}

// valueCall checks a call whose result type cannot be told from its shape, such as that of `select`.
func (c *checker) valueCall(slot *model.Type, v *model.Value, path model.Path) {
	c.arguments(v, path)
	result := &model.Referent{Type: &model.Type{Kind: model.FunctionNamed(v.Text).Result}}
	if result.Type.Kind == model.ListType {
		result.Type.Element = model.Any
	}
	isList := func(t *model.Type) bool { return t.Kind == model.ListType && result.Type.Kind == model.ListType }
	if result.Fit(slot) == nil && !slices.ContainsFunc(slot.Alternatives(), isList) {
		c.report(model.Errorf(path, "Must be %s, not %s.", c.describe(slot), describeValue(v)))
	}
}

func (c *checker) isDeferred(v *model.Value) bool {
	expanded := c.scope.ExpandAll(v)
	return expanded.Contains((*model.Value).IsSecretCall) || slices.ContainsFunc(expanded.References(), func(reference model.Path) bool {
		referent, _ := c.scope.Resolve(reference)
		return referent != nil && referent.Deferred()
	})
}
