package editor

import (
	"cmp"
	"slices"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// takeAsides removes the matching ones from the item around path, and returns them.
func (s *store) takeAsides(path model.Path, matches func(model.Aside) bool) (taken []model.Aside) {
	var rest []model.Aside
	for _, aside := range s.asidesOf(path) {
		if matches(aside) {
			taken = append(taken, aside)
		} else {
			rest = append(rest, aside)
		}
	}
	if taken != nil {
		s.change(edit.SetAsides(s.project, path, rest))
	}
	return taken
}

func (s *store) addAsides(path model.Path, added ...model.Aside) {
	s.change(edit.SetAsides(s.project, path, slices.Concat(s.asidesOf(path), added)))
}

func asideAt(path model.Path, kind string) func(model.Aside) bool {
	return func(aside model.Aside) bool { return aside.Kind == kind && slices.Equal(aside.At, path.WithinItem()) }
}

func asideWithin(path model.Path) func(model.Aside) bool {
	return func(aside model.Aside) bool {
		return len(aside.At) > len(path.WithinItem()) && aside.At.HasPrefix(path.WithinItem())
	}
}

// setAside stores the value at path for later, together with what was set aside inside it. A blank value is not worth storing.
func (s *store) setAside(path model.Path, kind string, blank *model.Value) {
	v, inside := cmp.Or(s.valueAt(path), blank), s.takeAsides(path, asideWithin(path))
	if hasContent(v, blank) || v.IsSet() && inside != nil {
		s.takeAsides(path, asideAt(path, kind))
		s.addAsides(path, model.Aside{At: path.WithinItem(), Kind: kind, Value: v, Inside: inside})
	}
}

// hasContent reports whether v holds something that the person entered, beyond the blank value of its kind.
func hasContent(v, blank *model.Value) bool {
	return !v.Is(model.Unset, model.Null) && !sameValue(v, blank)
}

func sameValue(a, b *model.Value) bool {
	return a.JSON() == b.JSON()
}

// moveAsides makes the asides inside a list follow its items when those move. order gives each item's old position.
func (s *store) moveAsides(list model.Path, order []int) {
	depth := len(list.WithinItem())
	for _, aside := range s.takeAsides(list, asideWithin(list)) {
		step := aside.At[depth]
		for position, old := range order {
			if step.IsIndex && step.Index == old {
				s.addAsides(list, movedAside(aside, depth, position))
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
