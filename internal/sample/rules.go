package sample

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"formwork/internal/format"
	"formwork/internal/model"
)

// maxLength bounds the text and the lists that a rule can ask for.
const maxLength = 2048

// followRules replaces the values that a rule says more about.
func (s *sampler) followRules(inputs *model.Value) *model.Value {
	for i := range s.schema.Rules {
		rule := &s.schema.Rules[i]
		for _, place := range inputs.Places(rule.At) {
			v := inputs.At(place)
			if (v.IsScalar() || v.IsSet() && !v.IsOpaque() && rule.Example != nil) && rule.Applies(inputs, place) {
				if better := s.suited(rule, inputs, place); better != v {
					inputs = inputs.With(place, better)
				}
			} else if v.Is(model.List) && rule.Length != nil && !rule.Length.Hold(model.NewInteger(v.Len())) && rule.Length.Hold(model.NewInteger(0)) {
				inputs = inputs.With(place, model.NewList())
			}
		}
	}
	return inputs
}

func (s *sampler) suited(rule *model.Rule, inputs *model.Value, place model.Path) *model.Value {
	v := inputs.At(place)
	switch {
	case rule.Example != nil && !refines(v.Text, rule.Example.Text):
		return rule.Example
	case rule.Allowed != nil && !slices.ContainsFunc(rule.Allowed, v.SameScalar):
		// An empty text is often allowed only because it means "not set".
		return rule.Allowed[max(0, slices.IndexFunc(rule.Allowed, func(allowed *model.Value) bool { return allowed.Text != "" }))]
	case rule.Unique && s.unlikeOthers(rule, inputs, place) != v:
		return s.unlikeOthers(rule, inputs, place)
	case rule.Sum != nil: // a sample's lists have one item
		return rule.Sum
	case rule.Names != nil:
		for _, named := range inputs.Places(rule.Other(place, rule.Names)) {
			if name := inputs.At(named); name.IsScalar() {
				return name
			}
		}
	case v.Is(model.String) && !takes(rule, v.Text):
		return suitedText(s.schema.RulesAt(inputs, place), v)
	case v.Number() != nil && rule.Range != nil && !rule.Range.Hold(v):
		return within(rule.Range, v)
	}
	return v
}

// unlikeOthers takes the next allowed value for an item that repeats an earlier one.
func (s *sampler) unlikeOthers(rule *model.Rule, inputs *model.Value, place model.Path) *model.Value {
	places := inputs.Places(rule.At)
	earlier := places[:slices.IndexFunc(places, func(other model.Path) bool { return slices.Equal(other, place) })]
	candidates := []*model.Value{inputs.At(place)}
	for _, other := range s.schema.RulesAt(inputs, place) {
		candidates = append(candidates, other.Allowed...)
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(v *model.Value) bool {
		return !slices.ContainsFunc(earlier, func(other model.Path) bool { return inputs.At(other).SameScalar(v) })
	}))]
}

// within returns a number inside the bounds, near to the one that v has passed.
func within(bounds *model.Bounds, v *model.Value) *model.Value {
	nearest, step := bounds.Max, int64(-1)
	if bounds.Min != nil && v.Number().Cmp(bounds.Min.Number()) <= 0 {
		nearest, step = bounds.Min, 1
	}
	candidates := []*big.Rat{new(big.Rat).Add(nearest.Number(), big.NewRat(step, 1))}
	if bounds.Min != nil && bounds.Max != nil {
		sum := new(big.Rat).Add(bounds.Min.Number(), bounds.Max.Number())
		candidates = append(candidates, sum.Quo(sum, big.NewRat(2, 1)))
	}
	for _, candidate := range candidates {
		if digits, _ := candidate.FloatPrec(); !bounds.Hold(nearest) {
			nearest = model.NewNumber(candidate.FloatString(digits))
		}
	}
	return nearest
}

// takes reports whether text has the length, the format and the patterns that the rule asks for.
func takes(rule *model.Rule, text string) bool {
	if rule.Length != nil && !rule.Length.Hold(model.NewInteger(utf8.RuneCountInString(text))) {
		return false
	}
	matches := func(pattern string) bool {
		found, _ := regexp.MatchString(pattern, text) // rules with a bad pattern are refused
		return found
	}
	return format.Fits(rule.Format, text) && (rule.Pattern == "" || matches(rule.Pattern)) && (rule.Refuse == "" || !matches(rule.Refuse))
}

// suitedText returns the most readable text that all the rules take, or else v.
func suitedText(rules []*model.Rule, v *model.Value) *model.Value {
	candidates, shortest := []string{"example", "Example", "EXAMPLE", "1"}, 1
	for _, rule := range rules {
		if hasMinimum(rule) {
			shortest = max(shortest, least(rule.Length))
		}
	}
	candidates = append(candidates, strings.Repeat("example", shortest)[:shortest])
	for _, rule := range rules {
		if rule.Pattern != "" {
			candidates = append(candidates, matching(rule.Pattern, 3), matching(rule.Pattern, 1), matching(rule.Pattern, shortest))
		}
	}
	for _, text := range candidates {
		if !slices.ContainsFunc(rules, func(rule *model.Rule) bool { return !takes(rule, text) }) {
			return model.NewString(text)
		}
	}
	return v
}

// least returns the smallest length that the bounds allow.
func least(length *model.Bounds) int {
	n, _ := strconv.Atoi(length.Min.Text) // any other minimum counts as none
	if n = min(n, maxLength); length.MinExcluded {
		n++
	}
	return n
}
