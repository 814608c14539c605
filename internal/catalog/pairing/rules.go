package pairing

import (
	"slices"

	"formwork/internal/model"
)

// place is one field, or an item of one, on both sides.
type place struct {
	// path is Pulumi's.
	path         model.Path
	ours, theirs *model.Type
}

func (p place) onlyTheirsIsList() bool {
	return p.theirs.Kind == model.ListType && !p.ours.IsUntyped() &&
		!slices.ContainsFunc(p.ours.Alternatives(), func(t *model.Type) bool { return t.Kind == model.ListType })
}

func (p place) onlyOursIsList() bool {
	return p.ours.Kind == model.ListType && p.theirs.Kind == model.ObjectType
}

// carryRules returns the Terraform resource's rules that can be said in Pulumi's names and shapes.
func (m *matcher) carryRules() []model.Rule {
	var carried []model.Rule
	for _, rule := range m.terraform.Rules {
		if rule, ok := m.carry(rule); ok && m.paired.MissingPath(&rule) == nil {
			carried = append(carried, rule)
		}
	}
	return carried
}

func (m *matcher) carry(rule model.Rule) (model.Rule, bool) {
	at, found := m.locate(rule.At, model.EveryIndex)
	if !found {
		return rule, false
	}
	carried := rule
	carried.At = at.path
	switch {
	case rule.Group() != nil:
		if at.onlyOursIsList() {
			carried.At = at.path.Index(model.EveryIndex)
		}
		found = m.carryGroup(&rule, &carried)
	case at.onlyTheirsIsList() || at.onlyOursIsList():
		// A list's length would become that of its one text.
		found = rule.Length == nil && rule.Example == nil
	case rule.Unique || rule.Sum != nil:
		found = len(at.path) == len(rule.At)
	}
	other := func(path model.Path) model.Path {
		if len(path) == 0 {
			return nil
		}
		there, exists := m.locate(rule.Other(rule.At, path), 0)
		if found = found && exists; !found {
			return nil
		}
		if path[0].Key == model.InputsRoot {
			return path[:1].Join(there.path)
		}
		return there.path[len(carried.Other(carried.At, path))-len(path):]
	}
	carried.Names, carried.AtMost = other(rule.Names), other(rule.AtMost)
	if rule.When != nil {
		carried.When = new(*rule.When)
		carried.When.Field = other(rule.When.Field)
	}
	return carried, found
}

// carryGroup renames a group's members. One that Pulumi seems to lack may be there under another
// name, so only the upper limit then still holds.
func (m *matcher) carryGroup(rule, carried *model.Rule) bool {
	var members []string
	for _, name := range rule.Group() {
		if member, exists := m.locate(rule.At.Key(name), model.EveryIndex); exists {
			members = append(members, member.path.Last().Key)
		}
	}
	whole := len(members) == len(rule.Group())
	carried.ExactlyOneOf, carried.AtMostOneOf, carried.AtLeastOneOf = nil, nil, nil
	if !slices.Equal(members, rule.Group()) {
		carried.Message = ""
	}
	switch {
	case whole && len(rule.ExactlyOneOf) > 0:
		carried.ExactlyOneOf = members
	case whole && len(rule.AtLeastOneOf) > 0:
		carried.AtLeastOneOf = members
	case len(rule.AtLeastOneOf) == 0 && len(members) > 1:
		carried.AtMostOneOf = members
	}
	return carried.Group() != nil
}

// locate follows a path among Terraform's inputs. Where only Pulumi has a list, it goes through that position.
func (m *matcher) locate(path model.Path, position int) (place, bool) {
	at := place{ours: m.paired.TypeAt(nil), theirs: m.terraform.TypeAt(nil)}
	for _, step := range path {
		if at.onlyOursIsList() {
			at.path, at.ours = at.path.Index(position), at.ours.Element
		}
		switch {
		case at.onlyTheirsIsList() && step.IsIndex && step.Index <= 0:
			at.theirs = at.theirs.Element
		case at.ours.Kind == model.ObjectType && at.theirs.Kind == model.ObjectType:
			ours, theirs := m.propertyAt(at.ours.Token, step.Key), definitionOf(m.terraform, at.theirs.Token).Property(step.Key)
			if ours == nil || theirs == nil {
				return at, false
			}
			at = place{at.path.Key(ours.Name), ours.Type, theirs.Type}
		case at.ours.Element != nil && at.theirs.Element != nil:
			at = place{at.path.Join(model.Path{step}), at.ours.Element, at.theirs.Element}
		default:
			return at, false
		}
	}
	return at, true
}

func (m *matcher) propertyAt(token, terraformName string) *model.Property {
	return m.paired.Terraform.Property(definitionOf(m.paired, token), terraformName)
}

func definitionOf(schema *model.Schema, token string) *model.Definition {
	if token == schema.Token {
		return &schema.Definition
	}
	return schema.Definitions[token]
}
