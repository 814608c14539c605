package sample

import (
	"math/big"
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
			} else if v.Is(model.List) && rule.Length != nil && !rule.Length.Hold(model.NewInteger(v.Len())) && rule.Length.Hold(model.NewInteger(0)) {
				inputs = inputs.With(place, model.NewList())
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
	case number != nil && rule.Range != nil && !rule.Range.Hold(v):
		return within(rule.Range, v)
	}
	return v
}

// within returns the bound that v is past or, where that is excluded, a number inside it.
func within(bounds *model.Bounds, v *model.Value) *model.Value {
	bound, step := bounds.Max, big.NewRat(-1, 1)
	if bounds.Min != nil && v.Number().Cmp(bounds.Min.Number()) <= 0 {
		bound, step = bounds.Min, big.NewRat(1, 1)
	}
	if bounds.Hold(bound) {
		return bound
	}
	if next := numberOf(step.Add(step, bound.Number())); next.Number() != nil && bounds.Hold(next) {
		return next
	}
	if bounds.Min == nil || bounds.Max == nil {
		return v
	}
	sum := new(big.Rat).Add(bounds.Min.Number(), bounds.Max.Number())
	return numberOf(sum.Quo(sum, big.NewRat(2, 1)))
}

func numberOf(number *big.Rat) *model.Value {
	digits, _ := number.FloatPrec()
	return model.NewNumber(number.FloatString(digits))
}
