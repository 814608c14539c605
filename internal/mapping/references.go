package mapping

import (
	"cmp"
	"slices"

	"formwork/internal/model"
)

// references changes the references inside v to read Pulumi's outputs. It needs the slot's type for the paths, in which an object's
// fields go by key and a map's entries by position.
func (t *Translation) references(schema *model.Schema, slot *model.Type, v *model.Value, path model.Path) *model.Value {
	switch {
	case t.isExpression(v):
		t.noteSlot(slot, v)
		return wrapped(v)
	case IsWrapped(v):
		return v
	case v.Is(model.Reference):
		return t.reference(slot, v, path)
	case v.Is(model.Template):
		parts := withChildren(v, func(_ int, part *model.Value) *model.Value { return t.references(schema, textSlot, part, path) })
		return model.Text(parts.Items...)
	case v.Len() == 0:
		return v
	case v.Is(model.Call) && v.Text == model.ToJSON && !t.inDocument:
		t.inDocument = true
		defer func() { t.inDocument = false }()
	}
	member := cmp.Or(schema.Member(slot, v), model.Any)
	if member.Kind == model.ObjectType {
		return t.referencesInFields(schema, schema.Definitions[member.Token], v, path)
	}
	return withChildren(v, func(i int, child *model.Value) *model.Value {
		return t.references(schema, cmp.Or(member.ElementAt(i), model.Any), child, path.Index(i))
	})
}

func (t *Translation) referencesInFields(schema *model.Schema, definition *model.Definition, v *model.Value, path model.Path) *model.Value {
	if !v.Is(model.Map) || isLiteral(v) {
		return v
	}
	return withChildren(v, func(i int, child *model.Value) *model.Value {
		if isLiteral(child) {
			return child
		}
		key, slot := v.Entries[i].Key, model.Any
		if key == OtherBlock {
			return t.referencesInFields(schema, definition, child, path)
		} else if property := definition.Property(key); property != nil {
			slot = property.Type
		}
		return t.references(schema, slot, child, path.Key(key))
	})
}

// isLiteral reports whether a value has no reference, call or source text anywhere in it.
func isLiteral(v *model.Value) bool {
	if !v.Is(model.List, model.Map) {
		return v.IsScalar() || v.Is(model.Unset, model.Null)
	}
	return !slices.ContainsFunc(v.Items, func(item *model.Value) bool { return !isLiteral(item) }) &&
		!slices.ContainsFunc(v.Entries, func(entry model.Entry) bool { return !isLiteral(entry.Value) })
}

// reference translates one reference. One to an output that Pulumi lacks becomes plain text, with an error.
func (t *Translation) reference(slot *model.Type, v *model.Value, path model.Path) *model.Value {
	t.noteSlot(slot, v)
	target, _ := t.original.Resolve(v.Target)
	if target == nil || !isPaired(target.Schema) {
		return v
	}
	at, found := pairOf(target.Schema).Output(target.Steps)
	if !found {
		t.report(t.Origin(path), "%s is printed as plain text, because Formwork knows no such output in %s.", v.Target, Release(target.Schema.Pulumi))
		return model.NewString(v.Interpolated())
	}
	if at.Pulumi.Kind == model.AssetType || at.Pulumi.Kind == model.ArchiveType {
		// Pulumi gives back the file, where Terraform gives back its path.
		given := t.original.ExpandAll(t.original.ResourceAt(target.Item).Inputs.Field(v.Target[1].Key))
		if len(target.Steps) == 1 && given.Is(model.String) {
			return given
		}
		t.report(t.Origin(path), "%s is printed as plain text, because in %s it is a file and not its path.", v.Target, Release(target.Schema.Pulumi))
		return model.NewString(v.Interpolated())
	}
	if slot.IsUntyped() && target.Type.Innermost().Kind == model.ObjectType {
		t.reportOtherNames(v, t.Origin(path), "Pulumi")
	}
	translated := v.Target[:1].Join(at.Path)
	if at.OnlyPulumiHasList() {
		return model.NewReference(translated.Index(0))
	} else if at.OnlyTerraformHasList() {
		return model.NewList(model.NewReference(translated))
	}
	return model.NewReference(translated)
}

// fieldByField spells out a reference to a whole block, so that its fields keep Terraform's names wherever it goes.
func (t *Translation) fieldByField(v *model.Value) *model.Value {
	if !v.Is(model.Reference) {
		return v
	}
	target, _ := t.original.Resolve(v.Target)
	if target == nil || !isPaired(target.Schema) || target.Type.Kind != model.ObjectType {
		return v
	}
	return spelledOut(v, target)
}

func spelledOut(v *model.Value, target *model.Referent) *model.Value {
	fields := model.NewMap()
	for _, name := range slices.Sorted(slices.Values(target.Schema.Definitions[target.Type.Token].PropertyNames())) {
		fields.Entries = append(fields.Entries, model.Entry{Key: name, Value: model.NewReference(v.Target.Key(name))})
	}
	return fields
}

// reportOtherNames reports a list of blocks whose fields keep the other tool's names. They cannot be spelled out, since only the deployment tells how many there are.
func (t *Translation) reportOtherNames(v *model.Value, path model.Path, tool string) {
	if t.inDocument {
		t.report(path, "The JSON of %s would have %s's names for its fields. Refer to one block or one field at a time.", v.Target, tool)
		return
	}
	t.Diagnostics = append(t.Diagnostics, model.Warningf(path, "In this code the fields inside %s have %s's names.", v.Target, tool))
}

var textSlot = &model.Type{Kind: model.StringType}
