package unroll

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/mapping"
	"formwork/internal/model"
)

// slot is a place of a schema, with the way that Terraform holds it.
type slot struct {
	schema *model.Schema
	of     *model.Type
	field  model.TerraformField
	// name is that of the field, or of the field that holds the list.
	name     string
	isSecret bool
	// isOptional marks a field that may stay unset.
	isOptional bool
}

var (
	noSchema = &model.Schema{}
	anywhere = slot{schema: noSchema, of: model.Any}
)

func outputSlot(schema *model.Schema, output *model.Property) slot {
	s := slot{schema: schema, of: output.Type, name: output.Name, isSecret: output.Secret}
	if schema.Terraform != nil {
		s.field, _ = schema.Terraform.Output(schema.Token, output.Name)
	}
	return s
}

func (s slot) with(t *model.Type) slot {
	return slot{schema: s.schema, of: cmp.Or(t, model.Any), name: s.name, isSecret: s.isSecret}
}

// property returns the slot of an object's field, which is any value's if the object has no such field.
func (s slot) property(name string) (_ slot, exists bool) {
	definition := s.schema.Defined(s.of.Token)
	if s.of.Token == s.schema.Token {
		definition = &s.schema.Definition
	}
	if definition == nil || definition.Property(name) == nil {
		return slot{schema: s.schema, of: model.Any, name: name}, false
	}
	property := definition.Property(name)
	inner := slot{schema: s.schema, of: property.Type, name: name, isSecret: s.isSecret || property.Secret, isOptional: !property.Required}
	if s.schema.Terraform != nil {
		inner.field = s.schema.Terraform.Fields[definition.Token][name]
	}
	return inner, true
}

// hasTerraformsNames is false for a Pulumi type, whose objects' fields are not called what expressions call them.
func (s slot) hasTerraformsNames() bool { return s.schema.TerraformKind != "" }

// holdsOne reports whether Terraform has a list or a set where the schema has only its one item.
func (s slot) holdsOne() bool {
	return s.of != nil && s.of.Kind == model.ObjectType && mapping.HoldsOne(s.field, s.of)
}

func (s slot) isSet() bool { return s.of.Set || mapping.IsSet(s.field) }

func (s slot) ctyType() cty.Type { return typeOf(s.of, s.isSet()) }

// typeOf returns Terraform's type, in which an object is any value.
func typeOf(t *model.Type, isSet bool) cty.Type {
	switch t.Kind {
	case model.StringType:
		return cty.String
	case model.IntegerType, model.NumberType:
		return cty.Number
	case model.BooleanType:
		return cty.Bool
	case model.MapType:
		return cty.Map(typeOf(t.Element, false))
	case model.ListType:
		if isSet {
			return cty.Set(typeOf(t.Element, false))
		}
		return cty.List(typeOf(cmp.Or(t.Element, model.Any), false))
	}
	return cty.DynamicPseudoType
}
