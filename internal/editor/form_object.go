package editor

import (
	"cmp"
	"math"
	"slices"

	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// objectRows decides which fields of an object get a row, and in which order.
type objectRows struct{ *builder }

// maxOffers is how many hidden fields an object offers before it is asked for the rest.
const maxOffers = 12

func (b objectRows) fill(f *Field, at fieldContext) {
	b.repeats.addBlockRepeat(f)
	groups := b.groupsOf(f)
	var later []*model.Rule
	var offered []*model.Property
	section := ""
	for _, slot := range b.limits.inListedOrder(f.path, b.form.slotsOf(f)) {
		property := slot.property
		if i := slices.IndexFunc(groups, func(rule *model.Rule) bool {
			return len(slot.at) == 1 && slices.Contains(rule.ExactlyOneOf, property.Name)
		}); i >= 0 {
			if !slices.Contains(later, groups[i]) {
				later = append(later, groups[i])
			}
			continue
		}
		if model.InOptions(f.path) && model.RepeatOptions[property.Name] != "" {
			continue // it stands among the settings
		}
		inner := at.along(slot.at, property, len(f.Children))
		if b.shows(&inner) {
			f.adopt(underHeading(b.form.withNotes(b.field(inner), f), b.limits.sectionOf(property), &section))
		} else if b.mayOffer(property, inner.path) {
			offered = append(offered, slot.asOffer())
		}
	}
	for _, rule := range later {
		b.addGroup(f, at, rule)
	}
	b.addUnknown(f, at)
	b.offer(f, offered)
}

func (b objectRows) mayOffer(property *model.Property, path model.Path) bool {
	if b.search != nil || property.Deprecated != "" || property.Hidden {
		return false
	}
	return b.limits.standingOf(path) == free && !b.form.withholds(path)
}

// offer lists the fields that could be added.
// Those of which a rule wants at least one come first, and the rest follow by how often they are used.
func (b objectRows) offer(f *Field, properties []*model.Property) {
	var wanted, barred []string
	for _, rule := range b.rulesAt(f) {
		wanted = append(wanted, rule.AtLeastOneOf...)
	}
	for i := range b.schema.Rules {
		if rule := &b.schema.Rules[i]; rule.Forbidden && !rule.IsConditional() && !model.InOptions(f.path) && rule.At.Parent().Matches(f.path.Field()) {
			barred = append(barred, rule.At.Last().Key)
		}
	}
	rank := func(property *model.Property) int {
		if slices.Contains(wanted, property.Name) {
			return math.MaxInt16 + property.Rank
		}
		return property.Rank
	}
	properties = slices.DeleteFunc(properties, func(property *model.Property) bool { return slices.Contains(barred, property.Name) })
	slices.SortStableFunc(properties, func(a, b *model.Property) int { return rank(b) - rank(a) })
	if most := max(maxOffers, len(wanted)); len(properties) > most+2 && !b.memory[f.Path].allOffers {
		properties, f.MoreOffers, f.nextOffer = properties[:most], len(properties)-most, properties[most].Name
	}
	for _, property := range properties {
		f.Offers = append(f.Offers, Offer{Name: property.Name, Label: labelOf(property), Help: b.helpOf(property).summary})
	}
}

// inFormOrder sorts an object's fields for the form. A module's stay in their author's order.
// For others, those under one heading stay together.
// Required fields come first, then single values before nested ones, and then the most used.
func inFormOrder(properties []*model.Property) []*model.Property {
	properties = slices.SortedStableFunc(slices.Values(properties), func(a, b *model.Property) int { return a.Position - b.Position })
	sections := map[string]int{}
	for i, property := range slices.Backward(properties) {
		sections[property.Section] = i
	}
	rank := func(property *model.Property) int {
		rank := 4 * sections[property.Section]
		if property.Position > 0 {
			return rank
		} else if !property.Required {
			rank += 2
		}
		if t := property.Type.Alternatives()[0]; t.Element != nil || t.Kind == model.ObjectType {
			rank++
		}
		return rank
	}
	return slices.SortedStableFunc(slices.Values(properties), func(a, b *model.Property) int { return cmp.Or(rank(a)-rank(b), b.Rank-a.Rank) })
}

// underHeading gives f its section's heading when it is the first of that section.
func underHeading(f *Field, section string, current *string) *Field {
	heading := ""
	if section != *current {
		heading, *current = cmp.Or(section, "Other"), section
	}
	if f.Heading == heading {
		return f
	}
	changed := *f // f may be part of the previous view
	changed.Heading = heading
	return &changed
}

func (b objectRows) shows(at *fieldContext) bool {
	if b.form.withholds(at.path) {
		return b.form.showsAnyway(at)
	}
	// The problems list can still lead to a field that is not listed.
	if standing := b.limits.standingOf(at.path); standing != free {
		return standing == listed || b.memory[at.path.String()].shown
	}
	if b.search != nil && !at.matched {
		return b.search.shows(at)
	}
	if b.mode == ShowAll || b.mode == ShowSet && at.value.IsSet() || at.matched || b.form.lists(at.path) {
		return true
	}
	if at.property.Required && !b.isExisting() || b.asksWithin(at.path) || b.isDemanded(at.path) {
		return true
	}
	path := at.path.String()
	return b.memory[path].shown || b.problems.within[path].Total() > 0 || b.externalOf(at.path) != nil
}

// asksWithin reports whether a rule asks for the input at path, or for one inside it.
func (b objectRows) asksWithin(path model.Path) bool {
	if b.inputs == nil || model.InOptions(path) {
		return false
	}
	field := path.Field()
	return slices.ContainsFunc(b.schema.Rules, func(rule model.Rule) bool {
		if rule.Ask == "" || len(rule.At) < len(field) {
			return false
		}
		start, rest := rule.At[:len(field)], rule.At[len(field):]
		return start.Matches(field) && rule.Applies(b.inputs, field.Join(rest))
	})
}

// isDemanded reports whether a rule requires the input, even while the object around it is not set.
func (b objectRows) isDemanded(path model.Path) bool {
	return b.inputs != nil && !model.InOptions(path) && !b.isExisting() && slices.ContainsFunc(b.schema.Rules, func(rule model.Rule) bool {
		return rule.Required && !rule.IsConditional() && rule.At.Matches(path.Field())
	})
}

// groupsOf lists the rules that want exactly one of the object's fields.
// A field can have only one row, so it joins only the first group that names it.
func (b objectRows) groupsOf(f *Field) []*model.Rule {
	var groups []*model.Rule
	var taken []string
	isUnavailable := func(name string) bool {
		return f.definition.Property(name) == nil || slices.Contains(taken, name) || b.limits.standingOf(f.path.Key(name)) == unlisted || b.form.places(f.path.Key(name))
	}
	for _, rule := range b.rulesAt(f) {
		if rule.ExactlyOneOf != nil && !slices.ContainsFunc(rule.ExactlyOneOf, isUnavailable) {
			groups, taken = append(groups, rule), append(taken, rule.ExactlyOneOf...)
		}
	}
	return groups
}

const maxNamedInLabel = 3

// addGroup shows the fields of a one-of group as a choice, with the chosen one below it.
func (b objectRows) addGroup(object *Field, at fieldContext, rule *model.Rule) {
	group := &Field{path: object.path, group: rule.ExactlyOneOf, volatile: true}
	group.Row = Row{
		ID: object.ID + ":group:" + idEscaper.Replace(rule.ExactlyOneOf[0]), Path: object.Path,
		Label: cmp.Or(rule.Label, "Kind"), Control: GroupControl, Required: true, Open: true,
	}
	if rule.Label == "" && b.schema.TerraformKind != "" && len(rule.ExactlyOneOf) <= maxNamedInLabel {
		var labels []string
		for _, name := range rule.ExactlyOneOf {
			labels = append(labels, label(name))
		}
		group.Label = english.Series(labels, "or")
	}
	anySet := slices.ContainsFunc(rule.ExactlyOneOf, func(name string) bool { return object.value.Field(name).IsSet() })
	at.previous = nil
	for _, name := range rule.ExactlyOneOf {
		inner := at.inside(model.Step{Key: name}, object.definition.Property(name), 0)
		chosen := inner.value.IsSet() || !anySet && b.memory[inner.path.String()].chosen
		group.Options = append(group.Options, Option{Value: name, Label: label(name), Selected: chosen && !group.IsSet})
		group.IsSet = group.IsSet || chosen
		b.noteAside(&group.Row, inner.path, "", label(name))
		if b.search == nil && chosen || b.search != nil && b.search.shows(&inner) && (chosen || !anySet) {
			group.adopt(b.field(inner))
		}
	}
	if !group.IsSet && b.memory[object.path.Key(rule.ExactlyOneOf[0]).String()].choiceSkipped && b.isNeeded(object.path) {
		group.Messages = append(group.Messages, Message{Level: ErrorLevel, Text: cmp.Or(rule.Message, validate.ChooseOne(rule)), Path: object.Path})
	}
	// The choice says by itself that one is needed.
	object.Messages = slices.DeleteFunc(object.Messages, func(message Message) bool {
		return message.Level == MissingLevel && message.Text == cmp.Or(rule.Message, validate.ChooseOne(rule)) && (object.value.IsSet() || object.path.IsPart())
	})
	if b.search == nil || len(group.Children) > 0 || b.search.matches(group.Label) {
		object.adopt(group)
	}
}

// addUnknown shows the fields that the schema lacks, so that they can be mended or removed.
func (b objectRows) addUnknown(f *Field, at fieldContext) {
	for i := range f.value.Len() {
		step := model.Step{Key: f.value.Entries[i].Key}
		hasRow := f.definition.Property(step.Key) != nil || model.IsBlockSetting(step.Key) && f.value.IsRepeatedBlock()
		if !hasRow && f.value.Position(step) == i && (b.search == nil || b.search.matches(step.Key)) {
			f.adopt(b.field(at.inside(step, &model.Property{Name: step.Key, Type: model.Any}, len(f.Children))))
		}
	}
}

// rulesAt lists the rules that hold for a field now, and notes whether other fields can change that.
func (b *builder) rulesAt(f *Field) []*model.Rule {
	if b.inputs == nil || model.InOptions(f.path) {
		return nil
	}
	for i := range b.schema.Rules {
		if rule := &b.schema.Rules[i]; (rule.IsConditional() || rule.Names != nil) && rule.At.Matches(f.path.Field()) {
			f.volatile = true
		}
	}
	return b.schema.RulesAt(b.inputs, f.path.Field())
}
