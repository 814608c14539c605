package editor

import (
	"slices"

	"formwork/internal/model"
)

// variant is one of the forms that a field's value can take, each with its own control.
type variant struct {
	id, label string
	// of is never a union. It is nil for null.
	of    *model.Type
	blank *model.Value
	// choices are the known values. Unless strict, others fit too.
	choices []*model.Value
	strict  bool
}

var kindLabels = map[model.TypeKind]string{
	model.StringType: "Text", model.IntegerType: "Whole number", model.NumberType: "Number",
	model.BooleanType: "True or false", model.ListType: "List", model.MapType: "Map",
}

var untypedForms = []*model.Type{
	{Kind: model.StringType}, {Kind: model.NumberType}, {Kind: model.BooleanType},
	{Kind: model.ListType, Element: model.Any}, {Kind: model.MapType, Element: model.Any},
}

func variantsOf(schema *model.Schema, slot *model.Type) []variant {
	var variants []variant
	add := func(v variant) {
		i := slices.IndexFunc(variants, func(other variant) bool { return other.id == v.id })
		if i < 0 {
			variants = append(variants, v)
			return
		}
		// `string | enum` is one control.
		variants[i].choices = slices.Concat(variants[i].choices, v.choices)
		variants[i].strict = variants[i].strict && v.strict
	}
	for _, t := range slot.Alternatives() {
		switch t.Kind {
		case model.AnyType, model.JSONType:
			for _, form := range untypedForms {
				add(plainVariant(form))
			}
			add(variant{id: "null", label: "Null"})
		case model.AssetType, model.ArchiveType:
			for _, function := range model.Functions {
				if function.Result == model.ArchiveType || function.Result == t.Kind {
					add(variant{id: function.Name, label: function.Label, of: t, blank: model.NewCall(function.Name, nil)})
				}
			}
		case model.EnumType:
			add(enumVariant(schema.Defined(t.Token)))
		case model.ObjectType:
			blank := blankObject(schema.Defined(t.Token))
			if tag := schema.TagOf(slot, t); tag != nil {
				blank = blank.With(model.Path{}.Key(slot.Discriminator), tag)
			}
			add(variant{id: t.Token, label: label(model.TokenName(t.Token)), of: t, blank: blank})
		default:
			add(plainVariant(t))
		}
	}
	return variants
}

func plainVariant(t *model.Type) variant {
	v := variant{id: t.String(), label: kindLabels[t.Kind], of: t}
	switch t.Kind {
	case model.ListType:
		v.blank = model.NewList()
	case model.MapType:
		v.blank = model.NewMap()
	}
	if t.Element != nil && !t.Element.IsUntyped() {
		v.label += " of " + t.Element.String()
	}
	return v
}

func enumVariant(enum *model.Definition) variant {
	v := plainVariant(&model.Type{Kind: enum.Underlying})
	v.strict = true
	for _, member := range enum.Values {
		v.choices = append(v.choices, member.Value)
	}
	return v
}

func (v variant) isText() bool { return v.of != nil && v.of.Kind == model.StringType && v.blank == nil }

// holds reports whether the variant's control can show the literal.
func (v variant) holds(literal *model.Value) bool {
	if v.of == nil {
		return literal.Is(model.Null)
	}
	switch v.of.Kind {
	case model.StringType:
		return literal.Is(model.String, model.Template)
	case model.IntegerType, model.NumberType:
		return literal.Is(model.Number)
	case model.BooleanType:
		return literal.Is(model.Bool)
	case model.ListType:
		return literal.Is(model.List)
	case model.MapType, model.ObjectType:
		return literal.Is(model.Map)
	}
	return literal.Is(model.Call) && literal.Text == v.id
}

// variantFor returns the variant that shows a value, and whether it can.
func variantFor(schema *model.Schema, slot *model.Type, variants []variant, value *model.Value, chosen string) (variant, bool) {
	isShapeless := value.Is(model.Unset, model.Reference, model.Source)
	find := func(id string) int {
		return slices.IndexFunc(variants, func(v variant) bool { return (id == "" || v.id == id) && (isShapeless || v.holds(value)) })
	}
	i := -1
	if chosen != "" {
		i = find(chosen)
	}
	if i < 0 && len(variants) > 1 && value.Is(model.Map, model.List) {
		if member := schema.Member(slot, value); member != nil {
			i = max(find(member.String()), slices.IndexFunc(variants, func(v variant) bool { return v.id == member.Token }))
		}
	}
	if i < 0 {
		i = find("")
	}
	return variants[max(i, 0)], i >= 0
}

// convert returns as much of a value as the variant can hold, or nil. A single value becomes a list's
// first item, and the other way round.
func (v variant) convert(schema *model.Schema, value *model.Value, from variant) *model.Value {
	switch {
	case v.of == nil:
		return model.NewNull()
	case v.of.Kind == model.ObjectType:
		return v.withFieldsOf(schema, value, from)
	case v.of.Kind == model.ListType && (value.IsScalar() || value.Is(model.Template)):
		if slices.ContainsFunc(variantsOf(schema, v.of.ElementAt(0)), func(item variant) bool { return item.holds(value) }) {
			return model.NewList(value)
		}
	case v.blank != nil:
	case value.Is(model.List) && value.Len() > 0:
		return v.convert(schema, value.Items[0], from)
	case v.isText() && value.Is(model.Template):
		return value
	case !value.IsScalar():
	case v.isText():
		return model.NewString(value.Text)
	case v.of.Kind == model.BooleanType && (value.Text == "true" || value.Text == "false"):
		return model.NewBool(value.Text == "true")
	case v.holds(model.NewInteger(0)) && model.ReadNumber(value.Text).Number() != nil:
		return model.ReadNumber(value.Text)
	}
	return v.blank
}

// withFieldsOf returns the variant's object with the fields that another object has in common with it.
// Any other field would be an error here, and would no longer be known for a secret.
func (v variant) withFieldsOf(schema *model.Schema, value *model.Value, from variant) *model.Value {
	result := v.blank.ShallowCopy()
	if !value.Is(model.Map) || from.of == nil || from.of.Kind != model.ObjectType {
		return result
	}
	for _, entry := range value.Entries {
		was, is := schema.Defined(from.of.Token).Property(entry.Key), schema.Defined(v.of.Token).Property(entry.Key)
		isAlike := was != nil && is != nil && was.Secret == is.Secret && was.Type.String() == is.Type.String()
		if isAlike && from.blank.Field(entry.Key) == nil && v.blank.Field(entry.Key) == nil {
			result.Entries = append(result.Entries, entry)
		}
	}
	return result
}
