package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/naming"
)

// controls chooses the control for a field, with its options and hints.
type controls struct{ *builder }

// otherOption asks for a text box instead of the known values.
const otherOption = "other"

// optionOf has a prefix, so that the empty text and "other" can be values too.
func optionOf(choice *model.Value) string { return "=" + choice.Text + choice.Target.String() }

var booleans = []*model.Value{model.NewBool(true), model.NewBool(false)}

func (b controls) choose(f *Field, property *model.Property) {
	if f.slot.Kind == model.ResourceType {
		b.resourceControl(f)
		return
	}
	f.takesExpression = b.takesExpression(f)
	if f.value.IsHCL() || isCondition(f.path) || f.takesExpression && b.memory[f.Path].asExpression {
		f.variants = variantsOf(b.schema, f.slot)
		f.variant = f.variants[0]
		b.expressionControl(f)
		return
	}
	if f.value.Is(model.Call) && !f.value.IsAssetCall() {
		f.variant = callVariant(f.value)
		b.sectionControl(f)
		return
	}
	remembered := b.memory[f.Path]
	f.variants = variantsOf(b.schema, f.slot)
	var fits bool
	f.variant, fits = variantFor(b.schema, f.slot, f.variants, f.value, cmp.Or(remembered.variant, b.variantSwitchedTo(f)))
	if len(f.variants) > 1 && !f.value.Is(model.Reference, model.Source) {
		for _, v := range f.variants {
			f.Variants = append(f.Variants, Option{Value: v.id, Label: v.label, Selected: v.id == f.variant.id})
			b.noteAside(&f.Row, f.path, v.id, v.label)
		}
	}
	switch {
	case f.value.Is(model.Source):
		f.Control, f.Text = FixedControl, f.value.Text
	case f.value.Is(model.Template), remembered.asTemplate && f.variant.isText() && f.value.Is(model.Unset, model.String, model.Reference):
		b.templateControl(f, remembered)
	case f.value.Is(model.Reference):
		f.Control, f.Text = ReferenceControl, f.value.Target.String()
	case f.variant.of == nil, !fits && (!f.value.IsScalar() || f.variant.blank != nil):
		f.Control, f.Text = FixedControl, f.value.PlainJSON()
	case f.variant.blank != nil:
		b.sectionControl(f)
	default:
		b.scalarControl(f, property, remembered)
	}
	if f.Control == TextControl || f.Control == TemplateControl {
		noteLoneLineBreak(f)
	}
}

// variantSwitchedTo picks the kind to show for an empty field.
// It passes over kinds that have a value set aside, since a person can restore such a value only by choosing its kind.
func (b controls) variantSwitchedTo(f *Field) string {
	for _, v := range f.variants {
		if !f.IsSet && !slices.ContainsFunc(b.asidesOf(f.path), asideAt(f.path, v.id)) {
			return v.id
		}
	}
	return ""
}

func (b controls) sectionControl(f *Field) {
	t := f.variant.of
	f.blank = f.variant.blank
	switch t.Kind {
	case model.ObjectType:
		f.Control, f.definition = ObjectControl, b.schema.Defined(t.Token)
	case model.ListType:
		f.Control = ListControl
	case model.MapType:
		f.Control = MapControl
	default:
		f.Control = CallControl
	}
}

func (b controls) templateControl(f *Field, remembered fieldMemory) {
	f.Control, f.Placeholder = TemplateControl, "https://${name.output}/"
	switch {
	case !f.IsSet:
	case remembered.draftOf == f.value:
		f.Text = remembered.draft
	default:
		f.Text = f.value.Interpolated()
	}
	if _, err := model.ParseInterpolated(f.Text); err != nil {
		f.Messages = append(f.Messages, Message{Level: WarningLevel, Text: "Part of this is plain text for now, as " + err.Error() + "."})
	}
}

func (b controls) scalarControl(f *Field, property *model.Property, remembered fieldMemory) {
	f.Control, f.choices = TextControl, f.variant.choices
	if f.IsSet {
		f.Text = f.value.Text
	}
	if f.IsSet && remembered.draftOf == f.value {
		f.Text = remembered.draft
	}
	strict, hint := b.applyRules(f)
	if property.Constant != nil {
		f.choices, strict = []*model.Value{property.Constant}, true
	}
	if property.Default.IsScalar() {
		hint = "Default: " + cmp.Or(f.labelOfChoice(property.Default), property.Default.Text, `""`)
	}
	if f.Placeholder = hint; f.value.Is(model.String) && f.Text == "" {
		f.Placeholder = `"" (empty text)`
	}
	switch kind := f.variant.of.Kind; {
	case kind == model.BooleanType && f.choiceLabels == nil:
		f.Control, f.choices = BooleanControl, booleans
		f.Options = optionsOf(f.choices, f.value)
	case len(f.choices) > 0 && (strict || !remembered.other && (!f.IsSet || slices.ContainsFunc(f.choices, f.value.SameScalar))):
		selectControl(f, strict, hint)
	case kind != model.StringType:
		f.Control = NumberControl
	case strings.Contains(f.Text, "${"):
		b.noteLiteralNotation(f)
	default:
		b.noteSameName(f)
	}
}

