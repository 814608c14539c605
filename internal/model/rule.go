package model

// Rule is a limit that a schema cannot state. docs/rules.md describes each field.
type Rule struct {
	// At is the path of the field among the inputs; `[*]` stands for every item.
	At       Path       `json:"at,omitempty"`
	When     *Condition `json:"when,omitempty"`
	Severity Severity   `json:"severity,omitempty"`
	Message  string     `json:"message,omitempty"`

	Required   bool     `json:"required,omitempty"`
	Forbidden  bool     `json:"forbidden,omitempty"`
	Allowed    []*Value `json:"allowed,omitempty"`
	IgnoreCase bool     `json:"ignoreCase,omitempty"`
	Range      *Bounds  `json:"range,omitempty"`
	Length     *Bounds  `json:"length,omitempty"`
	Pattern    string   `json:"pattern,omitempty"`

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

// Bounds are inclusive; either may be nil.
type Bounds struct {
	Min *Value `json:"min,omitempty"`
	Max *Value `json:"max,omitempty"`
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

// Other returns where, among the inputs, one of the rule's paths to another field leads when the
// rule is applied at place.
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

// Places lists the paths in v that pattern stands for. A place is listed when what holds it exists,
// whether or not it is set itself.
func (v *Value) Places(pattern Path) []Path {
	places := []Path{nil}
	for _, step := range pattern {
		var next []Path
		for _, place := range places {
			switch holder := v.At(place); {
			case step.Index == EveryIndex && holder.Is(List, Map):
				for i := range holder.Len() {
					next = append(next, place.Index(i))
				}
			case step.IsIndex && holder.Is(List), !step.IsIndex && holder.Is(Map):
				next = append(next, place.Join(Path{step}))
			}
		}
		places = next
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
