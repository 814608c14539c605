package main

import (
	"math/rand/v2"
	"slices"

	"formwork/internal/model"
	"formwork/internal/sample"
)

// trial is one resource that both sides judge.
type trial struct {
	*editor
	inputs *model.Value
	// focus is the field that the starting point was built around.
	focus model.Path
	// aim is the rule that the edits try to trip up. Blind edits have none, and only they show what is missed.
	aim    *model.Rule
	isEdit bool

	code         string
	judged       bool
	ours, theirs []string
}

func (t *trial) spelled() string {
	text, _ := t.inputs.MarshalJSON() // it never fails
	return string(text)
}

// editor makes the trials of one type.
type editor struct {
	*rand.Rand
	schema *model.Schema
}

func pick[T any](e *editor, items []T) T { return items[e.IntN(len(items))] }

// starts returns samples that each have one more field than they need.
func (e *editor) starts(blind int) []*trial {
	var starts []*trial
	for range blind {
		focus := e.fieldIn(nil)
		starts = append(starts, &trial{editor: e, inputs: e.sampleWith(focus), focus: focus})
	}
	enforced := slices.DeleteFunc(slices.Clone(e.schema.Rules), func(r model.Rule) bool { return r.Severity == model.Warning || r.Example != nil })
	if len(enforced) > 0 {
		rule := pick(e, enforced)
		focus := firstPlace(rule.At)
		if rule.Group() != nil {
			focus = focus.Key(pick(e, rule.Group()))
		}
		starts = append(starts, &trial{editor: e, inputs: e.sampleWith(focus), focus: focus, aim: &rule})
	}
	return starts
}

func firstPlace(pattern model.Path) model.Path {
	place := slices.Clone(pattern)
	for i := range place {
		place[i].Index = 0
	}
	return place
}

// fieldIn walks down at random from an object to a value, and sometimes stops at a block.
func (e *editor) fieldIn(place model.Path) model.Path {
	for {
		switch t := e.schema.TypeAt(place); {
		case t.Element != nil:
			place = place.Index(0)
		case t.Kind == model.ObjectType:
			properties := e.schema.Properties
			if len(place) > 0 {
				properties = e.schema.Definitions[t.Token].Properties
			}
			properties = slices.DeleteFunc(slices.Clone(properties), func(p *model.Property) bool { return p.Hidden })
			if len(properties) == 0 {
				return place
			}
			if place = place.Key(pick(e, properties).Name); e.schema.TypeAt(place).Kind == model.ObjectType && e.IntN(4) == 0 {
				return place
			}
		default:
			return place
		}
	}
}

// sampleWith returns the product's own sample of the type, as if the place were required.
func (e *editor) sampleWith(place model.Path) *model.Value {
	schema := *e.schema
	schema.Rules = nil
	for i, step := range place {
		if !step.IsIndex {
			schema.Rules = append(schema.Rules, model.Rule{At: place[:i+1], Required: true})
		}
	}
	schema.Rules = append(schema.Rules, e.schema.Rules...)
	return literal(sample.Project(&schema, false).Resources[0].Inputs)
}

// literal puts text in place of variables, since `validate` does not judge what it does not know.
func literal(v *model.Value) *model.Value {
	if v.IsOpaque() {
		return model.NewString("Example-secret-1")
	}
	v = v.ShallowCopy()
	for i := range v.Items {
		v.Items[i] = literal(v.Items[i])
	}
	for i := range v.Entries {
		v.Entries[i].Value = literal(v.Entries[i].Value)
	}
	return v
}

// edits returns up to count different edits of a starting point.
func (t *trial) edits(count int) []*trial {
	var edits []*trial
	seen := []string{t.spelled()}
	for range 4 * count {
		inputs := t.blindEdit
		if t.aim != nil {
			inputs = t.aimedEdit
		}
		edit := &trial{editor: t.editor, inputs: inputs(), focus: t.focus, aim: t.aim, isEdit: true}
		if text := edit.spelled(); len(edits) < count && !slices.Contains(seen, text) {
			edits, seen = append(edits, edit), append(seen, text)
		}
	}
	return edits
}

func (t *trial) blindEdit() *model.Value {
	field := fieldOf(t.focus)
	switch choice := t.IntN(10); {
	case len(field) == 0:
		return t.inputs
	case choice < 5:
		return t.inputs.With(t.focus, t.anyValue(t.inputs.At(t.focus)))
	case choice < 8:
		inputs := t.inputs
		for range 1 + t.IntN(3) {
			inputs = t.graft(inputs, t.fieldIn(pick(t.editor, []model.Path{field.Parent(), field.Parent(), nil})))
		}
		return inputs
	case choice == 8:
		return t.inputs.With(field, t.resized(t.inputs.At(field), pick(t.editor, []int{0, 0, 2, 3, 6, 11, 26})))
	}
	return t.inputs.With(field, nil)
}

func (t *trial) aimedEdit() *model.Value {
	others := []model.Path{t.focus}
	for _, name := range t.aim.Group() {
		others = append(others, t.focus.Parent().Key(name))
	}
	if t.aim.When != nil {
		others = append(others, t.aim.Other(t.focus, t.aim.When.Field))
	}
	if len(others) == 1 && !t.aim.Required {
		return t.inputs.With(t.focus, t.valueNear(t.aim, t.inputs.At(t.focus)))
	}
	inputs := t.inputs
	for range 1 + t.IntN(2) {
		place := pick(t.editor, others)
		switch inputs = t.graft(inputs, place); t.IntN(4) {
		case 0:
			inputs = inputs.With(place, nil)
		case 1:
			inputs = inputs.With(place, t.emptied(inputs.At(place)))
		}
	}
	return inputs
}

// fieldOf cuts the positions off the end of a place.
func fieldOf(place model.Path) model.Path {
	for place.Last().IsIndex {
		place = place.Parent()
	}
	return place
}

// graft sets the place, with whatever must hold it, and changes nothing that is set already.
func (e *editor) graft(inputs *model.Value, place model.Path) *model.Value {
	for end := range len(place) {
		if missing := place[:end+1]; !inputs.At(missing).IsSet() {
			return inputs.With(missing, e.sampleWith(place).At(missing))
		}
	}
	return inputs
}
