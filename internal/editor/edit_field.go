package editor

import (
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/link"
	"formwork/internal/model"
)

// fieldEdits change what one field holds.
type fieldEdits struct{ *Editor }

// typeText stores the text of a box. It reports whether only literal text changed, which needs less checking than other edits.
func (e fieldEdits) typeText(f *Field, text string) (onlyText bool) {
	if !slices.Contains([]Control{TextControl, NumberControl, TemplateControl}, f.Control) {
		return false
	}
	text = withLineEndsOf(f.Text, text)
	var v *model.Value
	switch {
	case text == "":
		e.clear(f)
	case f.Control == NumberControl:
		v = model.ReadNumber(strings.TrimSpace(text))
	case f.Control == TemplateControl:
		v = link.Value(e.scope, asMeant(e.scope, readNotation(text)))
	default:
		v = model.NewString(text)
	}
	if v != nil {
		e.set(f, v)
	}
	// The box stays what it is, and shows what was typed, until the person is done.
	e.memory.update(f.path, func(m *fieldMemory) {
		m.draft, m.draftOf, m.asTemplate, m.other, m.variant = text, v, f.Control == TemplateControl, true, f.variant.id
	})
	isInput := f.path.IsField() && f.path.InResource()
	isVariablesValue := f.path.InVariable() && (f.path.Part() == model.DefaultKey || model.InGivenValue(f.path))
	return (isInput || isVariablesValue) && f.value.IsScalar() && v != nil && f.Control != TemplateControl
}

// withLineEndsOf restores CRLF line ends in typed text if the text had them before, since browsers report only LF.
func withLineEndsOf(before, typed string) string {
	if crlf := strings.Count(before, "\r\n"); crlf > 0 && crlf == strings.Count(before, "\n") {
		return strings.ReplaceAll(typed, "\n", "\r\n")
	}
	return typed
}

// readNotation reads text in which `${…}` is a reference. A reference that is only half typed stays literal text.
func readNotation(text string) *model.Value {
	v, err := model.ParseInterpolated(text)
	if err != nil {
		return readHalfTyped(text)
	}
	return v
}

func (e fieldEdits) changeNotation(f *Field, action Action) {
	switch {
	case action == ReadNotation && f.value.Is(model.String) && f.takesExpression && asTemplateExpression(e.scope, f.value.Text) != nil:
		e.set(f, asTemplateExpression(e.scope, f.value.Text))
	case action == ReadNotation && f.value.Is(model.String):
		e.set(f, withReferences(e.scope, f.value.Text))
	case f.Control == ExpressionControl:
		// The value needs no change, since the usual control can show it.
	case action == AsPlainText && f.value.Is(model.Reference, model.Template):
		e.set(f, plainText(f.value))
	case action == AsPlainText && literalJSON(f.value) != nil:
		e.set(f, literalJSON(f.value))
	}
	e.memory.update(f.path, func(m *fieldMemory) { m.asTemplate, m.asExpression, m.draftOf = action != AsPlainText, false, nil })
	e.effects.Focus = ControlID(f.ID)
}

func (e fieldEdits) typeKey(f *Field, key string) {
	if !f.HasKey {
		return
	}
	rows := e.valueAt(f.path.Parent()).ShallowCopy()
	rows.Entries[f.path.Last().Index].Key = withLineEndsOf(f.Key, key)
	e.put(f.path.Parent(), rows)
}

func (e fieldEdits) choose(f *Field, option string) {
	switch i := slices.IndexFunc(f.choices, func(choice *model.Value) bool { return optionOf(choice) == option }); {
	case i >= 0 && isCallsVersion(f.path):
		e.change(edit.MoveCall(e.project, f.path.Item(), f.choices[i].Text))
	case i >= 0:
		e.set(f, f.choices[i])
		e.memory.update(f.path, func(m *fieldMemory) { m.other = false })
	case option == otherOption:
		e.memory.update(f.path, func(m *fieldMemory) { m.other, m.shown = true, true })
		e.effects.Focus = ControlID(f.ID)
	case option == "":
		e.clear(f)
	}
}

func (e fieldEdits) unset(f *Field) {
	e.deployment.dropExternal(f)
	e.takeAsides(f.path, asideWithin(f.path))
	e.clear(f)
	e.memory.update(f.path, func(m *fieldMemory) {
		*m = fieldMemory{shown: !f.IsSection(), touched: true, chosen: m.chosen}
	})
	if e.effects.Focus = ControlID(f.ID); f.IsSection() && !f.Required && !f.IsItem && f.path.IsField() {
		e.effects.Focus = OfferID(idOf(f.path.Parent()), f.path.Last().Key)
	}
}

func (e fieldEdits) setEmpty(f *Field) {
	e.takeAsides(f.path, asideWithin(f.path))
	if f.blank != nil {
		e.set(f, f.blank)
	} else {
		e.set(f, model.NewString(""))
	}
	e.memory.update(f.path, func(m *fieldMemory) { m.keepEmpty = true })
	e.effects.Focus = ControlID(f.ID)
}

