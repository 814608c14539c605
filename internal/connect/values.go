package connect

import (
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// translated returns a pattern's value in the project's terms. It leaves out each field that needs something unknown,
// and notes that under the place, unless the place is empty.
func (c *connector) translated(v *model.Value, place string) *model.Value {
	switch {
	case v.Is(model.String):
		return model.NewString(c.filler.Replace(v.Text))
	case v.Is(model.Reference):
		return c.resolved(v.Target)
	case v.Len() == 0:
		return v
	}
	result := &model.Value{Kind: v.Kind, Text: v.Text}
	for _, entry := range v.Entries {
		key, inner, noted := c.filler.Replace(entry.Key), "", len(c.changes)
		if place != "" {
			inner = place + "." + key
		}
		if value := c.translated(entry.Value, inner); value != nil {
			result.Entries = append(result.Entries, model.Entry{Key: key, Value: value})
		} else if c.changes = c.changes[:noted]; place != "" {
			c.note(Open, inner, "")
		}
	}
	for _, item := range v.Items {
		if result.Items = append(result.Items, c.translated(item, place)); result.Items[len(result.Items)-1] == nil {
			return nil
		}
	}
	if !v.Is(model.Template) {
		return result
	} else if slices.ContainsFunc(result.Items, func(part *model.Value) bool { return !part.IsScalar() && !part.Is(model.Reference, model.Template) }) {
		return nil
	}
	return model.Concatenate(result.Items...)
}

// resolved returns nil for what the project does not tell.
func (c *connector) resolved(reference model.Path) *model.Value {
	item := c.bound[reference[0].Item]
	if item == nil {
		return c.given[reference[0].Item][reference[1:].String()]
	}
	// The client comes to refer to what is added, so that gets a copy of the client's inputs. A reference would close a circle.
	if client := c.before.ResourceAt(c.roles[Client]); slices.Equal(item, c.roles[Client]) && len(reference) > 1 {
		if schema := c.before.Schemas.For(client); schema != nil && schema.Property(reference[1].Key) != nil {
			return client.Inputs.At(reference[1:])
		}
	}
	return model.NewReference(model.Path{{Key: c.nameOf(item), Item: *c.project.ID(item)}}.Join(reference[1:]))
}

// merge adds what the project lacks at path, and changes nothing that it has.
func (c *connector) merge(path model.Path, wanted *model.Value) {
	switch own := c.project.ValueAt(path); {
	case wanted == nil || path.IsPart() && wanted.Len() == 0:
	case own.Is(model.Unset, model.Null):
		c.project = edit.Set(c.project, path, wanted)
		c.noteSet(path, wanted)
	case wanted.Is(model.Map) && own.Is(model.Map):
		for _, entry := range wanted.Entries {
			c.merge(path.Key(entry.Key), entry.Value)
		}
	case wanted.Is(model.Call) && own.Is(model.Call) && own.Text == wanted.Text:
		c.merge(path.Index(0), wanted.Items[0])
	case wanted.Is(model.List) && own.Is(model.List) && !model.InOptions(path) && isOneChoice(wanted) && own.Len() > 0:
		if slices.ContainsFunc(wanted.Items, func(item *model.Value) bool {
			return !slices.ContainsFunc(own.Items, func(has *model.Value) bool { return c.isSameItem(has, item) })
		}) {
			c.note(Kept, c.project.Place(path), spelled(wanted))
		}
	case wanted.Is(model.List) && own.Is(model.List):
		for _, item := range wanted.Items {
			c.mergeItem(path, item)
		}
	case !c.isSameItem(own, wanted) && !listsWord(own, wanted):
		c.note(Kept, c.project.Place(path), spelled(wanted))
	}
}

// isOneChoice reports whether a list's references belong together, as subnets do, so that they must not join others.
func isOneChoice(list *model.Value) bool { return list.Len() > 1 && list.Items[0].Is(model.Reference) }

// listsWord reports whether text such as "a, b" has the wanted word.
func listsWord(own, wanted *model.Value) bool {
	return own.Is(model.String) && wanted.Is(model.String) && slices.Contains(strings.Split(own.Text, ", "), wanted.Text)
}

// expect notes the settings that the project lacks at path, and makes none.
func (c *connector) expect(path model.Path, wanted *model.Value) {
	switch own := c.project.ValueAt(path); {
	case wanted.Is(model.Map):
		for _, entry := range wanted.Entries {
			c.expect(path.Key(entry.Key), entry.Value)
		}
	case !wanted.IsSet():
	case !own.IsSet() || own.IsScalar() && wanted.IsScalar() && !same(own, wanted):
		c.note(Kept, c.project.Place(path), spelled(c.translated(wanted, "")))
	}
}

// covers reports whether own has each of the wanted object's fields.
func covers(own, wanted *model.Value) bool {
	return !slices.ContainsFunc(wanted.Entries, func(entry model.Entry) bool { return !same(entry.Value, own.Field(entry.Key)) })
}

func (c *connector) isSameItem(own, wanted *model.Value) bool {
	own = c.before.Expand(own)
	return same(own, wanted) || own.Is(model.Reference) && wanted.Is(model.Reference) && own.Target[0].Item == wanted.Target[0].Item
}

// mergeItem joins an object to the one with its name, and one with no name to the first, as a service's settings go to its first container.
func (c *connector) mergeItem(path model.Path, item *model.Value) {
	list := c.project.ValueAt(path)
	nameOf := func(v *model.Value) string { return v.Field("name").Literal() + v.Field("key").Literal() }
	i := slices.IndexFunc(list.Items, func(own *model.Value) bool {
		if item.Is(model.Map) {
			return nameOf(item) == "" || nameOf(item) == nameOf(own)
		}
		return c.isSameItem(own, item)
	})
	if i >= 0 {
		noted := len(c.changes)
		if c.merge(path.Index(i), item); len(c.changes) > noted && item.Is(model.Map) && nameOf(item) == "" && list.Len() > 1 {
			c.note(Check, c.project.Place(path.Index(i)), strings.TrimSpace(nameOf(list.Items[i])+" gets these settings, as the first of several."))
		}
		return
	}
	c.project = edit.Set(c.project, path, model.NewList(append(slices.Clip(list.Items), item)...))
	c.noteSet(path.Index(list.Len()), item)
}

// noteSet has a line for each field or named item, so that a new block can be read.
func (c *connector) noteSet(path model.Path, v *model.Value) {
	if v.Is(model.List, model.Map, model.Call) && v.Len() > 0 && !v.Field("name").IsSet() || path.IsPart() {
		for i := range v.Len() {
			c.noteSet(path.Index(i), v.Nth(i))
		}
		return
	}
	c.note(Set, c.project.Place(path), spelled(v))
}

// same compares references by their items, and objects whatever the order of their fields.
func same(a, b *model.Value) bool {
	if !a.IsSet() || !b.IsSet() {
		return a.Len()+b.Len() == 0 && a.Is(model.Unset, model.Map) && b.Is(model.Unset, model.Map)
	} else if a.Is(model.Reference) && b.Is(model.Reference) {
		return a.Target[0].Item == b.Target[0].Item && slices.Equal(a.Target[1:], b.Target[1:])
	}
	return a.Kind == b.Kind && a.Text == b.Text && a.Len() == b.Len() && slices.EqualFunc(a.Items, b.Items, same) && covers(a, b)
}

// spelled is a value on one line, for people.
func spelled(v *model.Value) string {
	switch {
	case v == nil:
		return ""
	case v.Is(model.Reference):
		return v.Target.String()
	case !v.Is(model.List, model.Map, model.Call):
		return v.Interpolated()
	}
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, spelled(item))
	}
	for _, entry := range v.Entries {
		parts = append(parts, entry.Key+": "+spelled(entry.Value))
	}
	return strings.Join(parts, ", ")
}
