package model

import (
	"slices"
	"strings"
	"unicode"
)

// Rule is a limit that a schema cannot state. docs/rules.md describes each field.
type Rule struct {
	// At is the path of the field among the inputs; `[*]` stands for every item.
	At   Path       `json:"at,omitempty"`
	When *Condition `json:"when,omitempty"`
	// Unless holds conditions of which none may hold.
	Unless   []Condition `json:"unless,omitempty"`
	Severity Severity    `json:"severity,omitempty"`
	Message  string      `json:"message,omitempty"`
	// FromTeam marks a rule that was added to the catalog, which holds whatever the provider's version.
	FromTeam bool `json:"fromTeam,omitempty"`
	// Example is a value that passes, for placeholders and samples.
	Example *Value `json:"example,omitempty"`

	// Ask makes forms show an optional field from the start, with this text as its help.
	Ask string `json:"ask,omitempty"`

	Required bool `json:"required,omitempty"`
	// WithParents makes a required field missing also where the object around it is not set.
	WithParents bool `json:"withParents,omitempty"`
	// AllowsBlank lets text with nothing to see in it meet a team's Required, as version 1 of rule files does.
	AllowsBlank bool `json:"allowsBlank,omitempty"`

	Forbidden bool     `json:"forbidden,omitempty"`
	Secret    bool     `json:"secret,omitempty"`
	Allowed   []*Value `json:"allowed,omitempty"`
	// Labels are what forms call the Allowed values, in the same order.
	Labels     []string `json:"labels,omitempty"`
	IgnoreCase bool     `json:"ignoreCase,omitempty"`
	Range      *Bounds  `json:"range,omitempty"`
	Length     *Bounds  `json:"length,omitempty"`
	Pattern    string   `json:"pattern,omitempty"`
	// Refuse is a pattern that the text must not match.
	Refuse string `json:"refuse,omitempty"`
	// Format names the formats of which the text must have one.
	Format []string `json:"format,omitempty"`
	// Suggest holds values that were in use at the date AsOf. Others may be right too.
	Suggest []string `json:"suggest,omitempty"`
	AsOf    string   `json:"asOf,omitempty"`
	// Except lists values that the rule leaves alone.
	Except []*Value `json:"except,omitempty"`
	// PlainOnly leaves alone the values that Terraform reads in its own way: it normalises Unicode,
	// counts characters as people see them, and rounds very long numbers.
	PlainOnly bool `json:"plainOnly,omitempty"`

	ExactlyOneOf []string `json:"exactlyOneOf,omitempty"`
	AtMostOneOf  []string `json:"atMostOneOf,omitempty"`
	AtLeastOneOf []string `json:"atLeastOneOf,omitempty"`
	Label        string   `json:"label,omitempty"`

	Sum    *Value `json:"sum,omitempty"`
	Unique bool   `json:"unique,omitempty"`
	Names  Path   `json:"names,omitempty"`
	AtMost Path   `json:"atMost,omitempty"`
}

// Condition limits a rule to the places where another field has some state.
type Condition struct {
	Field Path     `json:"field"`
	Is    []*Value `json:"is,omitempty"`
	IsNot []*Value `json:"isNot,omitempty"`
	Set   *bool    `json:"set,omitempty"`
}

// Bounds are inclusive unless they say otherwise; either may be nil.
type Bounds struct {
	Min *Value `json:"min,omitempty"`
	Max *Value `json:"max,omitempty"`

	MinExcluded bool `json:"minExcluded,omitempty"`
	MaxExcluded bool `json:"maxExcluded,omitempty"`
}

// InputsRoot starts a rule's path to another field at the resource's inputs, as in `$.name`.
const InputsRoot = "$"

// Group returns the fields of the rule's one-of group, if it has one.
func (r *Rule) Group() []string {
	for _, group := range [][]string{r.ExactlyOneOf, r.AtMostOneOf, r.AtLeastOneOf} {
		if len(group) > 0 {
			return group
		}
	}
	return nil
}

