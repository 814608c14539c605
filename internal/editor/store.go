package editor

import "formwork/internal/model"

// setting returns the text that path names outside any value, such as a resource's name, or nil.
func (e *Editor) setting(path model.Path) *string {
	project, key := e.project, path.Last().Key
	if len(path) == 1 {
		return map[string]*string{model.NameKey: &project.Name, model.DescriptionKey: &project.Description}[key]
	}
	name, _ := project.Item(path)
	switch {
	case name == nil || len(path) != 3:
		return nil
	case key == model.NameKey:
		return name
	case path[0].Key == model.ResourcesKey:
		resource := &project.Resources[path[1].Index]
		return map[string]*string{
			model.TypeKey: &resource.Type, model.LogicalNameKey: &resource.LogicalName, model.CommentKey: &resource.Comment,
			model.SourceKey: &resource.Source, model.VersionKey: &resource.Version,
		}[key]
	case path[0].Key == model.VariablesKey:
		variable := &project.Variables[path[1].Index]
		return map[string]*string{model.TypeKey: &variable.Type, model.DescriptionKey: &variable.Description}[key]
	}
	return nil
}

// valueAt returns what is entered at a path inside an item's value.
func (e *Editor) valueAt(path model.Path) *model.Value {
	if _, root := e.project.Item(path); root != nil && path.HasPrefix(model.ValuePath(path)) {
		return (*root).At(path[3:])
	}
	return nil
}

// put stores v at path, in a value or in a setting. A nil v removes what is there.
func (e *Editor) put(path model.Path, v *model.Value) {
	e.effects.Changed = true
	text := ""
	if v != nil {
		text = v.Text
	}
	switch name, root := e.project.Item(path); {
	case name != nil && path.HasPrefix(model.ValuePath(path)):
		if *root = (*root).With(path[3:], v); model.InOptions(path) && v == nil && (*root).Len() == 0 {
			*root = nil
		}
	case name != nil && e.setting(path) == name:
		e.rename(path[:2], text)
	case name != nil && path[0].Key == model.VariablesKey && path.Last().Key == model.SecretKey:
		e.project.Variables[path[1].Index].Secret = text == "true"
	case e.setting(path) != nil && path.Last().Key == model.LogicalNameKey:
		e.project.SetLogicalName(path[:2], text)
	case e.setting(path) != nil:
		*e.setting(path) = text
	case v == nil && path.Parent().Last().Key == model.KeptKey:
		kept := e.project.KeptBy(path)
		*kept = model.NewMap(*kept...).With(model.Path{path.Last()}, nil).Entries
	}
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
	for path := f.path.Parent(); len(path) > 3 && !path.Last().IsIndex; path = path.Parent() {
		section, v := e.view.field(path), e.valueAt(path)
		if section == nil || section.Control != ObjectControl || v.Len() > section.blank.Len() || e.memory[path.String()].keepEmpty {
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
