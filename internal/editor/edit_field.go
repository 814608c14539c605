package editor

import (
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/link"
	"formwork/internal/model"
)

// typeText reports whether the edit is one that no other item can depend on.
func (e *Editor) typeText(f *Field, text string) (onlyText bool) {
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
		v = link.Value(e.scope, e.asMeant(readNotation(text)))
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
	return isInput && v != nil && f.value.IsSet() && f.Control != TemplateControl
}

// withLineEndsOf gives typed text the CRLF line ends that it had, as browsers report only LF.
func withLineEndsOf(before, typed string) string {
	if crlf := strings.Count(before, "\r\n"); crlf > 0 && crlf == strings.Count(before, "\n") {
		return strings.ReplaceAll(typed, "\n", "\r\n")
	}
	return typed
}

// readNotation keeps a half-typed reference as it stands.
func readNotation(text string) *model.Value {
	v, err := model.ParseInterpolated(text)
	if err != nil {
		return readHalfTyped(text)
	}
	return v
}

func (e *Editor) changeNotation(f *Field, action Action) {
	switch {
	case action == ReadNotation && f.value.Is(model.String) && f.takesExpression && e.asTemplateExpression(f.value.Text) != nil:
		e.set(f, e.asTemplateExpression(f.value.Text))
	case action == ReadNotation && f.value.Is(model.String):
		e.set(f, e.withReferences(f.value.Text))
	case f.Control == ExpressionControl:
		// Its value is one that the usual control shows.
	case action == AsPlainText && f.value.Is(model.Reference, model.Template):
		e.set(f, plainText(f.value))
	case action == AsPlainText && literalJSON(f.value) != nil:
		e.set(f, literalJSON(f.value))
	}
	e.memory.update(f.path, func(m *fieldMemory) { m.asTemplate, m.asExpression, m.draftOf = action != AsPlainText, false, nil })
	e.effects.Focus = ControlID(f.ID)
}

func (e *Editor) typeKey(f *Field, key string) {
	if !f.HasKey {
		return
	}
	rows := e.valueAt(f.path.Parent()).ShallowCopy()
	rows.Entries[f.path.Last().Index].Key = withLineEndsOf(f.Key, key)
	e.put(f.path.Parent(), rows)
}

// leave notes that a required field was left empty, which its row then says. A choice of one field has its object's path, so id tells which is meant.
func (e *Editor) leave(path model.Path, id string) {
	f := e.view.field(path)
	if f == nil {
		return
	}
	if i := slices.IndexFunc(f.Children, func(child *Field) bool { return child.ID == id && child.Control == GroupControl }); i >= 0 {
		e.memory.update(path.Key(f.Children[i].group[0]), func(m *fieldMemory) { m.choiceSkipped = true })
	} else if f.IsAwaited() {
		e.memory.update(path, func(m *fieldMemory) { m.touched = true })
	}
	e.redraw(nil)
}

func (e *Editor) choose(f *Field, option string) {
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

func (e *Editor) unset(f *Field) {
	e.dropExternal(f)
	e.takeAsides(f.path, asideWithin(f.path))
	e.clear(f)
	e.memory.update(f.path, func(m *fieldMemory) {
		*m = fieldMemory{shown: !f.IsSection(), touched: true, chosen: m.chosen}
	})
	if e.effects.Focus = ControlID(f.ID); f.IsSection() && !f.Required && !f.IsItem && f.path.IsField() {
		e.effects.Focus = OfferID(idOf(f.path.Parent()), f.path.Last().Key)
	}
}

func (e *Editor) setEmpty(f *Field) {
	e.takeAsides(f.path, asideWithin(f.path))
	if f.blank != nil {
		e.set(f, f.blank)
	} else {
		e.set(f, model.NewString(""))
	}
	e.memory.update(f.path, func(m *fieldMemory) { m.keepEmpty = true })
	e.effects.Focus = ControlID(f.ID)
}

// chooseVariant brings back what the field had as that kind of value, or else carries its value over.
// A value that the new kind cannot hold whole is set aside.
func (e *Editor) chooseVariant(f *Field, id string) {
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
func (e *Editor) chooseMember(object *Field, name string) {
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

func (e *Editor) applyFix(path model.Path, label string) {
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

// schema returns the selected resource's schema, or one with no types.
func (e *Editor) schema() *model.Schema {
	if e.selected.InResource() {
		if schema := e.schemas.ByType[e.project.ResourceAt(e.selected).SchemaKey()]; schema != nil {
			return schema
		}
	}
	if e.selected.InVariable() {
		schema, _ := e.variableForm()
		return schema
	}
	return &model.Schema{}
}
