package reference

import (
	"cmp"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/english"
	"formwork/internal/format"
	"formwork/internal/model"
)

// place is a property of a definition, or with no name the definition itself.
type place struct{ token, name string }

// rulesByPlace words each rule, as HTML. An object can stand in several places of which a rule is
// about only some, and then its sentence names them.
func (w *writer) rulesByPlace() map[place][]string {
	type said struct {
		place
		sentence string
	}
	var order []said
	paths := map[said][]model.Path{}
	for i := range w.schema.Rules {
		rule := &w.schema.Rules[i]
		at, owner := w.placeOf(rule)
		if owner == nil {
			continue
		}
		for _, sentence := range w.word(rule, owner) {
			key := said{at, sentence}
			if paths[key] == nil {
				order = append(order, key)
			}
			paths[key] = append(paths[key], rule.At)
		}
	}
	byPlace, uses := map[place][]string{}, newUseCounter(w.schema)
	for _, key := range order {
		if at := paths[key]; len(at) < uses.of(key.token) {
			key.sentence += " This holds at " + string(code(at[0].String()))
			if len(at) > 1 {
				key.sentence += " and " + english.Count(len(at)-1, "other place")
			}
			key.sentence += "."
		}
		byPlace[key.place] = append(byPlace[key.place], key.sentence)
	}
	return byPlace
}

func (w *writer) sentences(at place) []HTML {
	var all []HTML
	for _, sentence := range w.rules[at] {
		all = append(all, HTML(sentence))
	}
	return all
}

// placeOf also returns the object whose fields the rule's other paths start at.
func (w *writer) placeOf(rule *model.Rule) (place, *model.Definition) {
	holder, name := rule.At, ""
	if rule.Group() == nil {
		field := w.fieldOf(rule)
		holder, name = field.Parent(), field.Last().Key
	}
	if len(holder) == 0 {
		return place{w.schema.Token, name}, &w.schema.Definition
	}
	t := w.schema.TypeAt(holder)
	if t == nil {
		return place{}, nil
	}
	return place{t.Token, name}, w.schema.Definitions[t.Token]
}

// fieldOf returns the rule's path up to its last property. What follows are items, and keys of a map or an untyped value.
func (w *writer) fieldOf(rule *model.Rule) model.Path {
	field := rule.At
	for len(field) > 1 {
		if holder := w.schema.TypeAt(field.Parent()); !field.Last().IsIndex && (holder == nil || holder.Kind != model.MapType && !holder.IsUntyped()) {
			break
		}
		field = field.Parent()
	}
	return field
}

var codeSpan = regexp.MustCompile("`([^`]*)`")

// maxSuggested is how many of a rule's suggestions a page shows.
const maxSuggested = 8

func (w *writer) word(rule *model.Rule, owner *model.Definition) []string {
	subject, must := "", "Must"
	if rule.Severity == model.Warning {
		must = "Should"
	}
	if rule.At.Last().IsIndex {
		subject, must = "Each item ", strings.ToLower(must)
	} else if inside := rule.At[len(w.fieldOf(rule)):]; len(inside) > 0 {
		subject, must = "Its "+string(code(inside.String()))+" ", strings.ToLower(must)
	}
	var sentences []string
	for _, demand := range w.demands(rule, owner) {
		sentences = append(sentences, subject+must+" "+demand+w.condition(rule, owner)+".")
	}
	if group := rule.Group(); group != nil {
		count := "exactly"
		if rule.AtMostOneOf != nil {
			count = "at most"
		} else if rule.AtLeastOneOf != nil {
			count = "at least"
		}
		names := make([]string, len(group))
		for i, name := range group {
			names[i] = w.fieldName(owner, model.Path{}.Key(name))
		}
		sentences = append(sentences, "Set "+count+" one of "+english.Series(names, "and")+w.condition(rule, owner)+".")
	}
	if rule.Message != "" && len(sentences) > 0 {
		sentences[len(sentences)-1] += " " + codeSpan.ReplaceAllString(html.EscapeString(rule.Message), "<code>$1</code>")
	}
	if shown := rule.Suggest[:min(len(rule.Suggest), maxSuggested)]; len(shown) > 0 {
		sentences = append(sentences, "Values in use"+html.EscapeString(rule.Dated())+" include "+string(code(strings.Join(shown, ", ")))+".")
	}
	if rule.Example != nil {
		sentences = append(sentences, "For example, "+string(code(literal(rule.Example)))+".")
	}
	return sentences
}

