package sample

import (
	"slices"

	"formwork/internal/model"
)

// rulesRequire reports whether a field is required by a rule, or is the first of a group that needs one.
func (s *sampler) rulesRequire(object model.Path, name string) bool {
	return slices.ContainsFunc(s.schema.Rules, func(rule model.Rule) bool {
		switch {
		case rule.When != nil:
			return false
		case rule.Group() != nil:
			return rule.AtMostOneOf == nil && rule.Group()[0] == name && rule.At.Matches(object)
		}
		return rule.Required && rule.At.Matches(object.Key(name))
	})
}

// followRules replaces the values that a rule says more about.
func (s *sampler) followRules(inputs *model.Value) *model.Value {
	for i := range s.schema.Rules {
		rule := &s.schema.Rules[i]
		for _, place := range inputs.Places(rule.At) {
			if v := inputs.At(place); (v.IsScalar() || v.IsSet() && rule.Example != nil) && rule.Applies(inputs, place) {
				inputs = inputs.With(place, suited(rule, inputs, place))
			}
		}
	}
	return inputs
}

func suited(rule *model.Rule, inputs *model.Value, place model.Path) *model.Value {
	v := inputs.At(place)
	switch number := v.Number(); {
	case rule.Example != nil:
		return rule.Example
	case rule.Allowed != nil && !slices.ContainsFunc(rule.Allowed, v.SameScalar):
		return rule.Allowed[0]
	case rule.Sum != nil: // a sample's lists have one item
		return rule.Sum
	case rule.Names != nil:
		for _, named := range inputs.Places(rule.Other(place, rule.Names)) {
			if name := inputs.At(named); name.IsScalar() {
				return name
			}
		}
	case number == nil || rule.Range == nil:
	case rule.Range.Min != nil && number.Cmp(rule.Range.Min.Number()) < 0:
		return rule.Range.Min
	case rule.Range.Max != nil && number.Cmp(rule.Range.Max.Number()) > 0:
		return rule.Range.Max
	}
	return v
}
