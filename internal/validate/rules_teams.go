package validate

import (
	"cmp"
	"slices"

	"formwork/internal/check"
	"formwork/internal/model"
)

const unknownValue = "it depends on a value that is not known yet"

// undecided reports a team's rule that an unknown value keeps from being applied at a place.
func (r ruleCheck) undecided(place model.Path) {
	if !r.FromTeam || !r.checker.isInstance || r.Severity == model.Warning {
		return
	}
	d := model.Warningf(r.root.Join(r.inForm(place)), "The team's rule about %s could not be decided, because %s.", r.At, unknownValue)
	if d.Gap, d.IsTeams = model.UndecidedRuleGap, true; r.Message != "" {
		d.Message += " It says: " + r.Message
	}
	r.checker.reportCertain(d)
}

// judgesValues reports whether the rule asks more of a field than that it is set.
func (r ruleCheck) judgesValues() bool {
	return r.Allowed != nil || r.Range != nil || r.Length != nil || r.Pattern != "" || r.Refuse != "" || r.Format != nil ||
		r.Sum != nil || r.Unique || r.Names != nil || r.AtMost != nil || r.Group() != nil
}

// unknownPlaces reports a team's rule as undecided for each unknown value at its path, or on the way there.
func (r ruleCheck) unknownPlaces() {
	if !r.FromTeam || !r.checker.isInstance || !r.judgesValues() && !r.Required && !r.Forbidden {
		return
	}
	for end := 1; end <= len(r.At); end++ {
		for _, place := range r.inputs.Places(r.At[:end]) {
			v := r.inputs.At(place)
			isUnknown := v.IsOpaque() || r.Length != nil && end == len(r.At) && hasRepeats(v)
			isUndecided := isUnknown && (end < len(r.At) || r.judgesValues()) || r.Required && r.mayBeAbsent(v, r.At[end:])
			if isUndecided && (r.applies(place.Join(r.At[end:])) || r.unknownCondition(place.Join(r.At[end:])) != nil) {
				r.undecided(place)
			}
		}
	}
}

// mayBeAbsent reports whether v may turn out to be null or to have no blocks, so that the required field inside it would be missing.
func (r ruleCheck) mayBeAbsent(v *model.Value, inside model.Path) bool {
	return v == check.UnknownOrNull || isOnlyRepeated(v) && (len(inside) == 0 || r.WithParents && !hasEveryItem(inside))
}

func hasEveryItem(path model.Path) bool {
	return slices.ContainsFunc(path, func(step model.Step) bool { return step.Index == model.EveryIndex })
}

// unknownCondition returns the place of a value that a condition needs and that is not known, or nil.
func (r ruleCheck) unknownCondition(place model.Path) model.Path {
	for _, condition := range r.Conditions() {
		other := r.Other(place, condition.Field)
		for end := 1; end <= len(other); end++ {
			if r.inputs.At(other[:end]).IsOpaque() && (end < len(other) || condition.Set == nil) {
				return other[:end]
			}
		}
	}
	return nil
}

// placesWithoutParents lists where a required field is missing because an object around it is not set.
func (r ruleCheck) placesWithoutParents() (places []model.Path) {
	if !r.Required || !r.WithParents {
		return nil
	}
	for end := 1; end < len(r.At); end++ {
		// A list that is not set has no item that could lack the field.
		if hasEveryItem(r.At[end:]) {
			continue
		}
		for _, parent := range r.inputs.Places(r.At[:end]) {
			if v := r.inputs.At(parent); v.Is(model.Unset, model.Null) || v.Is(model.List) && v.Len() == 0 && !r.At[end].IsIndex {
				places = append(places, parent.Join(r.At[end:]))
			}
		}
	}
	return places
}

// withDefaults returns an object with the default of each field that is not set, at every depth, and notes those in defaulted.
func (c *checker) withDefaults(t *model.Type, v *model.Value, defaulted map[*model.Value]bool) *model.Value {
	definition := c.schema.Defined(t.Token)
	if t.Token == c.schema.Token {
		definition = &c.schema.Definition
	}
	if t.Kind == model.ObjectType && v.Is(model.Map) {
		for _, property := range definition.Properties {
			if property.Default == nil && property.Type.Innermost().Kind != model.ObjectType {
				continue
			}
			field := v.Field(property.Name)
			// Only a nullable variable keeps a null. In an optional attribute, null gives the default.
			keepsNull := property.Nullable && definition == &c.schema.Definition
			if property.Default != nil && (!field.IsSet() || field.Is(model.Null) && !keepsNull) {
				field = property.Default.ShallowCopy()
				field.Walk(func(inner *model.Value) { defaulted[inner] = true })
			}
			if field = c.withDefaults(property.Type, field, defaulted); field != v.Field(property.Name) {
				v = v.With(model.Path{}.Key(property.Name), field)
			}
		}
	} else if t.Element != nil && t.Innermost().Kind == model.ObjectType && v.Is(model.List, model.Map) {
		for i := range v.Len() {
			at := model.Path{}.Index(i)
			if item := c.withDefaults(cmp.Or(t.ElementAt(i), model.Any), v.At(at), defaulted); item != v.At(at) {
				v = v.With(at, item)
			}
		}
	}
	return v
}

// inForm converts a rule's path to the form's. A rule names a map's row by its key, and the form by its position.
func (r ruleCheck) inForm(place model.Path) model.Path {
	path := slices.Grow(model.Path(nil), len(place))
	for i, step := range place {
		if i > 0 && !step.IsIndex && r.isMapAt(place[:i]) {
			position := r.inputs.At(place[:i]).Position(step)
			if position < 0 {
				return path
			}
			step = model.Step{Index: position, IsIndex: true}
		}
		path = append(path, step)
	}
	return path
}

func hasRepeats(v *model.Value) bool {
	return v.IsRepeatedBlock() || v.Is(model.List) && slices.ContainsFunc(v.Items, (*model.Value).IsRepeatedBlock)
}

func (r ruleCheck) isMapAt(place model.Path) bool {
	holder := r.checker.schema.TypeAt(place)
	return holder != nil && holder.Kind == model.MapType
}
