package editor

import (
	"slices"

	"formwork/internal/edit"
	"formwork/internal/english"
	"formwork/internal/model"
)

// listEdits add, move and remove the items of a list, the rows of a map and the items of the project.
type listEdits struct{ *Editor }

func (e listEdits) appendTo(f *Field) {
	if f.Control != ListControl && f.Control != MapControl {
		return
	}
	grown := f.blank.ShallowCopy()
	if v := e.valueAt(f.path); v.IsSet() {
		grown = v.ShallowCopy()
	}
	var item *model.Value
	if variants := variantsOf(e.schema(), f.variant.of.ElementAt(grown.Len())); len(variants) == 1 {
		item = variants[0].blank
	}
	// A document's list mostly holds one kind of thing, as a policy's statements are all maps.
	followsLast := f.Control == ListControl && grown.Len() > 0 && f.holdsUntyped(grown.Len())
	if followsLast {
		item = blankLike(grown.Items[grown.Len()-1])
	}
	path := f.path.Index(grown.Len())
	if f.Control == MapControl {
		grown.Entries = append(grown.Entries, model.Entry{Value: item})
		e.effects.Focus = KeyID(idOf(path))
	} else {
		grown.Items = append(grown.Items, item)
		e.effects.Focus = ControlID(idOf(path.Join(e.firstToFill(f.variant.of.ElementAt(path.Last().Index)))))
	}
	e.set(f, grown)
	e.keepOpen(f.path)
	if e.keepOpen(path); followsLast && item != nil {
		e.startSection(path)
	}
}

// firstToFill returns the path to the first field of a new block if that field is required, so that the focus can go straight there.
func (e listEdits) firstToFill(t *model.Type) model.Path {
	definition := e.schema().Defined(t.Token)
	isBlock := e.schema().TerraformKind != "" || definition == model.Validation
	if definition != nil && isBlock && len(definition.Properties) > 0 {
		if first := inFormOrder(definition.Properties)[0]; first.Required {
			return model.Path{}.Key(first.Name)
		}
	}
	return nil
}

// rearrange moves, copies or removes the item of a list, the row of a map or the item of the project at path.
func (e listEdits) rearrange(action Action, path model.Path) {
	list, i := path.Parent(), path.Last().Index
	length := 0
	if v := e.valueAt(list); v.Is(model.List, model.Map) {
		length = v.Len()
	} else if path.IsItem() {
		length = len(e.project.Items(path.Section()))
	}
	if !path.Last().IsIndex || i < 0 || i >= length {
		return
	}
	order, position := reordered(action, length, i)
	e.memory = e.memory.rearranged(list, order)
	if path.IsItem() {
		e.rearrangeItems(action, path, order, position)
		return
	}
	e.moveAsides(list, order)
	v := e.valueAt(list).ShallowCopy()
	v.Items, v.Entries = edit.InOrder(v.Items, order), edit.InOrder(v.Entries, order)
	if f := e.view.field(list); len(order) == 0 && f != nil && !list.Last().IsIndex {
		e.clear(f)
		e.keepOpen(list)
	} else {
		e.put(list, v)
	}
	switch moved, f := idOf(list.Index(position)), e.view.field(path); {
	case action == Remove:
		e.effects.Focus = ButtonID(idOf(list), Append)
	case action == Duplicate:
		e.effects.Focus = ControlID(moved)
	case f != nil && f.InDocument:
		e.effects.Focus = ButtonID(moved, OpenMenu)
	default:
		e.effects.Focus = ButtonID(moved, action)
	}
}

// reordered returns the old position of each item after the action on item i, and where that item is then.
func reordered(action Action, length, i int) (order []int, position int) {
	for old := range length {
		order = append(order, old)
	}
	switch action {
	case Remove:
		return slices.Delete(order, i, i+1), min(i, length-2)
	case Duplicate:
		return slices.Insert(order, i, i), i + 1
	case MoveUp:
		position = max(i-1, 0)
	default:
		position = min(i+1, length-1)
	}
	order[i], order[position] = position, i
	return order, position
}

func (e listEdits) rearrangeItems(action Action, item model.Path, order []int, position int) {
	if name, _ := e.project.Item(item); action == Remove {
		e.effects.Announce = "Removed " + *name + ". Undo brings it back."
		if users := e.usersOf(item); len(users) > 0 {
			e.effects.Announce = "Removed " + *name + ", which is used by " + english.Series(users, "and") + ". Undo brings it back."
		}
	}
	e.change(edit.Reorder(e.project, item.Section(), order))
	e.selected = nil
	if e.selectItem(model.ItemPath(item.Section(), position)); action == Duplicate {
		e.effects.Focus = ControlID(idOf(e.selected.Key(model.NameKey)))
	}
}
