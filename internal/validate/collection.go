package validate

import (
	"slices"

	"formwork/internal/english"
	"formwork/internal/model"
)

// moduleCollection checks what Terraform demands of a collection as a whole: a tuple's length, a set's repeats, and one
// type for all items of `any`.
func (c *checker) moduleCollection(t *model.Type, v *model.Value, path model.Path) {
	if t.Positions != nil {
		if v.Len() != len(t.Positions) {
			c.report(model.Errorf(path, "Must have exactly %s, not %d.", english.Count(len(t.Positions), "item"), v.Len()))
		}
		return
	}
	v = c.scope.ExpandAll(v)
	if t.Set {
		c.repeats(v, path)
	}
	c.oneType(t.Element, childrenOf(located{v, path}))
}

func (c *checker) repeats(set *model.Value, path model.Path) {
	seen := map[string]bool{}
	for i, item := range set.Items {
		spelled := item.JSON()
		if number := item.Number(); number != nil {
			spelled = number.String()
		}
		if item.IsSet() && seen[spelled] {
			c.report(model.Warningf(path.Index(i), "This is a set, so this repeated item counts only once."))
		}
		seen[spelled] = true
	}
}

// located is a value with its path.
type located struct {
	*model.Value
	path model.Path
}

func childrenOf(holders ...located) []located {
	var inside []located
	for _, holder := range holders {
		for i := range holder.Len() {
			inside = append(inside, located{holder.Nth(i), holder.path.Index(i)})
		}
	}
	return inside
}

// oneType checks values that must end up with one common type, at each point where t is `any`.
func (c *checker) oneType(t *model.Type, values []located) {
	values = slices.DeleteFunc(values, func(v located) bool { return !v.IsScalar() && !v.Is(model.List, model.Map) })
	switch {
	case len(values) < 2:
	case t.IsUntyped():
		c.unify(values)
	case t.Kind == model.ObjectType:
		for _, property := range c.schema.Defined(t.Token).Properties {
			c.oneType(property.Type, c.childrenAt(values, model.Step{Key: property.Name}))
		}
	case t.Positions != nil:
		for i, position := range t.Positions {
			c.oneType(position, c.childrenAt(values, model.Step{Index: i, IsIndex: true}))
		}
	case t.Element != nil:
		c.oneType(t.Element, childrenOf(values...))
	}
}

func (c *checker) childrenAt(holders []located, step model.Step) []located {
	if !c.afford(placeSteps * len(holders)) {
		return nil
	}
	found := make([]located, len(holders))
	for i, holder := range holders {
		found[i] = located{holder.Child(step), holder.path.Join(model.Path{step})}
	}
	return found
}

func (c *checker) unify(values []located) {
	first := values[0]
	hasText := slices.ContainsFunc(values, func(v located) bool { return v.Is(model.String) })
	for _, v := range values {
		if v.Kind != first.Kind && (!hasText || !v.IsScalar() || !first.IsScalar()) {
			c.report(model.Errorf(v.path, "Terraform needs one type for all items here, and this is %s where another is %s.", describeValue(v.Value), describeValue(first.Value)))
			return
		}
	}
	switch {
	case first.IsScalar():
		for _, v := range values {
			if hasText && !v.Is(model.String) {
				c.report(model.Warningf(v.path, "Terraform needs one type for all items here, so it turns this into text.").WithFix("Make it text", model.NewString(v.Text)))
			}
		}
	case slices.ContainsFunc(values, func(v located) bool { return !sameShape(first.Value, v.Value) }):
		// Tuples and objects of different shapes can only be lists and maps.
		c.oneType(model.Any, childrenOf(values...))
	default:
		for i := range first.Items {
			c.oneType(model.Any, c.childrenAt(values, model.Step{Index: i, IsIndex: true}))
		}
		for _, entry := range first.Entries {
			c.oneType(model.Any, c.childrenAt(values, model.Step{Key: entry.Key}))
		}
	}
}

func sameShape(a, b *model.Value) bool {
	return a.Len() == b.Len() && !slices.ContainsFunc(a.Entries, func(entry model.Entry) bool { return b.Field(entry.Key) == nil })
}
