package editor

import (
	"formwork/internal/model"
)

// repeat makes the selected resource or a block repeat in the given way.
// If it already repeats in another way, the typed text is carried over.
func (e expressionEdits) repeat(path model.Path, kind formula) {
	f, text := e.view.field(path), ""
	if f != nil && f.formula != plainExpression {
		text, path = f.Text, path.Parent()
	}
	isResource := path.IsItem() || model.InOptions(path)
	switch {
	case repeatWords[kind].label == "", e.selected == nil, !path.HasPrefix(e.selected), !e.canRepeat():
		return
	case isResource && kind != blockOnlyWhen && e.schema().Options().Property(model.CountOption) != nil:
		for option := range model.RepeatOptions {
			e.put(model.OptionsPath(path).Key(option), nil)
		}
		if path = model.OptionsPath(path).Key(model.CountOption); kind == byItem {
			path = model.OptionsPath(path).Key(model.ForEachOption)
		}
	case !isResource && (kind == byItem || kind == blockOnlyWhen) && path.IsField() && e.schema().IsBlockAt(path.Field()) && e.view.field(path) != nil:
		block := e.view.field(path)
		e.set(block, block.value.OrEmpty())
		e.keepOpen(path)
		path = path.Key(model.BlockForEach)
	default:
		return
	}
	e.typeExpression(&Field{Row: Row{Path: path.String()}, path: path, slot: model.Any, formula: kind}, text, len(text))
	e.typingAt, e.effects.Focus = "", ControlID(idOf(path))
}

// stopRepeating leaves exactly one of a resource or a block.
func (e expressionEdits) stopRepeating(f *Field) {
	e.put(f.path, nil)
	e.memory.update(f.path, func(m *fieldMemory) { *m = fieldMemory{} })
	e.effects.Focus = ButtonID("item", Repeat)
	if block := f.path.Parent(); !model.InOptions(f.path) {
		e.put(block.Key(model.BlockIterator), nil)
		e.memory.update(block.Key(model.BlockIterator), func(m *fieldMemory) { m.shown = false })
		e.effects.Focus = ControlID(idOf(block))
	}
}
