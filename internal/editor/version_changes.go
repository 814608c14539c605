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

// VersionChanges is how a call's inputs differ from those of the version that it was moved from.
type VersionChanges struct {
	Summary string
	Groups  []ChangeGroup
}

// ChangeGroup holds the changes of one kind, with those that the call sets first.
type ChangeGroup struct {
	Title string
	// NeedsWork is true where the call may have to be edited.
	NeedsWork bool
	Changes   []InputChange
}

// InputChange is one difference, in an input or in an attribute of one.
type InputChange struct {
	kind         string
	Name, Detail string
	// IsSet means that the call has a value there.
	IsSet bool
}

// changesSinceMove returns nil for a call that has not been moved, or has been moved back.
func (b settingRows) changesSinceMove(call *model.Resource) *VersionChanges {
	from, to := b.memory[b.selected.Key(model.VersionKey).String()].movedFrom, b.schema
	if from == nil || to.TerraformModule == nil || to.TerraformModule.Unmet != "" || b.isLoading(b.selected) || from.TerraformModule.CatalogVersion == to.TerraformModule.CatalogVersion {
		return nil
	}
	comparison := &comparison{from: from, to: to}
	comparison.objects("", &from.Definition, &to.Definition, []*model.Value{call.Inputs})
	summary := "From " + cmp.Or(from.TerraformModule.CatalogVersion, "no version") + " to " + cmp.Or(to.TerraformModule.CatalogVersion, "no version")
	if len(comparison.changes) == 0 {
		return &VersionChanges{Summary: summary + ", no input changes."}
	}
	changes := &VersionChanges{Summary: summary + ", these inputs change. What you entered is kept."}
	for _, kind := range []string{nowRequired, removed, retyped, newDefault, nowOptional, added} {
		var set, unset []InputChange
		for _, change := range comparison.changes {
			if change.kind == kind && change.IsSet {
				set = append(set, change)
			} else if change.kind == kind {
				unset = append(unset, change)
			}
		}
		group := ChangeGroup{Title: kind + ": " + strconv.Itoa(len(set)+len(unset)), Changes: slices.Concat(set, unset)}
		if len(set) > 0 {
			group.Title += ", " + strconv.Itoa(len(set)) + " set here"
		}
		group.NeedsWork = len(set) > 0 && (kind == removed || kind == retyped) || len(unset) > 0 && kind == nowRequired
		if len(group.Changes) > 0 {
			changes.Groups = append(changes.Groups, group)
		}
	}
	return changes
}

type comparison struct {
	from, to *model.Schema
	changes  []InputChange
}

// objects compares two objects' fields. The values are what the call has for such an object: several, inside a list or a map.
func (c *comparison) objects(prefix string, from, to *model.Definition, values []*model.Value) {
	note := func(kind string, property *model.Property, detail string) {
		c.changes = append(c.changes, InputChange{kind, prefix + property.Name, detail, len(fieldsIn(values, property.Name)) > 0})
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
				items = append(items, v.Nth(i))
			}
			c.inside(name+"["+strconv.Itoa(i)+"]", from.Positions[i], to.Positions[i], items)
		}
	case to.Element != nil:
		var items []*model.Value
		for _, v := range values {
			for i := range v.Len() {
				items = append(items, v.Nth(i))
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
	return property.Default.PlainJSON()
}

// maxDefaultShown is in characters.
const maxDefaultShown = 40

func shortened(text string) string {
	letters := []rune(text)
	if len(letters) > maxDefaultShown {
		return string(letters[:maxDefaultShown]) + "…"
	}
	return string(letters)
}