func (w *writer) demands(rule *model.Rule, owner *model.Definition) []string {
	var demands []string
	add := func(holds bool, demand func() string) {
		if holds {
			demands = append(demands, demand())
		}
	}
	add(rule.Required && !rule.WithParents, func() string { return "be set" })
	add(rule.WithParents, func() string {
		return "be set, and so " + w.fieldName(nil, model.Path{{Key: model.InputsRoot}}.Join(rule.At.Parent())) + " too"
	})
	add(rule.Forbidden, func() string { return "not be set" })
	add(rule.Secret, func() string { return "come from a secret" })
	add(rule.Allowed != nil && !rule.IgnoreCase, func() string { return "be " + values(rule.Allowed) })
	add(rule.Allowed != nil && rule.IgnoreCase, func() string { return "be " + values(rule.Allowed) + ", in any case" })
	add(rule.Range != nil, func() string { return "be " + html.EscapeString(rule.Range.String()) })
	add(rule.Length != nil, func() string { return "have a length " + html.EscapeString(ofLength(rule.Length)) })
	add(rule.Pattern != "", func() string { return "match " + string(code(rule.Pattern)) })
	add(rule.Refuse != "", func() string { return "not match " + string(code(rule.Refuse)) })
	add(rule.Format != nil, func() string { return "be " + html.EscapeString(english.Series(format.Nouns(rule.Format), "or")) })
	add(rule.Sum != nil, func() string { return "add up to " + string(code(rule.Sum.Text)) + " across the list" })
	add(rule.Unique, func() string { return "differ from the others in the list" })
	add(rule.Names != nil, func() string { return "be one of " + w.fieldName(owner, rule.Names) })
	add(rule.AtMost != nil, func() string { return "not exceed " + w.fieldName(owner, rule.AtMost) })
	return demands
}

func ofLength(bounds *model.Bounds) string {
	if text := bounds.String(); !strings.HasPrefix(text, "between") {
		return "of " + text
	}
	return bounds.String()
}

func (w *writer) condition(rule *model.Rule, owner *model.Definition) (text string) {
	if rule.When != nil {
		text = " when " + w.state(*rule.When, owner)
	}
	var exceptions []string
	for _, exception := range rule.Unless {
		exceptions = append(exceptions, w.state(exception, owner))
	}
	if exceptions != nil {
		text += ", unless " + english.Series(exceptions, "or")
	}
	return text
}

func (w *writer) state(when model.Condition, owner *model.Definition) string {
	field := w.fieldName(owner, when.Field)
	switch {
	case when.Set != nil && *when.Set:
		return field + " is set"
	case when.Set != nil:
		return field + " is not set"
	case when.Is != nil:
		return field + " is " + values(when.Is)
	}
	return field + " is not " + values(when.IsNot)
}

// fieldName spells a rule's path to another field in the page's language.
func (w *writer) fieldName(owner *model.Definition, path model.Path) string {
	if path[0].Key == model.InputsRoot {
		owner, path = &w.schema.Definition, path[1:]
	}
	spelled := ""
	for _, step := range path {
		if step.IsIndex {
			spelled += model.Path{step}.String()
			continue
		}
		name := step.Key
		if owner != nil && owner.Property(name) != nil {
			property := owner.Property(name)
			name = cmp.Or(w.spelling.Input(w.schema, owner, property), name)
			owner = w.schema.Definitions[property.Type.Innermost().Token]
		}
		spelled += "." + name
	}
	return string(code(strings.TrimPrefix(spelled, ".")))
}

func values(all []*model.Value) string {
	spelled := make([]string, len(all))
	for i, v := range all {
		spelled[i] = string(code(cmp.Or(v.Literal(), literal(v))))
	}
	return english.Series(spelled, "or")
}

// useCounter counts the places among the inputs that each object stands in.
type useCounter struct {
	root    string
	holders map[string][]string
	counts  map[string]int
}

// manyUses stands for the count of an object that holds itself, and bounds the others.
const manyUses = 1 << 20

func newUseCounter(schema *model.Schema) *useCounter {
	c := &useCounter{root: schema.Token, holders: map[string][]string{}, counts: map[string]int{}}
	for _, definition := range append(slices.Collect(maps.Values(schema.Definitions)), &schema.Definition) {
		for _, property := range definition.Properties {
			token := property.Type.Innermost().Token
			c.holders[token] = append(c.holders[token], definition.Token)
		}
	}
	return c
}

func (c *useCounter) of(token string) int {
	if token == c.root {
		return 1
	}
	count, known := c.counts[token]
	if !known {
		c.counts[token] = manyUses
		for _, holder := range c.holders[token] {
			count = min(count+c.of(holder), manyUses)
		}
		c.counts[token] = count
	}
	return count
}
