package editor

import (
	"slices"

	"formwork/internal/edit"
	"formwork/internal/link"
	"formwork/internal/model"
)

// store adds to a session the few basic changes that every edit is made of.
type store struct {
	*session
	history history
	// view is what the person saw when they caused the event.
	view *View
	// effects gathers what the page has to do once the event is over.
	effects Effects
}

// change moves on to the project that an edit gave.
func (s *store) change(project *model.Project) {
	// The scope's index is rebuilt once the event is done, and only if more than text has changed.
	s.project, s.scope.Project, s.effects.Changed = project, project, true
}

// put stores v at path, in a value or in a setting. A nil v removes what is there.
func (s *store) put(path model.Path, v *model.Value) {
	// Waiting references are bound before a name is typed, and not on each key.
	// Otherwise one could attach itself to a name that the typing only passes through.
	if path.IsPart() && path.Part() == model.NameKey && s.history.run.Path != path.String() {
		s.change(link.Bind(s.project))
	}
	s.change(edit.Set(s.project, path, link.Value(s.scope, v)))
}

// set gives a field a value, and creates the sections around it that do not exist yet.
func (s *store) set(f *Field, v *model.Value) {
	for _, section := range s.view.trail(f.path) {
		if section != f && section.blank != nil && !s.valueAt(section.path).IsSet() {
			s.put(section.path, section.blank)
		}
	}
	s.put(f.path, v)
	s.memory.update(f.path, func(m *fieldMemory) { m.shown, m.touched = true, true })
}

// clear removes a field's value, and also the sections around it that existed only to hold that value.
func (s *store) clear(f *Field) {
	s.put(f.path, nil)
	s.memory.update(f.path, func(m *fieldMemory) { m.shown, m.touched, m.keepEmpty = true, true, false })
	for path := f.path.Parent(); path.IsField() && !path.Last().IsIndex; path = path.Parent() {
		section, v := s.view.field(path), s.valueAt(path)
		if section == nil && isEmptyMap(v) && s.formAround(path) != nil {
			s.put(path, nil) // the form lists its attributes by themselves
			continue
		} else if section == nil || section.Control != ObjectControl || v.Len() > section.blank.Len() || s.memory[path.String()].keepEmpty {
			return
		}
		s.put(path, nil)
		s.keepOpen(path)
	}
}

// keepOpen holds a section in view, open, whatever becomes of its value.
func (s *store) keepOpen(path model.Path) {
	s.memory.update(path, func(m *fieldMemory) { m.shown, m.toggled, m.open = true, true, true })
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

// takeAway removes an input's value, and the objects around it that hold nothing else.
func (s *store) takeAway(path model.Path) {
	s.put(path, nil)
	for path = path.Parent(); path.IsField() && isEmptyMap(s.valueAt(path)); path = path.Parent() {
		s.put(path, nil)
	}
}

func isEmptyMap(v *model.Value) bool { return v.Is(model.Map) && v.Len() == 0 }

func (s *store) selectItem(path model.Path) {
	if name, _ := s.project.Item(path); name == nil {
		path = nil
	} else {
		path = path.Item()
	}
	if !slices.Equal(path, s.selected) {
		s.selected, s.filter = path, ""
	}
}

func (s *store) show(path model.Path) {
	s.keepOpen(path)
	s.effects.Focus = ControlID(idOf(path))
}

// added switches to a project that has a new item. It rebuilds the scope, so that the same event can refer to the item.
func (s *store) added(project *model.Project, item model.Path) model.Path {
	s.scope = model.NewScope(project, s.schemas)
	s.change(project)
	return item
}