// Parents lists the objects around the rule's field, from the outside in, that follow the last [*] of its path.
func (r *Rule) Parents() (parents []Path) {
	for end := len(r.At) - 1; end > 0 && r.At[end].Index != EveryIndex && r.At[end-1].Index != EveryIndex; end-- {
		parents = append(parents, r.At[:end:end])
	}
	slices.Reverse(parents)
	return parents
}

// Other resolves a rule's path to another field, such as that of its condition, when the rule is applied at place.
// Both place and the result start at the inputs.
func (r *Rule) Other(place, other Path) Path {
	if other[0].Key == InputsRoot {
		return other[1:]
	}
	if r.Group() == nil {
		for place.Last().IsIndex {
			place = place.Parent()
		}
		place = place.Parent()
	}
	return place.Join(other)
}

// Matches reports whether place is one of those that the pattern p stands for.
func (p Path) Matches(place Path) bool {
	if len(p) != len(place) {
		return false
	}
	for i, step := range p {
		if step != place[i] && (step.Index != EveryIndex || !place[i].IsIndex) {
			return false
		}
	}
	return true
}

// Places expands each `[*]` in pattern, and returns the paths that this gives in v.
// A path is listed if its parent exists, even when nothing is set there.
func (v *Value) Places(pattern Path) []Path {
	if len(pattern) == 0 {
		return []Path{nil}
	}
	var room [8]Step // most patterns fit, and so need no allocation
	return v.appendPlaces(nil, append(room[:0], pattern...), 0)
}

// appendPlaces follows place from the step at depth, which leads into v. It puts each position in turn in place of a `[*]`.
func (v *Value) appendPlaces(places []Path, place Path, depth int) []Path {
	if depth == len(place) {
		return append(places, append(make(Path, 0, depth), place...))
	}
	switch step := place[depth]; {
	case step.Index == EveryIndex && v.Is(List, Map):
		for i := range v.Len() {
			place[depth] = Step{Index: i, IsIndex: true}
			places = v.Child(place[depth]).appendPlaces(places, place, depth+1)
		}
		place[depth] = step
	case step.IsIndex && v.Is(List), !step.IsIndex && v.Is(Map):
		places = v.Child(step).appendPlaces(places, place, depth+1)
	}
	return places
}

// TypeAt returns the type at a rule's path among the inputs, or nil when there is no such place.
func (s *Schema) TypeAt(pattern Path) *Type {
	if len(pattern) == 0 {
		return &Type{Kind: ObjectType, Token: s.Token}
	}
	if property := s.Property(pattern[0].Key); property != nil {
		return s.typeInside(property.Type, pattern[1:])
	}
	return nil
}

func (s *Schema) typeInside(t *Type, pattern Path) *Type {
	if len(pattern) == 0 || t.IsUntyped() {
		return t
	}
	for _, member := range t.Alternatives() {
		inner := member.Element
		if pattern[0].IsIndex {
			inner = member.ElementAt(pattern[0].Index)
		}
		if member.Kind == ObjectType {
			if property := s.Definitions[member.Token].Property(pattern[0].Key); property != nil {
				inner = property.Type
			}
		}
		if inner == nil || member.Kind == ListType && !pattern[0].IsIndex {
			continue
		}
		if found := s.typeInside(inner, pattern[1:]); found != nil {
			return found
		}
	}
	return nil
}

// MissingPath returns one of the rule's paths that the inputs lack, or nil when they have them all.
func (s *Schema) MissingPath(rule *Rule) Path {
	paths := []Path{rule.At}
	for _, name := range rule.Group() {
		paths = append(paths, rule.At.Key(name))
	}
	others := []Path{rule.Names, rule.AtMost}
	for _, condition := range rule.Conditions() {
		others = append(others, condition.Field)
	}
	for _, other := range others {
		if len(other) > 0 {
			paths = append(paths, rule.Other(rule.At, other))
		}
	}
	for _, path := range paths {
		if s.TypeAt(path) == nil {
			return path
		}
	}
	return nil
}

// Conditions lists When and those of Unless.
func (r *Rule) Conditions() []Condition {
	if r.When == nil {
		return r.Unless
	}
	return append([]Condition{*r.When}, r.Unless...)
}

