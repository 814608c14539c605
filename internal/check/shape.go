package check

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// slot describes what a field takes: its type in the schema, and how Terraform holds it.
type slot struct {
	schema *model.Schema
	of     *model.Type
	field  model.TerraformField
	// name is the name of the field, or of the list that it is an item of.
	name     string
	isSecret bool
}

var (
	noSchema = &model.Schema{}
	anywhere = slot{schema: noSchema, of: model.Any}
)

func (s slot) isTerraforms() bool {
	return s.schema.TerraformKind != "" || s.schema.TerraformModule != nil
}

// holdsOne reports whether Terraform has a list or a set where the schema has only its one item.
func (s slot) holdsOne() bool {
	return s.isTerraforms() && s.of.Kind == model.ObjectType && (s.field.Collection == model.TerraformListOfOne || s.field.Collection == model.TerraformSetOfOne)
}

func (s slot) definition() *model.Definition {
	if s.of.Token == s.schema.Token {
		return &s.schema.Definition
	}
	return s.schema.Defined(s.of.Token)
}

func (s slot) with(t *model.Type) slot {
	if t == nil {
		t = model.Any
	}
	return slot{schema: s.schema, of: t, name: s.name, isSecret: s.isSecret, field: model.TerraformField{Block: s.field.Block}}
}

// property returns the slot of an object's field. For a field that the object lacks, the slot takes any value.
func (s slot) property(name string) slot {
	definition := s.definition()
	if definition == nil || definition.Property(name) == nil {
		return slot{schema: s.schema, of: model.Any, name: name}
	}
	return s.holding(definition, definition.Property(name))
}

func (s slot) holding(definition *model.Definition, property *model.Property) slot {
	inner := slot{schema: s.schema, of: property.Type, name: property.Name, isSecret: s.isSecret || property.Secret}
	if s.schema.Terraform != nil {
		inner.field = s.schema.Terraform.Fields[definition.Token][property.Name]
	}
	return inner
}

// shapes caches the cty types of the schemas' objects.
type shapes map[shapeKey]shape

type shapeKey struct {
	definition *model.Definition
	isInput    bool
}

type shape struct {
	cty.Type
	size int
}

// maxShape is how many parts the type of one field may have. A few schemas nest into many thousands, which count as any value.
const maxShape = 1500

var anyShape = shape{cty.DynamicPseudoType, 1}

// of returns Terraform's type of a slot. As an input, an object may lack fields.
func (known shapes) of(s slot, isInput bool) shape {
	switch s.of.Kind {
	case model.StringType:
		return shape{cty.String, 1}
	case model.IntegerType, model.NumberType:
		return shape{cty.Number, 1}
	case model.BooleanType:
		return shape{cty.Bool, 1}
	case model.EnumType:
		return known.of(s.with(&model.Type{Kind: s.schema.Defined(s.of.Token).Underlying}), isInput)
	case model.ListType, model.MapType:
		return known.collection(s, isInput)
	case model.ObjectType:
		// Pulumi's objects have other names than Terraform's.
		if !s.isTerraforms() {
			return anyShape
		}
		object := known.object(s, isInput)
		if s.field.Collection == model.TerraformSetOfOne {
			object.Type = cty.Set(object.Type)
		} else if s.holdsOne() {
			object.Type = cty.List(object.Type)
		}
		return object
	}
	return anyShape
}

func (known shapes) collection(s slot, isInput bool) shape {
	if s.of.Positions != nil {
		positions, size := make([]cty.Type, len(s.of.Positions)), 1
		for i, position := range s.of.Positions {
			inner := known.of(s.with(position), isInput)
			positions[i], size = inner.Type, size+inner.size
		}
		return shape{cty.Tuple(positions), size}
	}
	element := known.of(s.with(s.of.Element), isInput)
	switch {
	case element.HasDynamicTypes() && (!s.isTerraforms() || !isInput):
		return anyShape // each item may be of a type of its own
	case s.of.Kind == model.MapType:
		return shape{cty.Map(element.Type), element.size + 1}
	case s.of.Set || s.field.Collection == model.TerraformSet:
		return shape{cty.Set(element.Type), element.size + 1}
	}
	return shape{cty.List(element.Type), element.size + 1}
}

func (known shapes) object(s slot, isInput bool) shape {
	definition := s.definition()
	key := shapeKey{definition, isInput}
	if found, isKnown := known[key]; isKnown {
		return found
	}
	known[key] = anyShape // for a type that holds itself
	attributes, size := map[string]cty.Type{}, 1
	var optional []string
	for _, property := range definition.Properties {
		inner := known.of(s.holding(definition, property), isInput)
		attributes[property.Name], size = inner.Type, size+inner.size
		// The validator names a provider's missing fields better than a failed conversion does.
		if isInput && (!property.Required || s.schema.TerraformModule == nil) {
			optional = append(optional, property.Name)
		}
	}
	if size <= maxShape {
		known[key] = shape{cty.ObjectWithOptionalAttrs(attributes, optional), size}
	}
	return known[key]
}

// Unknown stands in an instance's inputs for a value that is not known.
var Unknown = &model.Value{Kind: model.Source}

// UnknownOrNull stands for an unknown value that may well be null, as in `var.on ? 1 : null`.
var UnknownOrNull = &model.Value{Kind: model.Source}

// asEntered converts a cty value to the model.Value that a person would have entered in the slot.
func asEntered(v cty.Value, s slot) *model.Value {
	v, _ = v.Unmark()
	t := v.Type()
	switch {
	case !v.IsKnown():
		return Unknown
	case t.IsPrimitiveType() && s.isTerraforms():
		return hclfile.Convert(s.of.Kind, hclfile.Primitive(v))
	case v.IsNull() || t.IsPrimitiveType():
		return hclfile.Primitive(v)
	case t.IsMapType() || t.IsObjectType():
		fields, result := v.AsValueMap(), model.NewMap()
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			inner := s.with(s.of.Element)
			if s.of.Kind == model.ObjectType {
				inner = s.property(key)
			}
			result.Entries = append(result.Entries, model.Entry{Key: key, Value: asEntered(fields[key], inner)})
		}
		return result
	case !v.CanIterateElements():
		return Unknown
	case s.of.Kind == model.ObjectType && v.LengthInt() == 0:
		return model.NewNull()
	case s.of.Kind == model.ObjectType && v.LengthInt() == 1:
		return asEntered(v.AsValueSlice()[0], s.with(s.of))
	}
	list := model.NewList()
	for i, item := range v.AsValueSlice() {
		list.Items = append(list.Items, asEntered(item, s.with(s.of.ElementAt(i))))
	}
	return list
}
