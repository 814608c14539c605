package secrets

import (
	"slices"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

// level says how much of what stands in a place is secret.
type level uint8

const (
	plain level = iota
	// named is a place whose name suggests a secret. The fields of an object there go by their own names.
	named
	whole
)

// destination is what is known of where a value ends up.
type destination struct {
	traits
	// types are those that the value may have, with unions and lists opened, so that a wrong shape still finds its fields.
	types []*model.Type
	// via leads from the value to the part of it that ends up here.
	via model.Path
}

type traits struct {
	level level
	name  string
	// schema defines the types.
	schema *model.Schema
	// isDoubtful leaves a secret out with no warning, as it may be none or has another message.
	isDoubtful bool
	// isDeclared is set within a secret variable, where even a truth value is a secret.
	isDeclared bool
	// isExact is set for the very value of a place that is named like a secret, and not for a part of that value.
	isExact bool
}

// inputsType stands for a schema's own definition.
var inputsType = &model.Type{Kind: model.ObjectType}

func inputsOf(typeName string, schema *model.Schema) destination {
	p := destination{traits: traits{name: typeName, schema: schema}}
	if schema != nil {
		p.types = []*model.Type{inputsType}
	}
	return p
}

func secretPlace(name string) destination {
	return destination{traits: traits{level: whole, name: name}}
}

func opened(types []*model.Type, t *model.Type) []*model.Type {
	switch {
	case t.Kind == model.UnionType || len(t.Positions) > 0:
		for _, member := range slices.Concat(t.Members, t.Positions) {
			types = opened(types, member)
		}
	case t.Kind == model.ListType:
		return opened(types, t.Element)
	case !slices.Contains(types, t):
		return append(types, t)
	}
	return types
}

func (p destination) definition(t *model.Type) *model.Definition {
	if t == inputsType {
		return &p.schema.Definition
	}
	return p.schema.Definitions[t.Token]
}

func (p destination) property(definition *model.Definition, key string) *model.Property {
	if property := definition.Property(key); property != nil {
		return property
	}
	if mapping := p.schema.Terraform; mapping != nil && p.schema.TerraformKind == "" && p.schema.TerraformModule == nil {
		return mapping.Property(definition, key)
	}
	return nil
}

// field returns the place of an object's field or a map's row.
func (s *search) field(p destination, holder *node, key string) destination {
	inner := destination{traits: p.traits}
	if inner.name = key; p.level == named {
		inner.level = plain
	}
	var objects []*model.Definition
	isKnown := false
	for _, t := range p.types {
		if t.Kind == model.MapType && holder.isBlock {
			t = t.Innermost() // the block's label is the row's key
		}
		switch t.Kind {
		case model.MapType:
			inner.types = opened(inner.types, t.Element)
		case model.ObjectType:
			objects = append(objects, p.definition(t))
		}
	}
	for _, definition := range objects {
		switch property := p.property(definition, key); {
		case property == nil:
		case property.Constant != nil:
			return destination{}
		default:
			inner, isKnown = inner.filling(property), true
		}
	}
	if !isKnown && inner.types == nil && inner.level == plain {
		inner = s.misspelt(inner, objects)
	}
	if !isKnown || p.hasUnmarkedSecrets(inner.types) {
		if byName := levelByName(p.name, key); byName > inner.level {
			inner.level, inner.isDoubtful = byName, p.isDoubtful
		}
	}
	inner.isExact = inner.level != plain && levelByName(p.name, key) != plain
	return inner
}

// hasUnmarkedSecrets reports whether a field of the schema, with these types, may be a secret though it is not marked.
// Providers mark few of their own settings, and many modules leave the mark out.
func (p destination) hasUnmarkedSecrets(types []*model.Type) bool {
	if p.schema.TerraformModule == nil {
		return model.IsProviderType(p.schema.Type)
	}
	return slices.ContainsFunc(types, func(t *model.Type) bool { return t.Kind != model.NumberType && t.Kind != model.BooleanType })
}

func (p destination) filling(property *model.Property) destination {
	if p.types = opened(p.types, property.Type); property.Secret {
		p.level = whole
	}
	return p
}

// misspelt takes an unknown field for the one that it resembles, if that can hold a secret.
func (s *search) misspelt(p destination, objects []*model.Definition) destination {
	for _, definition := range objects {
		var choices []string
		for _, property := range s.secretProperties(p, definition) {
			choices = append(choices, property.Name)
		}
		if closest := suggest.Closest(p.name, choices); closest != "" {
			p = p.filling(definition.Property(closest))
			p.isDoubtful = true
		}
	}
	return p
}

// secretProperties lists the fields that are secret or have a secret inside.
func (s *search) secretProperties(p destination, definition *model.Definition) []*model.Property {
	properties, isKnown := s.secretsOf[definition]
	if !isKnown {
		seen := map[*model.Definition]bool{}
		for _, property := range definition.Properties {
			if p.reachesSecret(property, seen) {
				properties = append(properties, property)
				clear(seen) // only a search that failed has seen all of them
			}
		}
		s.secretsOf[definition] = properties
	}
	return properties
}

func (p destination) reachesSecret(property *model.Property, seen map[*model.Definition]bool) bool {
	return property.Secret || slices.ContainsFunc(p.objectsIn(property.Type), func(definition *model.Definition) bool {
		isNew := !seen[definition]
		seen[definition] = true
		return isNew && slices.ContainsFunc(definition.Properties, func(inner *model.Property) bool { return p.reachesSecret(inner, seen) })
	})
}

func (p destination) objectsIn(t *model.Type) (objects []*model.Definition) {
	for _, member := range opened(nil, t) {
		switch member.Kind {
		case model.MapType:
			objects = append(objects, p.objectsIn(member.Element)...)
		case model.ObjectType:
			objects = append(objects, p.definition(member))
		}
	}
	return objects
}

// hasSecretInside reports whether the place's types have a secret field at any depth.
func (s *search) hasSecretInside(p destination) bool {
	return slices.ContainsFunc(p.types, func(t *model.Type) bool {
		return t.Element != nil && s.anySecret(p, p.objectsIn(t)) || t.Kind == model.ObjectType && s.anySecret(p, []*model.Definition{p.definition(t)})
	})
}

func (s *search) anySecret(p destination, objects []*model.Definition) bool {
	return slices.ContainsFunc(objects, func(definition *model.Definition) bool { return len(s.secretProperties(p, definition)) > 0 })
}

// isChoice reports whether the text is one of those that the place lists.
func (p destination) isChoice(n *node) bool {
	return slices.ContainsFunc(p.types, func(t *model.Type) bool {
		return t.Kind == model.EnumType && p.definition(t).Member(&model.Value{Kind: n.scalar, Text: n.text}) != nil
	})
}

func (p destination) takesText() bool {
	return slices.ContainsFunc(p.types, func(t *model.Type) bool { return t.Kind != model.ObjectType && t.Kind != model.MapType })
}
