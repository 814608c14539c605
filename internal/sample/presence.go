package sample

import (
	"slices"

	"formwork/internal/model"
)

// maxRounds ends the rules that require fields inside a recursive type without end.
const maxRounds = 12

// addRequired adds the fields that rules ask for, and those that these ask for in turn.
func (s *sampler) addRequired(inputs *model.Value) *model.Value {
	for range maxRounds {
		before := inputs
		for i := range s.schema.Rules {
			rule := &s.schema.Rules[i]
			if !rule.Required && rule.ExactlyOneOf == nil && rule.AtLeastOneOf == nil && !hasMinimum(rule) {
				continue
			}
			inputs = s.withParents(rule, inputs)
			for _, place := range inputs.Places(rule.At) {
				if rule.Applies(inputs, place) {
					inputs = s.satisfy(rule, inputs, place)
				}
			}
		}
		if inputs == before {
			break
		}
	}
	return inputs
}

func (s *sampler) withParents(rule *model.Rule, inputs *model.Value) *model.Value {
	if !rule.WithParents {
		return inputs
	}
	for _, parent := range rule.Parents() {
		for _, place := range inputs.Places(parent) {
			if !inputs.At(place).IsSet() && rule.Applies(inputs, place.Join(rule.At[len(place):])) {
				inputs = s.withField(inputs, place)
			}
		}
	}
	return inputs
}

func hasMinimum(rule *model.Rule) bool { return rule.Length != nil && rule.Length.Min != nil }

func (s *sampler) satisfy(rule *model.Rule, inputs *model.Value, place model.Path) *model.Value {
	v := inputs.At(place)
	switch group := rule.Group(); {
	case rule.Required && !v.IsSet():
		return s.withField(inputs, place)
	case v.Is(model.List) && hasMinimum(rule):
		if t := s.schema.TypeAt(place); v.Len() > 0 && t != nil && t.Element != nil {
			for n := v.Len(); n < least(rule.Length); n++ {
				v = model.NewList(append(slices.Clip(v.Items), s.value(t.Element, place.Last().Key, place.Index(n)))...)
				inputs = inputs.With(place, v)
			}
		}
	case group != nil && rule.AtMostOneOf == nil && v.Is(model.Map) && !slices.ContainsFunc(group, func(name string) bool { return v.Field(name).IsSet() }):
		free := slices.IndexFunc(group, func(name string) bool { return !s.isExcluded(inputs, place.Key(name)) })
		return s.withField(inputs, place.Key(group[max(free, 0)]))
	}
	return inputs
}

// isNeverAllowed reports whether a rule forbids the field at place, whatever else is set.
// In Terraform's types a warning counts too, as it marks a field that the provider fills itself.
func (s *sampler) isNeverAllowed(place model.Path) bool {
	return slices.ContainsFunc(s.forbidden, func(at model.Path) bool { return at.Matches(place) })
}

// isExcluded reports whether a field that is already set rules out the one at place.
func (s *sampler) isExcluded(inputs *model.Value, place model.Path) bool {
	object := inputs.At(place.Parent())
	return slices.ContainsFunc(s.schema.Rules, func(rule model.Rule) bool {
		if rule.Forbidden {
			return rule.At.Matches(place) && rule.Applies(inputs, place)
		}
		return rule.AtLeastOneOf == nil && rule.At.Matches(place.Parent()) && slices.Contains(rule.Group(), place.Last().Key) &&
			slices.ContainsFunc(rule.Group(), func(name string) bool { return object.Field(name).IsSet() })
	})
}

// withField fills the field at place, and keeps its object's fields in the schema's order.
func (s *sampler) withField(inputs *model.Value, place model.Path) *model.Value {
	holder := s.schema.TypeAt(place.Parent())
	if holder != nil && holder.Kind == model.MapType && !place.Last().IsIndex {
		return inputs.With(place, s.value(holder.Element, place.Last().Key, place))
	}
	if holder == nil || holder.Kind != model.ObjectType {
		return inputs
	}
	definition := &s.schema.Definition
	if len(place) > 1 {
		definition = s.schema.Definitions[holder.Token]
	}
	property := definition.Property(place.Last().Key)
	if property == nil {
		return inputs
	}
	entries := append(slices.Clone(inputs.At(place.Parent()).Entries), model.Entry{Key: property.Name, Value: s.field(property, place)})
	position := func(entry model.Entry) int {
		return slices.Index(definition.Properties, definition.Property(entry.Key))
	}
	slices.SortStableFunc(entries, func(a, b model.Entry) int { return position(a) - position(b) })
	return inputs.With(place.Parent(), model.NewMap(entries...))
}
