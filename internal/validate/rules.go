package validate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"formwork/internal/english"
	"formwork/internal/model"
)

// ruleCheck applies one rule to one resource. Its paths start at the inputs.
type ruleCheck struct {
	*model.Rule
	checker *checker
	inputs  *model.Value
	// written is the inputs as Terraform sees them, which decides what counts as set.
	written *model.Value
	// inForce is like written, plus the defaults when the rule is a team's. defaulted holds those defaults.
	inForce   *model.Value
	defaulted map[*model.Value]bool
	root      model.Path
	// failed is set for a trial run. A failure then only sets it to true, and is not reported.
	failed *bool
	// sureOfCondition is the presence of the field that the rule's condition is about, at the place being checked.
	sureOfCondition presence
}

func (c *checker) rules(inputs *model.Value, root model.Path) {
	inputs = c.scope.ExpandAll(inputs)
	given := ruleCheck{checker: c, inputs: inputs, written: c.withoutEmptyBlocks(&c.schema.Definition, inputs), root: root}
	given.inForce = given.written
	c.fixedValues(inputs, root)
	var ofTeams *ruleCheck
	for i := range c.schema.Rules {
		r := given
		if c.schema.Rules[i].FromTeam {
			if c.info.Module != nil && !c.isInstance {
				continue
			} else if ofTeams == nil {
				ofTeams = given.withDefaults()
			}
			r = *ofTeams
		}
		if r.Rule = &c.schema.Rules[i]; !r.apply() {
			return
		}
	}
}

// withDefaults returns the check with the defaults filled in.
// A team's rules are about the values that take effect, not only the written ones.
func (r ruleCheck) withDefaults() *ruleCheck {
	r.defaulted = map[*model.Value]bool{}
	r.inputs = r.checker.withDefaults(r.checker.schema.TypeAt(nil), r.inputs, r.defaulted)
	r.inForce = r.checker.withoutEmptyBlocks(&r.checker.schema.Definition, r.inputs)
	return &r
}

// apply reports false when the budget is spent.
func (r ruleCheck) apply() bool {
	places := append(r.inputs.Places(r.At), r.placesWithoutParents()...)
	if !r.checker.afford(placeSteps) || !r.checker.affordRule(r.Rule, r.inputs, places) {
		return false
	}
	r.unknownPlaces()
	places = slices.DeleteFunc(places, func(place model.Path) bool {
		if unknown := r.unknownCondition(place); unknown != nil {
			// The condition matters only where the rule would fail.
			trial := r
			trial.failed = new(bool)
			if trial.at(place); *trial.failed {
				r.undecided(unknown)
			}
			return true
		}
		return !r.applies(place) || r.Spares(r.inputs.At(place))
	})
	for _, place := range places {
		r.at(place)
	}
	r.acrossItems(places)
	return true
}

func (r ruleCheck) applies(place model.Path) bool { return r.Applies(r.inForce, place) }

func (r ruleCheck) at(place model.Path) {
	if r.When != nil {
		r.sureOfCondition = r.presenceAt(r.Other(place, r.When.Field))
	}
	r.demand(place)
	r.group(place)
	r.size(place)
	if r.inputs.At(place).IsScalar() {
		r.scalar(place)
		r.relations(place)
	} else {
		r.document(place)
	}
}

// fail reports the diagnostic, whose path starts at the inputs, in the rule's own severity and words.
func (r ruleCheck) fail(diagnostic model.Diagnostic) { r.failIf(certain, diagnostic) }

// failIf is like fail, for a failure that happens only if some field is set. sure says how sure that is, and only a
// certain failure is an error.
func (r ruleCheck) failIf(sure presence, diagnostic model.Diagnostic) {
	if r.failed != nil {
		*r.failed = true
		return
	}
	diagnostic.Severity, diagnostic.IsTeams = cmp.Or(r.Severity, model.Error), r.FromTeam
	place := r.inForm(diagnostic.Path)
	if len(place) < len(diagnostic.Path) {
		diagnostic.Message = diagnostic.Path[len(place):].String() + ": " + diagnostic.Message
	}
	diagnostic.Message = cmp.Or(r.Message, diagnostic.Message)
	if v := r.inputs.At(diagnostic.Path); r.defaulted[v] && !diagnostic.Missing {
		diagnostic.Message += " This is not set, and its default is " + cmp.Or(v.Literal(), "in force") + "."
	}
	if r.When != nil && r.When.Set != nil && *r.When.Set {
		sure = min(sure, r.sureOfCondition)
	}
	if sure < likely || sure == likely && !r.FromTeam && r.checker.judgesInstances {
		return
	} else if sure == likely && !r.FromTeam {
		diagnostic.Severity, diagnostic.Missing = model.Warning, false
		diagnostic.Message += " It passes only if a reference here turns out to be null."
	}
	if diagnostic.Path = r.root.Join(place); r.FromTeam {
		r.checker.reportCertain(diagnostic)
	} else {
		r.checker.report(diagnostic)
	}
}