// chooseVariant switches a field to another kind of value.
// It restores what the field held as that kind before, or else converts the current value.
// If converting would lose something, the current value is set aside.
func (e fieldEdits) chooseVariant(f *Field, id string) {
	i := slices.IndexFunc(f.variants, func(v variant) bool { return v.id == id })
	if i < 0 || id == f.variant.id && f.variant.holds(f.value) {
		return
	}
	schema, from, to := e.schema(), f.variant, f.variants[i]
	v := to.convert(schema, f.value, from)
	earlier := e.takeAsides(f.path, asideAt(f.path, id))
	if earlier != nil {
		v = earlier[0].Value
	}
	isCarried := sameValue(from.convert(schema, v, to), f.value)
	if !isCarried || slices.ContainsFunc(e.asidesOf(f.path), asideWithin(f.path)) {
		e.setAside(f.path, from.id, from.blank)
	}
	if earlier != nil {
		e.addAsides(f.path, earlier[0].Inside...)
	}
	if v != nil {
		e.set(f, v)
	} else if f.value.IsSet() {
		e.clear(f)
	}
	e.memory.update(f.path, func(m *fieldMemory) { *m = fieldMemory{shown: true, chosen: m.chosen, variant: id, keepEmpty: true} })
}

// chooseMember makes name the one field of its group. What the others held is set aside, and comes back if they are chosen again.
func (e fieldEdits) chooseMember(object *Field, name string) {
	i := slices.IndexFunc(object.Children, func(child *Field) bool { return slices.Contains(child.group, name) })
	if i < 0 {
		return
	}
	blankOf := func(member string) *model.Value {
		if t := object.definition.Property(member).Type; t.Kind == model.ObjectType {
			return blankObject(e.schema().Defined(t.Token))
		}
		return nil
	}
	for _, member := range object.Children[i].group {
		path := object.path.Key(member)
		e.memory.update(path, func(m *fieldMemory) { m.chosen = member == name })
		if member != name && e.valueAt(path).IsSet() {
			e.setAside(path, "", blankOf(member))
			e.put(path, nil)
		}
	}
	path := object.path.Key(name)
	v := e.valueAt(path)
	if !v.IsSet() {
		v = blankOf(name)
		for _, earlier := range e.takeAsides(path, asideAt(path, "")) {
			v = earlier.Value
			e.addAsides(path, earlier.Inside...)
		}
	}
	if v != nil {
		e.set(&Field{path: path}, v)
		e.memory.update(path, func(m *fieldMemory) { m.keepEmpty, m.touched = true, false })
	}
}

func (e fieldEdits) applyFix(path model.Path, label string) {
	i := slices.IndexFunc(e.problems.all, func(d model.Diagnostic) bool {
		return d.Fix != nil && d.Fix.Label == label && slices.Equal(d.Path, path)
	})
	if i < 0 {
		return
	}
	fixed, path := edit.ApplyFix(e.project, path, e.problems.all[i].Fix)
	e.change(fixed)
	e.effects.Focus = ControlID(idOf(path))
}

func (e fieldEdits) writeAsCall(f *Field, function string) {
	if call := callFor(function, f.value); call != nil && f.variant.isText() {
		e.set(f, call)
		e.keepOpen(f.path)
		if e.effects.Focus = ControlID(idOf(f.path.Index(0))); function == model.ToJSON && call.Items[0].Len() == 0 {
			e.effects.Focus = ButtonID(idOf(f.path.Index(0)), Append)
		}
	}
}

// offered returns the path from an object to the field that an offer names.
func (e fieldEdits) offered(object *Field, name string) model.Path {
	if at, err := model.ParsePath(name); err == nil && object.path.IsPart() && e.schema().Form() != nil && e.schema().PropertyAt(at) != nil {
		return at
	}
	return model.Path{}.Key(name)
}

// answer stores typed text in the provider's settings. It removes those settings again when the last answer is cleared.
func (e fieldEdits) answer(f *Field, text string) {
	item := f.path.Item()
	if item.ItemIndex() == len(e.project.Resources) {
		name := edit.Numbered(strings.TrimPrefix(f.asked.Type, model.ProviderPrefix), e.project)
		e.added(edit.AddResource(e.project, model.Resource{Name: name, Type: f.asked.Type, Inputs: f.asked.Start}))
	}
	e.typeText(f, text)
	e.memory.update(f.path, func(m *fieldMemory) { m.answered = true })
	settings, isLast := e.project.Resources[item.ItemIndex()], item.ItemIndex() == len(e.project.Resources)-1
	isUntouched := sameValue(settings.Inputs, f.asked.Start) && settings.Comment == "" && settings.Options == nil
	if isLast && isUntouched && len(e.usersOf(item)) == 0 {
		order := make([]int, item.ItemIndex())
		for i := range order {
			order[i] = i
		}
		e.change(edit.Reorder(e.project, model.ResourcesKey, order))
		e.memory = e.memory.rearranged(item[:1], order)
	}
}
