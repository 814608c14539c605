package codegen

import (
	"cmp"
	"slices"

	"formwork/internal/model"
)

// fields gives an object's fields their Pulumi names. was is its path in the original project, and now its new one.
func (t *translation) fields(schema *model.Schema, from, to *model.Definition, v *model.Value, was, now model.Path) *model.Value {
	if !v.Is(model.Map) {
		return v
	}
	twin, result := schema.Pulumi, model.NewMap()
	for _, property := range from.Properties {
		// A field that is not set can still be the subject of a diagnostic.
		if partner := twin.Terraform.Property(to, property.Name); partner != nil {
			t.origins[now.Key(partner.Name).String()] = was.Key(property.Name)
		}
	}
	for _, entry := range v.Entries {
		switch property, partner := from.Property(entry.Key), twin.Terraform.Property(to, entry.Key); {
		case property == nil:
			result.Entries = append(result.Entries, entry)
		case partner != nil:
			value := t.value(schema, property.Type, partner.Type, entry.Value, was.Key(entry.Key), now.Key(partner.Name))
			result.Entries = append(result.Entries, model.Entry{Key: partner.Name, Value: value})
		case !entry.Value.Is(model.Unset, model.Null):
			t.report(was.Key(entry.Key), "%q is left out of this code, because Formwork knows no such field in %s.", entry.Key, inPulumi(twin))
		}
	}
	return result
}

func (t *translation) value(schema *model.Schema, from, to *model.Type, v *model.Value, was, now model.Path) *model.Value {
	switch {
	case v.Is(model.Unset, model.Null, model.Source), from.IsUntyped(), to.IsUntyped():
		return v
	case from.Kind == model.ListType && !takesList(to):
		return t.onlyItem(schema, from, to, v, was, now)
	case from.Kind != model.ListType && to.Kind == model.ListType:
		t.origins[now.Index(0).String()] = was
		return model.NewList(t.value(schema, from, to.Element, v, was, now.Index(0)))
	case from.Kind == model.ObjectType && to.Kind == model.ObjectType:
		return t.fields(schema, schema.Definitions[from.Token], schema.Pulumi.Definitions[to.Token], v, was, now)
	case from.Element == nil || to.Element == nil || !v.Is(model.List, model.Map):
		return v
	}
	return withChildren(v, func(i int, child *model.Value) *model.Value {
		t.origins[now.Index(i).String()] = was.Index(i)
		return t.value(schema, from.Element, to.Element, child, was.Index(i), now.Index(i))
	})
}

func takesList(t *model.Type) bool {
	return slices.ContainsFunc(t.Alternatives(), func(member *model.Type) bool { return member.Kind == model.ListType })
}

// onlyItem translates a list of which Pulumi takes the one item.
func (t *translation) onlyItem(schema *model.Schema, from, to *model.Type, v *model.Value, was, now model.Path) *model.Value {
	if v.Is(model.Reference) {
		t.diagnostics = append(t.diagnostics, model.Warningf(was, "%s takes one value here, so this code reads only the list's first item.", inPulumi(schema.Pulumi)))
		return model.NewReference(v.Target.Index(0))
	}
	if !v.Is(model.List) {
		return v
	}
	var only *model.Value
	for i, item := range v.Items {
		if item.IsSet() && only != nil {
			t.report(was.Index(i), "This item is left out of this code, because %s takes only one.", inPulumi(schema.Pulumi))
		} else if item.IsSet() {
			only = t.value(schema, from.Element, to, item, was.Index(i), now)
		}
	}
	return only
}

func withChildren(v *model.Value, change func(i int, child *model.Value) *model.Value) *model.Value {
	result := v.ShallowCopy()
	for i, item := range v.Items {
		result.Items[i] = change(i, item)
	}
	for i, entry := range v.Entries {
		result.Entries[i].Value = change(i, entry.Value)
	}
	return result
}

// references makes those inside v read Pulumi's outputs. The type tells an object's fields, whose
// paths go by key, from a map's entries.
func (t *translation) references(schema *model.Schema, slot *model.Type, v *model.Value, path model.Path) *model.Value {
	switch {
	case v.Is(model.Reference):
		return t.reference(v, path)
	case v.Is(model.Template):
		parts := withChildren(v, func(_ int, part *model.Value) *model.Value { return t.references(schema, model.Any, part, path) })
		return model.Concatenate(parts.Items...)
	case v.Len() == 0:
		return v
	}
	member := cmp.Or(schema.Member(slot, v), model.Any)
	if member.Kind == model.ObjectType {
		return t.referencesInFields(schema, schema.Definitions[member.Token], v, path)
	}
	return withChildren(v, func(i int, child *model.Value) *model.Value {
		return t.references(schema, cmp.Or(member.ElementAt(i), model.Any), child, path.Index(i))
	})
}

func (t *translation) referencesInFields(schema *model.Schema, definition *model.Definition, v *model.Value, path model.Path) *model.Value {
	if !v.Is(model.Map) {
		return v
	}
	return withChildren(v, func(i int, child *model.Value) *model.Value {
		key, slot := v.Entries[i].Key, model.Any
		if property := definition.Property(key); property != nil {
			slot = property.Type
		}
		return t.references(schema, slot, child, path.Key(key))
	})
}

// reference returns plain text in place of a reference to what Pulumi lacks.
func (t *translation) reference(v *model.Value, path model.Path) *model.Value {
	target, _ := t.original.Resolve(v.Target)
	if target == nil || !isPaired(target.Schema) {
		return v
	}
	twin, translated := target.Schema.Pulumi, v.Target[:1]
	var to *model.Type
	unwrapped := false
	for i, step := range target.Steps {
		switch {
		case unwrapped && step.Index != 0:
			to = nil
		case unwrapped:
		case i == 0:
			translated, to = throughProperty(translated, outputAt(twin, step.Key))
		case to.Kind == model.ObjectType:
			translated, to = throughProperty(translated, twin.Terraform.Property(twin.Definitions[to.Token], step.Key))
		default:
			translated, to = translated.Join(model.Path{step.Step}), cmp.Or(to.Element, model.Any)
		}
		if to == nil {
			t.report(t.origin(path), "%s is printed as plain text, because Formwork knows no such output in %s.", v.Target, inPulumi(twin))
			return model.NewString(v.Interpolated())
		}
		unwrapped = step.Type.Kind == model.ListType && !takesList(to) && !to.IsUntyped()
		if to.Kind == model.ListType && step.Type.Kind != model.ListType && !step.Type.IsUntyped() {
			translated, to = translated.Index(0), to.Element
		}
	}
	if unwrapped {
		return model.NewList(model.NewReference(translated))
	}
	return model.NewReference(translated)
}

func throughProperty(path model.Path, property *model.Property) (model.Path, *model.Type) {
	if property == nil {
		return path, nil
	}
	return path.Key(property.Name), property.Type
}

// outputAt returns the output of a Pulumi resource that Terraform knows by that name, or nil.
func outputAt(twin *model.Schema, name string) *model.Property {
	for _, output := range twin.AllOutputs() {
		if field, exists := twin.Terraform.Output(twin.Token, output.Name); exists && field.At[0].Key == name {
			return output
		}
	}
	return nil
}
