package validate

import (
	"slices"

	"formwork/internal/model"
)

// wrongOutput warns of a reference to an output that the field is known not to take, such as an ID where an ARN belongs.
// The provider would notice only when it applies.
func (c *checker) wrongOutput(v *model.Value, referent *model.Referent, path model.Path) {
	if !path.IsInput() || referent.Schema == nil {
		return
	}
	property := c.schema.PropertyAt(path.Field())
	if property == nil {
		return
	}
	i := model.LinkTo(property.Takes, referent.Schema)
	if i < 0 || model.OutputAmong(property.Takes[i].Wrong, v.Target[1:]) < 0 {
		return
	}
	outputs := referent.Schema.AllOutputs()
	if j := slices.IndexFunc(outputs, func(output *model.Property) bool {
		return model.OutputAmong(property.Takes[i].Outputs, model.Path{}.Key(output.Name)) == 0
	}); j >= 0 {
		right := v.Target[:1].Key(outputs[j].Name)
		c.report(model.Warningf(path, "This takes %s, and not %s.", right, v.Target).WithFix("Use "+right.String(), model.NewReference(right)))
	}
}