func (r ruleCheck) presenceAt(place model.Path) presence {
	return r.checker.presenceOf(r.written.At(place))
}

func (r ruleCheck) isSet(place model.Path) bool {
	return !r.written.At(place).Is(model.Unset, model.Null)
}

func (r ruleCheck) demand(place model.Path) {
	if !r.Required && !r.Forbidden {
		return
	}
	switch isSet := r.isSet(place); {
	case r.Required && !isSet:
		if r.FromTeam && r.failed == nil && r.Severity != model.Warning {
			r.checker.dropMissing(r.root.Join(place))
		}
		r.fail(missing(place, "A value is required"+r.condition()+"."))
	case r.Required && r.FromTeam && !r.AllowsBlank && isBlank(r.written.At(place)):
		r.fail(missing(place, "A value is required"+r.condition()+", and this one is blank."))
	case r.Forbidden && isSet:
		sure := r.presenceAt(place)
		if r.FromTeam {
			sure = certain // a team forbids writing it at all
		}
		r.failIf(sure, model.Errorf(place, "This cannot be set%s.", r.condition()).WithFix("Remove it", nil))
	}
}

// isBlank reports whether v is text with nothing to see in it.
func isBlank(v *model.Value) bool {
	return v.Is(model.String) && !strings.ContainsFunc(v.Text, func(c rune) bool { return unicode.IsGraphic(c) && !unicode.IsSpace(c) })
}

func (r ruleCheck) condition() string {
	if r.When == nil {
		return ""
	}
	state := "set"
	switch {
	case r.When.Set != nil && !*r.When.Set:
		state = "not set"
	case r.When.Is != nil:
		state = english.Series(textsOf(r.When.Is), "or")
	case r.When.IsNot != nil:
		state = "not " + english.Series(textsOf(r.When.IsNot), "or")
	}
	return " when " + strings.TrimPrefix(r.When.Field.String(), model.InputsRoot+".") + " is " + state
}

func textsOf(values []*model.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.Text
	}
	return texts
}

// ChooseOne is the message for a group that has none of its fields set.
func ChooseOne(rule *model.Rule) string {
	return "Choose one of " + english.Series(rule.Group(), "or") + "."
}

func (r ruleCheck) group(place model.Path) {
	if r.Group() == nil || !r.inputs.At(place).Is(model.Map) {
		return
	}
	object := r.written.At(place)
	set := slices.DeleteFunc(slices.Clone(r.Group()), func(name string) bool { return object.Field(name).Is(model.Unset, model.Null) })
	if len(set) == 0 && r.AtMostOneOf == nil {
		r.fail(missing(place, ChooseOne(r.Rule)))
	}
	if len(set) > 1 && r.AtLeastOneOf == nil {
		slices.SortStableFunc(set, func(a, b string) int {
			return cmp.Compare(r.checker.presenceOf(object.Field(b)), r.checker.presenceOf(object.Field(a)))
		})
		for _, name := range set[1:] {
			r.failIf(r.checker.presenceOf(object.Field(name)), model.Errorf(place.Key(name), "%s cannot be set together with %s. Remove one.", name, set[0]).WithFix("Remove "+name, nil))
		}
	}
}

func (r ruleCheck) size(place model.Path) {
	if r.Length == nil {
		return
	}
	v := r.inputs.At(place)
	if !v.Is(model.String, model.List, model.Map) || hasRepeats(v) {
		return
	}
	size, unit := v.Len(), "items"
	if v.Is(model.String) {
		size, unit = utf8.RuneCountInString(v.Text), "characters"
	} else if v.Is(model.List) && r.checker.isHeldAsSet(r.At) {
		if distinct := countDistinct(v.Items); distinct < size {
			size, unit = distinct, "different items"
		}
	}
	if !r.Length.Hold(model.NewInteger(size)) {
		r.fail(model.Errorf(place, "The number of %s must be %s%s, not %d.", unit, r.Length, r.condition(), size))
	}
}

func (r ruleCheck) scalar(place model.Path) {
	v := r.inputs.At(place)
	isAllowed := func(allowed *model.Value) bool {
		return allowed.SameScalar(v) || allowed.Text == v.Text || r.IgnoreCase && strings.EqualFold(allowed.Text, v.Text)
	}
	if r.Allowed != nil && !slices.ContainsFunc(r.Allowed, isAllowed) {
		r.fail(notListed(r.Severity, v, r.Allowed, place))
	}
	if r.Range != nil && v.Number() != nil && !r.Range.Hold(v) {
		r.fail(model.Errorf(place, "Must be %s%s.", r.Range, r.condition()))
	}
	r.text(place, v.Text)
}