// applyRules narrows a field's choices, and returns whether no others are allowed and a hint at what is.
func (b controls) applyRules(f *Field) (strict bool, hint string) {
	strict = f.variant.strict
	if model.InOptions(f.path) {
		f.choices = b.ignorable(f)
	}
	rules := b.rulesAt(f)
	suggestTo(f, rules...)
	for _, rule := range rules {
		f.Secret = f.Secret || rule.Secret
		if rule.Ask != "" {
			f.Help = strings.TrimSpace(f.Help + " " + rule.Ask)
		}
		if f.OneLine = f.OneLine || isOneLine(rule); len(rule.Suggest) > 0 && hint == "" {
			hint = "Such as " + rule.Suggest[0]
		}
		switch isError := rule.Severity != model.Warning; {
		case rule.Allowed != nil && (f.choices == nil || isError):
			f.choices, f.choiceLabels, strict = rule.Allowed, choiceLabels(rule), isError
		case rule.Names != nil:
			names, _ := b.inputs.Texts(rule.Other(f.path.Field(), rule.Names))
			for _, name := range names {
				f.choices = append(slices.Clip(f.choices), model.NewString(name))
			}
		case rule.Example != nil:
			hint = "Such as " + rule.Example.Text
		case rule.Range != nil:
			hint = naming.UpperFirst(rule.Range.String())
		}
	}
	return strict, hint
}

// choiceLabels returns the labels of a rule's choices. A team's labels are shown as they are.
// Others get the value added, since the module's own docs use that.
func choiceLabels(rule *model.Rule) []string {
	labels := slices.Clone(rule.Labels[:min(len(rule.Labels), len(rule.Allowed))])
	for i, text := range labels {
		if value := cmp.Or(rule.Allowed[i].Text, `""`); !rule.FromTeam && text != "" && text != value {
			labels[i] += " (" + value + ")"
		}
	}
	return labels
}

func (f *Field) labelOfChoice(v *model.Value) string {
	if i := slices.IndexFunc(f.choices, v.SameScalar); i >= 0 && i < len(f.choiceLabels) {
		return f.choiceLabels[i]
	}
	return ""
}

func optionsOf(choices []*model.Value, current *model.Value) []Option {
	options := make([]Option, len(choices))
	for i, choice := range choices {
		options[i] = Option{Value: optionOf(choice), Label: cmp.Or(choice.Text, `""`), Selected: choice.SameScalar(current)}
	}
	return options
}

func selectControl(f *Field, strict bool, hint string) {
	unset := Option{Label: "Not set", Selected: !f.IsSet}
	if f.Required {
		unset.Label = "Choose…"
	} else if strings.HasPrefix(hint, "Default") {
		unset.Label = hint
	}
	f.Control, f.Options = SelectControl, append([]Option{unset}, optionsOf(f.choices, f.value)...)
	for i, text := range f.choiceLabels[:min(len(f.choiceLabels), len(f.choices))] {
		f.Options[i+1].Label = cmp.Or(text, f.Options[i+1].Label)
	}
	if f.IsSet && !slices.ContainsFunc(f.choices, f.value.SameScalar) {
		f.Options = append(f.Options, Option{Value: "current", Label: f.value.Text, Selected: true})
	}
	if !strict {
		f.Options = append(f.Options, Option{Value: otherOption, Label: "Other…"})
	}
}

// noteLiteralNotation points out text that looks like a reference to something in the project.
func (b controls) noteLiteralNotation(f *Field) {
	if f.takesExpression && asTemplateExpression(b.scope, f.Text) != nil {
		f.Messages = append(f.Messages, Message{Level: NoteLevel, Text: "What stands in ${…} is literal text here.", Path: f.Path, Action: ReadNotation, ActionLabel: "Make it an expression"})
	} else if targets := withReferences(b.scope, f.Text).References(); f.CanRefer && len(targets) > 0 {
		f.Messages = append(f.Messages, Message{
			Level: NoteLevel, Text: "${" + targets[0].String() + "} is literal text here.",
			Path: f.Path, Action: ReadNotation, ActionLabel: "Make it a reference",
		})
	}
}
