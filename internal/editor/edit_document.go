package editor

import "formwork/internal/model"

// blankLike returns an empty list or map where v is one.
func blankLike(v *model.Value) *model.Value {
	switch {
	case v.Is(model.List):
		return model.NewList()
	case v.Is(model.Map):
		return model.NewMap()
	}
	return nil
}

// enterKey handles Enter in a row's key: the focus moves to the value. In a document's empty last row, it moves past the map.
func (e listEdits) enterKey(f *Field) {
	switch {
	case f.InDocument && f.Key == "" && !f.IsSet && e.isLast(f):
		e.leaveSection(f)
	case f.InDocument && f.IsSection() && f.value.Len() == 0:
		e.appendTo(f)
	case f.IsSection() && len(f.Children) > 0 && !f.Children[0].IsSection():
		e.effects.Focus = ControlID(f.Children[0].ID)
	default:
		e.effects.Focus = ControlID(f.ID)
	}
}

// enterValue handles Enter in a document's value. A typed [ or { becomes a list or a map.
// Otherwise the focus moves to the next row or item.
func (e listEdits) enterValue(f *Field) {
	blank := map[string]*model.Value{"[": model.NewList(), "{": model.NewMap()}[f.Text]
	switch {
	case !f.InDocument:
	case blank != nil && f.Control == TextControl:
		e.set(f, blank)
		e.memory.update(f.path, func(m *fieldMemory) { *m = fieldMemory{shown: true, keepEmpty: true} })
		e.startSection(f.path)
	case !f.IsSet && f.Key == "" && e.isLast(f):
		e.leaveSection(f)
	default:
		e.goOnAfter(f)
	}
}

// startSection gives an empty list or map of a document its first item, ready for typing.
func (e listEdits) startSection(path model.Path) {
	e.keepOpen(path)
	if first := path.Index(0); e.valueAt(path).Is(model.Map) {
		e.put(path, model.NewMap(model.Entry{}))
		e.effects.Focus = KeyID(idOf(first))
	} else {
		e.put(path, model.NewList(nil))
		e.effects.Focus = ControlID(idOf(first))
	}
}

// goOnAfter moves to the next row or item, and adds one after the last.
func (e listEdits) goOnAfter(item *Field) {
	next := idOf(item.path.Parent().Index(item.path.Last().Index + 1))
	switch {
	case e.isLast(item):
		e.appendTo(e.view.field(item.path.Parent()))
	case item.HasKey:
		e.effects.Focus = KeyID(next)
	default:
		e.effects.Focus = ControlID(next)
	}
}

// leaveSection removes a last item that was left empty, and moves the focus past its list or map.
// If that leaves the last item of an outer list empty, it removes that too.
func (e listEdits) leaveSection(empty *Field) {
	section := e.view.field(empty.path.Parent())
	e.rearrange(Remove, empty.path)
	switch {
	case !section.InDocument:
	case !section.HasKey && e.isLast(section) && e.valueAt(section.path).Len() == 0:
		e.leaveSection(section)
	default:
		e.goOnAfter(section)
	}
}
