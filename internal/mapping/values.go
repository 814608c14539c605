package mapping

import (
	"slices"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// fields gives an object's fields their Pulumi names. was is its path in the original project, and now its new one.
func (t *Translation) fields(schema *model.Schema, from, to *model.Definition, v *model.Value, was, now model.Path) *model.Value {
	if !v.Is(model.Map) {
		return v
	}
	twin, result := schema.Pulumi, model.NewMap()
	if v.IsRepeatedBlock() {
		// The block's name is about to change, and its expressions still use Terraform's.
		v = v.With(model.Path{}.Key(model.BlockIterator), model.NewString(v.Iterator(lastKey(was))))
	}
	t.origins.at(now).object = &renamedObject{mapping: twin.Terraform, from: from, to: to, was: was}
	for _, entry := range v.Entries {
		switch property, partner := from.Property(entry.Key), twin.Terraform.Property(to, entry.Key); {
		case entry.Key == OtherBlock:
			result.Entries = append(result.Entries, model.Entry{Key: OtherBlock, Value: t.fields(schema, from, to, entry.Value, was, now)})
		case property == nil:
			result.Entries = append(result.Entries, entry)
		case partner != nil:
			value := t.value(schema, property.Type, partner.Type, entry.Value, was.Key(entry.Key), now.Key(partner.Name))
			result.Entries = append(result.Entries, model.Entry{Key: partner.Name, Value: value})
		case !entry.Value.Is(model.Unset, model.Null):
			t.report(was.Key(entry.Key), "%q is left out of this code, because Formwork knows no such field in %s.", entry.Key, Release(twin))
		}
	}
	mapped := twin.Terraform.Fields[to.Token]
	for _, partner := range to.Properties {
		if field := mapped[partner.Name]; field.Default != nil && result.Field(partner.Name).Is(model.Unset, model.Null) {
			result = result.With(model.Path{}.Key(partner.Name), field.Default)
		}
	}
	return result
}

func lastKey(path model.Path) string {
	if path.Last().IsIndex {
		return lastKey(path.Parent())
	}
	return path.Last().Key
}

func (t *Translation) value(schema *model.Schema, from, to *model.Type, v *model.Value, was, now model.Path) *model.Value {
	if t.computes {
		v = asBlocks(schema, from, v)
	}
	switch types := (Types{from, to}); {
	case v.Is(model.Unset, model.Null), v.Is(model.Source) && !t.isExpression(v), from.IsUntyped(), to.IsUntyped():
		return v
	case types.Converts() && v.IsScalar():
		return converted(to.Kind, v)
	case to.Kind == model.AssetType:
		t.files = append(t.files, now)
		return model.NewCall(model.FileAsset, t.knownPath(v, was))
	case to.Kind == model.ArchiveType:
		t.files = append(t.files, now)
		return model.NewCall(model.FileArchive, t.knownPath(v, was))
	case t.isExpression(v):
		return v
	case types.OnlyTerraformHasList():
		return t.onlyItem(schema, from, to, v, was, now)
	case types.OnlyPulumiHasList():
		t.origins.at(now.Index(0)).was = was
		return model.NewList(t.value(schema, from, to.Element, v, was, now.Index(0)))
	case from.Kind == model.ObjectType && to.Kind == model.ObjectType:
		return t.fields(schema, schema.Definitions[from.Token], schema.Pulumi.Definitions[to.Token], v, was, now)
	case from.Element == nil || to.Element == nil || !v.Is(model.List, model.Map):
		return v
	}
	return withChildren(v, func(i int, child *model.Value) *model.Value {
		t.origins.at(now.Index(i)).was = was.Index(i)
		return t.value(schema, from.Element, to.Element, child, was.Index(i), now.Index(i))
	})
}

// knownPath is for the path of a file that another resource makes, which Pulumi needs before that resource exists. It replaces a reference
// to that resource's input by the input's value, provided that some other reference still makes this resource wait for it.
func (t *Translation) knownPath(v *model.Value, was model.Path) *model.Value {
	if !v.Is(model.Reference) || len(v.Target) != 2 {
		return v
	}
	maker := t.original.ItemOf(v.Target)
	if !maker.InResource() {
		return v
	}
	given := t.original.ExpandAll(t.original.ResourceAt(maker).Inputs.Field(v.Target[1].Key))
	waits := slices.ContainsFunc(t.original.ExpandAll(t.original.ResourceAt(was.Item()).Inputs).References(), func(other model.Path) bool {
		return slices.Equal(t.original.ItemOf(other), maker) && !slices.Equal(other, v.Target)
	})
	if waits && (given.Is(model.String, model.Template, model.Reference) || t.isExpression(given)) {
		return given
	}
	return v
}

// converted returns a literal as Terraform hands it to a provider that takes that kind. Empty text stands for no value there.
func converted(kind model.TypeKind, v *model.Value) *model.Value {
	if v.Is(model.String) && v.Text == "" {
		return nil
	} else if kind == model.IntegerType {
		kind = model.NumberType
	}
	return hclfile.Convert(kind, v)
}

// onlyItem translates a list of which Pulumi takes the one item.
func (t *Translation) onlyItem(schema *model.Schema, from, to *model.Type, v *model.Value, was, now model.Path) *model.Value {
	if v.Is(model.Reference) {
		t.Diagnostics = append(t.Diagnostics, model.Warningf(was, "%s takes one value here, so this code reads only the list's first item.", Release(schema.Pulumi)))
		return model.NewReference(v.Target.Index(0))
	}
	if !v.Is(model.List) {
		return v
	}
	if t.computes && v.Len() > 1 && asChoice(v.Items) != nil {
		return t.value(schema, from.Element, to, asChoice(v.Items), was.Index(0), now)
	}
	var only *model.Value
	for i, item := range v.Items {
		if item.IsSet() && only != nil {
			t.report(was.Index(i), "This item is left out of this code, because %s takes only one.", Release(schema.Pulumi))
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
