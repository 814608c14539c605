package terraform

import (
	"slices"

	"formwork/internal/mapping"
	"formwork/internal/model"
)

// shape is a schema with the way that Terraform writes it.
type shape struct {
	*model.Schema
	mapping *model.TerraformMapping
	// isDoubtful means that the schema may be of another version. A value is then read only if it would be written back unchanged.
	isDoubtful bool
}

// shapeOf also serves values that no schema describes.
func shapeOf(schema *model.Schema) shape {
	if schema == nil {
		return shape{Schema: &model.Schema{}, mapping: &model.TerraformMapping{}}
	}
	return shape{Schema: schema, mapping: schema.Terraform}
}

// destination is the field that a value is read for: its type, and the schema that defines that.
type destination struct {
	shape
	slot *model.Type
}

var (
	textType = &model.Type{Kind: model.StringType}
	anywhere = destination{shapeOf(nil), model.Any}
	forText  = destination{shapeOf(nil), textType}
)

func (d destination) with(slot *model.Type) destination { return destination{d.shape, slot} }

// alternative returns the slot's first alternative of one of the kinds, or else Any.
func (d destination) alternative(kinds ...model.TypeKind) *model.Type {
	for _, t := range d.slot.Alternatives() {
		if slices.Contains(kinds, t.Kind) {
			return t
		}
	}
	return model.Any
}

// field is a member, with the property that it sets if the schema has one.
type field struct {
	member
	property *model.Property
	mapped   model.TerraformField
}

// flatten matches members with properties. It goes into the objects that only Terraform has, such
// as `body.properties`, and fails when one of those holds anything else.
func (s shape) flatten(definition *model.Definition, members []member, prefix model.Path) (fields []field, fits bool) {
	byPlace, written := map[string]*model.Property{}, map[string]bool{}
	for _, m := range members {
		written[m.name] = true
	}
	for _, property := range definition.Properties {
		// A module can have thousands of inputs, of which each call sets a few.
		if !s.isRenamed(definition, property) && !written[property.Name] {
			continue
		}
		if mapped, exists := s.mapping.Field(definition.Token, property.Name); exists {
			byPlace[mapped.At.String()] = property
		}
	}
	for _, m := range members {
		at := prefix.Key(m.name)
		found := field{member: m}
		if found.property = byPlace[at.String()]; found.property != nil {
			found.mapped, _ = s.mapping.Field(definition.Token, found.property.Name)
		}
		if found.property != nil || len(prefix) == 0 && !s.holdsObject(definition, at) {
			fields = append(fields, found)
			continue
		}
		entries, isPlain := entriesOf(m.value)
		inner, fits := s.flatten(definition, entries, at)
		if !isPlain || !fits || !s.holdsObject(definition, at) {
			return nil, false
		}
		fields = append(fields, inner...)
	}
	return fields, true
}

// holdsObject reports whether Terraform has an object there that the schema lacks.
func (s shape) holdsObject(definition *model.Definition, at model.Path) bool {
	for _, mapped := range s.mapping.Fields[definition.Token] {
		if len(mapped.At) > len(at) && mapped.At.HasPrefix(at) {
			return true
		}
	}
	return definition == &s.Definition && slices.ContainsFunc(s.mapping.Objects, func(object model.Path) bool { return object.HasPrefix(at) })
}

// fieldFinder is a function that returns the mapping of a property, and whether Terraform has it.
type fieldFinder func(name string) (model.TerraformField, bool)

func (s shape) inputField(name string) (model.TerraformField, bool) {
	return s.mapping.Field(s.Token, name)
}

func (s shape) outputField(name string) (model.TerraformField, bool) {
	field, exists := s.mapping.Output(s.Token, name)
	return field, exists && name != model.URNOutput.Name || s.TerraformKind != "" || s.TerraformModule != nil
}

// follow converts a path in Terraform's names to one in the schema's, or returns nil.
// A reference cannot end at a list of one, since the schema has only its item.
func (s shape) follow(properties []*model.Property, find fieldFinder, steps []step, isReference bool) model.Path {
	for _, property := range properties {
		mapped, exists := find(property.Name)
		if !exists || len(steps) < len(mapped.At) || !slices.Equal(plainSteps(steps[:len(mapped.At)]), mapped.At) {
			continue
		}
		path, rest := model.Path{}.Key(property.Name), steps[len(mapped.At):]
		if mapping.HoldsOne(mapped, property.Type) && (isReference || len(rest) > 0) {
			if len(rest) == 0 || !rest[0].IsIndex || rest[0].Index != 0 {
				return nil
			}
			rest = rest[1:]
		}
		return s.followInside(path, property.Type, rest, isReference)
	}
	return nil
}

func (s shape) followInside(path model.Path, t *model.Type, steps []step, isReference bool) model.Path {
	switch {
	case len(steps) == 0:
		return path
	case steps[0].only:
		return nil
	case t.Kind == model.ObjectType:
		find := func(name string) (model.TerraformField, bool) { return s.mapping.Field(t.Token, name) }
		if inner := s.follow(s.Definitions[t.Token].Properties, find, steps, isReference); inner != nil {
			return path.Join(inner)
		}
		return nil
	case t.Element != nil:
		t = t.Element
	}
	return s.followInside(path.Join(model.Path{steps[0].Step}), t, steps[1:], isReference)
}

// isRenamed reports whether Terraform may have another place for a property than its name.
func (s shape) isRenamed(definition *model.Definition, property *model.Property) bool {
	_, isListed := s.mapping.Fields[definition.Token][property.Name]
	return isListed
}
