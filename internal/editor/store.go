package editor

import (
	"formwork/internal/edit"
	"formwork/internal/link"
	"formwork/internal/model"
)

// valueAt returns what is entered at a path inside an item's value.
func (e *Editor) valueAt(path model.Path) *model.Value { return e.project.ValueAt(path) }

// change moves on to the project that an edit gave.
func (e *Editor) change(project *model.Project) {
	// The scope's index is rebuilt once the event is done, and only if more than text has changed.
	e.project, e.scope.Project, e.effects.Changed = project, project, true
}

// put stores v at path, in a value or in a setting. A nil v removes what is there.
func (e *Editor) put(path model.Path, v *model.Value) {
	// A name binds references once its typing is done, so none sticks to a name that is only passed through.
	if path.IsPart() && path.Part() == model.NameKey && e.history.run.Path != path.String() {
		e.change(link.Bind(e.project))
	}
	e.change(edit.Set(e.project, path, link.Value(e.scope, v)))
}

// set gives a field a value, and creates the sections around it that do not exist yet.
func (e *Editor) set(f *Field, v *model.Value) {
	for _, section := range e.view.trail(f.path) {
		if section != f && section.blank != nil && !e.valueAt(section.path).IsSet() {
			e.put(section.path, section.blank)
		}
	}
	e.put(f.path, v)
	e.memory.update(f.path, func(m *fieldMemory) { m.shown, m.touched = true, true })
}

// clear takes a field's value away, and with it the sections that only that value had brought about.
func (e *Editor) clear(f *Field) {
	e.put(f.path, nil)
	e.memory.update(f.path, func(m *fieldMemory) { m.shown, m.touched, m.keepEmpty = true, true, false })
	for path := f.path.Parent(); path.IsField() && !path.Last().IsIndex; path = path.Parent() {
		section, v := e.view.field(path), e.valueAt(path)
		if section == nil && v.Is(model.Map) && v.Len() == 0 && e.formAround(path) != nil {
			e.put(path, nil) // the form lists its attributes by themselves
			continue
		} else if section == nil || section.Control != ObjectControl || v.Len() > section.blank.Len() || e.memory[path.String()].keepEmpty {
			return
		}
		e.put(path, nil)
		e.keepOpen(path)
	}
}

// keepOpen holds a section in view, open, whatever becomes of its value.
func (e *Editor) keepOpen(path model.Path) {
	e.memory.update(path, func(m *fieldMemory) { m.shown, m.toggled, m.open = true, true, true })
}

// blankObject returns an object with only the constants that it must have.
func blankObject(definition *model.Definition) *model.Value {
	object := model.NewMap()
	for _, property := range definition.Properties {
		if property.Required && property.Constant != nil {
			object.Entries = append(object.Entries, model.Entry{Key: property.Name, Value: property.Constant})
		}
	}
	return object
}
