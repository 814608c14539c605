package editor

import (
	"cmp"
	"slices"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// asidesOf lists what the item around path has set aside.
func (e *Editor) asidesOf(path model.Path) []model.Aside {
	if asides := e.project.SetAsideBy(path); asides != nil {
		return *asides
	}
	return nil
}

// takeAsides removes the matching ones from the item around path, and returns them.
func (e *Editor) takeAsides(path model.Path, matches func(model.Aside) bool) (taken []model.Aside) {
	var rest []model.Aside
	for _, aside := range e.asidesOf(path) {
		if matches(aside) {
			taken = append(taken, aside)
		} else {
			rest = append(rest, aside)
		}
	}
	if taken != nil {
		e.change(edit.SetAsides(e.project, path, rest))
	}
	return taken
}

func (e *Editor) addAsides(path model.Path, added ...model.Aside) {
	e.change(edit.SetAsides(e.project, path, slices.Concat(e.asidesOf(path), added)))
}

func asideAt(path model.Path, kind string) func(model.Aside) bool {
	return func(aside model.Aside) bool { return aside.Kind == kind && slices.Equal(aside.At, path.WithinItem()) }
}

func asideWithin(path model.Path) func(model.Aside) bool {
	return func(aside model.Aside) bool {
		return len(aside.At) > len(path)-2 && aside.At.HasPrefix(path.WithinItem())
	}
}

// setAside keeps the value at path, with all that was set aside within it, unless nothing was entered there.
func (e *Editor) setAside(path model.Path, kind string, blank *model.Value) {
	v, inside := cmp.Or(e.valueAt(path), blank), e.takeAsides(path, asideWithin(path))
	if hasContent(v, blank) || v.IsSet() && inside != nil {
		e.takeAsides(path, asideAt(path, kind))
		e.addAsides(path, model.Aside{At: path.WithinItem(), Kind: kind, Value: v, Inside: inside})
	}
}

// hasContent reports whether v holds more than choosing its kind would give again.
func hasContent(v, blank *model.Value) bool {
	return !v.Is(model.Unset, model.Null) && !sameValue(v, blank)
}

func sameValue(a, b *model.Value) bool {
	first, _ := a.MarshalJSON() // marshalling a value cannot fail
	second, _ := b.MarshalJSON()
	return slices.Equal(first, second)
}

// moveAsides has them follow a list's items. order gives each item's old position.
func (e *Editor) moveAsides(list model.Path, order []int) {
	for _, aside := range e.takeAsides(list, asideWithin(list)) {
		step := aside.At[len(list)-2]
		for position, old := range order {
			if step.IsIndex && step.Index == old {
				e.addAsides(list, movedAside(aside, len(list)-2, position))
			}
		}
	}
}

func movedAside(aside model.Aside, depth, position int) model.Aside {
	if aside.At = slices.Clone(aside.At); depth < len(aside.At) {
		aside.At[depth].Index = position
	}
	aside.Inside = slices.Clone(aside.Inside)
	for i, inner := range aside.Inside {
		aside.Inside[i] = movedAside(inner, depth, position)
	}
	return aside
}

// noteAside says in a row that the field at path has a value of that kind set aside, if it has.
func (b *builder) noteAside(row *Row, path model.Path, kind, name string) {
	if slices.ContainsFunc(b.asidesOf(path), asideAt(path, kind)) {
		row.Messages = append(row.Messages, Message{
			Level: NoteLevel, Text: "What you entered under “" + name + "” is kept for switching back.",
			Path: path.String(), Action: DiscardAside, ActionLabel: "Discard it", Value: kind,
		})
	}
}