// IsConditional reports whether the rule depends on other fields.
func (r *Rule) IsConditional() bool { return r.When != nil || r.Unless != nil }

// Applies reports whether the rule's conditions allow it at place. They do not when another field's
// value is known only at deployment.
func (r *Rule) Applies(inputs *Value, place Path) bool {
	for _, exception := range r.Unless {
		if holds, isKnown := exception.holds(inputs.At(r.Other(place, exception.Field))); holds || !isKnown {
			return false
		}
	}
	if r.When == nil {
		return true
	}
	holds, _ := r.When.holds(inputs.At(r.Other(place, r.When.Field)))
	return holds
}

func (c *Condition) holds(other *Value) (holds, isKnown bool) {
	isSet := !other.Is(Unset, Null)
	switch {
	case c.Set != nil:
		return isSet == *c.Set, true
	case isSet && !other.IsScalar():
		return false, false
	case c.Is != nil:
		return slices.ContainsFunc(c.Is, other.SameScalar), true
	}
	return !slices.ContainsFunc(c.IsNot, other.SameScalar), true
}

// RulesAt lists the rules that apply at a place among the inputs.
func (s *Schema) RulesAt(inputs *Value, place Path) []*Rule {
	var rules []*Rule
	for i := range s.Rules {
		if rule := &s.Rules[i]; rule.At.Matches(place) && rule.Applies(inputs, place) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// Hold reports whether a usable number lies within the bounds.
func (b *Bounds) Hold(v *Value) bool {
	number := v.Number()
	inside := func(order int, excluded bool) bool { return order > 0 || order == 0 && !excluded }
	return (b.Min == nil || inside(number.Cmp(b.Min.Number()), b.MinExcluded)) && (b.Max == nil || inside(b.Max.Number().Cmp(number), b.MaxExcluded))
}

// String spells the bounds as in `between 1 and 10`.
func (b *Bounds) String() string {
	lower, upper := "at least ", "at most "
	if b.MinExcluded {
		lower = "more than "
	}
	if b.MaxExcluded {
		upper = "less than "
	}
	switch {
	case b.Min == nil && b.Max == nil:
		return "any number"
	case b.Min == nil:
		return upper + b.Max.Text
	case b.Max == nil:
		return lower + b.Min.Text
	case b.MinExcluded || b.MaxExcluded:
		return lower + b.Min.Text + " and " + upper + b.Max.Text
	}
	return "between " + b.Min.Text + " and " + b.Max.Text
}

// The longest number and text that count as plain.
const (
	maxPlainNumber = 100
	maxPlainText   = 4096
)

// Spares reports whether the value is exempt from the rule, through Except or PlainOnly.
func (r *Rule) Spares(v *Value) bool {
	if !v.IsScalar() {
		return false
	}
	if slices.ContainsFunc(r.Except, func(spared *Value) bool { return spared.Text == v.Text || spared.SameScalar(v) }) {
		return true
	}
	return r.PlainOnly && !isPlain(v)
}

// isPlain reports whether Terraform reads a scalar exactly as we do.
func isPlain(v *Value) bool {
	if len(v.Text) > maxPlainText || v.Is(Number) && len(v.Text) > maxPlainNumber {
		return false
	}
	return !strings.Contains(v.Text, "\r\n") && !strings.ContainsFunc(v.Text, func(c rune) bool { return c > unicode.MaxASCII })
}

// Texts lists the literals at the paths that pattern stands for. allKnown is false when an expression on the way might give more.
func (v *Value) Texts(pattern Path) (texts []string, allKnown bool) {
	allKnown = true
	for end := 1; end <= len(pattern); end++ {
		for _, place := range v.Places(pattern[:end]) {
			found := v.At(place)
			allKnown = allKnown && !found.IsOpaque()
			if end == len(pattern) && found.IsScalar() {
				texts = append(texts, found.Text)
			}
		}
	}
	return texts, allKnown
}

// Dated returns " as of DATE" for a message about the rule's suggestions, or "" when they have no date.
func (r *Rule) Dated() string {
	if r.AsOf == "" {
		return ""
	}
	return " as of " + r.AsOf
}
