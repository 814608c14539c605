package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// The ways in which an input can differ between two versions, the most pressing first.
const (
	nowRequired = "Now required"
	removed     = "Removed"
	retyped     = "Other type"
	newDefault  = "Other default"
	nowOptional = "Now optional"
	added       = "Added"
)

// inputChange is one such difference, in an input or in an attribute of one.
type inputChange struct {
	kind, name, detail string
	// isSet means that the call has a value there.
	isSet bool
}

// maxChangesNamed bounds a line of changes. All that the call sets are named.
const maxChangesNamed = 20

// changesSinceMove lists how the inputs differ from those of the version that the call was moved from.
func (b *builder) changesSinceMove(call *model.Resource) []Message {
	path := b.selected.Key(model.VersionKey)
	from, to := b.memory[path.String()].movedFrom, b.schema
	if from == nil || to.TerraformModule == nil || to.TerraformModule.Unmet != "" || b.isLoading(b.selected) || from.TerraformModule.CatalogVersion == to.TerraformModule.CatalogVersion {
		return nil
	}
	comparison := &comparison{from: from, to: to}
	comparison.objects("", &from.Definition, &to.Definition, []*model.Value{call.Inputs})
	summary := "From " + cmp.Or(from.TerraformModule.CatalogVersion, "no version") + " to " + cmp.Or(to.TerraformModule.CatalogVersion, "no version")
	if len(comparison.changes) == 0 {
		return []Message{{Level: NoteLevel, Text: summary + ", no input changes."}}
	}
	messages := []Message{{Level: NoteLevel, Text: summary + ", these inputs change. What you entered is kept."}}
	for _, kind := range []string{nowRequired, removed, retyped, newDefault, nowOptional, added} {
		var names []string
		level, more := NoteLevel, 0
		for _, change := range comparison.changes {
			if change.kind != kind {
				continue
			} else if !change.isSet && kind != nowRequired && len(names) >= maxChangesNamed {
				more++
				continue
			}
			if change.isSet && (kind == removed || kind == retyped) || !change.isSet && kind == nowRequired {
				level = WarningLevel
			}
			names = append(names, change.String())
		}
		if more > 0 {
			names = append(names, strconv.Itoa(more)+" more")
		}
		if len(names) > 0 {
			messages = append(messages, Message{Level: level, Text: kind + ": " + model.Series(names, "and") + "."})
		}
	}
	return messages
}

func (c inputChange) String() string {
	notes := c.detail
	if c.isSet {
		notes = strings.TrimPrefix(notes+"; set here", "; ")
	}
	if notes == "" {
		return "`" + c.name + "`"
	}
	return "`" + c.name + "` (" + notes + ")"
}

type comparison struct {
	from, to *model.Schema
	changes  []inputChange
}

// objects compares two objects' fields. The values are what the call has for such an object: several, inside a list or a map.
func (c *comparison) objects(prefix string, from, to *model.Definition, values []*model.Value) {
	note := func(kind string, property *model.Property, detail string) {
		c.changes = append(c.changes, inputChange{kind, prefix + property.Name, detail, len(fieldsIn(values, property.Name)) > 0})
	}
	for _, old := range from.Properties {
		if to.Property(old.Name) == nil {
			note(removed, old, "")
		}
	}
	for _, now := range to.Properties {
		old := from.Property(now.Name)
		switch {
		case old == nil && now.Required:
			note(nowRequired, now, "new")
		case old == nil:
			note(added, now, "")
		case now.Required && !old.Required:
			note(nowRequired, now, "")
		case old.Required && !now.Required:
			note(nowOptional, now, "")
		case defaultOf(old) != defaultOf(now):
			note(newDefault, now, shortened(defaultOf(old))+" → "+shortened(defaultOf(now)))
		}
		if old != nil && shapeOf(old.Type) != shapeOf(now.Type) {
			note(retyped, now, shapeOf(old.Type)+" → "+shapeOf(now.Type))
		} else if old != nil {
			c.inside(prefix+now.Name, old.Type, now.Type, fieldsIn(values, now.Name))
		}
	}
}

// inside compares the objects in two types of the same shape.
func (c *comparison) inside(name string, from, to *model.Type, values []*model.Value) {
	switch {
	case to.Kind == model.ObjectType:
		c.objects(name+".", c.from.Defined(from.Token), c.to.Defined(to.Token), values)
	case to.Positions != nil:
		for i := range to.Positions {
			var items []*model.Value
			for _, v := range values {
				items = append(items, v.At(model.Path{}.Index(i)))
			}
			c.inside(name+"["+strconv.Itoa(i)+"]", from.Positions[i], to.Positions[i], items)
		}
	case to.Element != nil:
		var items []*model.Value
		for _, v := range values {
			for i := range v.Len() {
				items = append(items, v.Child(model.Step{Index: i, IsIndex: true}))
			}
		}
		c.inside(name+"[*]", from.Element, to.Element, items)
	}
}

func fieldsIn(objects []*model.Value, name string) (fields []*model.Value) {
	for _, object := range objects {
		fields = append(fields, object.Field(name))
	}
	return slices.DeleteFunc(fields, func(v *model.Value) bool { return !v.IsSet() })
}

// shapeOf spells a type as Terraform does, without the attributes of objects.
func shapeOf(t *model.Type) string {
	switch {
	case t.Positions != nil:
		var shapes []string
		for _, position := range t.Positions {
			shapes = append(shapes, shapeOf(position))
		}
		return "tuple(" + strings.Join(shapes, ", ") + ")"
	case t.Set:
		return "set(" + shapeOf(t.Element) + ")"
	case t.Element != nil:
		return string(t.Kind) + "(" + shapeOf(t.Element) + ")"
	case t.Kind == model.BooleanType:
		return "bool"
	}
	return string(t.Kind)
}

func defaultOf(property *model.Property) string {
	if !property.Default.IsSet() {
		return "null"
	} else if property.Default.Is(model.Source) {
		return property.Default.Text
	}
	text, _ := property.Default.MarshalJSON() // marshalling a value cannot fail
	return string(text)
}

// maxDefaultShown is in characters.
const maxDefaultShown = 40

func shortened(text string) string {
	// A backtick would start code in the message.
	letters := []rune(strings.ReplaceAll(text, "`", "'"))
	if len(letters) > maxDefaultShown {
		return string(letters[:maxDefaultShown]) + "…"
	}
	return string(letters)
}
