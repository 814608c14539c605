package pairing

import (
	"maps"
	"reflect"
	"slices"

	"formwork/internal/mapping"
	"formwork/internal/model"
)

// Crossing says a type's rules in the names and shapes that the other tool has for it.
type Crossing struct {
	to *model.Schema
	// follow goes through the position where only the other side has a list.
	follow func(path model.Path, position int) (landing, bool)
	// unless tells the type from others that Terraform knows by the same name.
	unless []model.Condition
}

// landing is where a path leads on the other side.
type landing struct {
	path model.Path
	// converts is set where one side has text for a number or a truth value.
	converts bool
	// gainsList and losesList are set where only one side has a list, and listsValue where the list that is gained holds no object.
	gainsList, losesList, listsValue bool
}

// ToPulumi is the crossing from a pair's Terraform type.
func ToPulumi(pair mapping.Pair) Crossing {
	return Crossing{to: pair.Pulumi, follow: func(path model.Path, position int) (landing, bool) {
		at, found := pair.Input(path, position)
		return landing{path: at.Path, converts: at.Converts(), gainsList: at.OnlyPulumiHasList(), losesList: at.OnlyTerraformHasList()}, found
	}}
}

// ToTerraform is the crossing from a pair's Pulumi type.
func ToTerraform(pair mapping.Pair) Crossing {
	c := Crossing{to: pair.Terraform, follow: func(path model.Path, position int) (landing, bool) {
		at, found := pair.TerraformInput(path, position)
		if !found {
			return landing{}, false
		}
		gainsList := at.OnlyTerraformHasList()
		return landing{at.Path, at.Converts(), gainsList, at.OnlyPulumiHasList(), gainsList && at.Pulumi.Kind != model.ObjectType}, true
	}}
	constants := pair.Pulumi.Terraform.Constants
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		c.unless = append(c.unless, model.Condition{Field: model.Path{{Key: model.InputsRoot}, {Key: name}}, IsNot: []*model.Value{model.NewString(constants[name])}})
	}
	return c
}

// ToMapped is the crossing from the Terraform type that a Pulumi type is written as, where the catalog lacks that one.
func ToMapped(schema *model.Schema) Crossing {
	return Crossing{to: schema, follow: func(path model.Path, _ int) (landing, bool) {
		there, found := mapping.MappedInput(schema, path)
		return landing{path: there}, found
	}}
}

// AddRules gives the other side those of the rules that can be said there, and that it does not have yet.
func (c Crossing) AddRules(rules []model.Rule) {
	c.to.Rules = slices.Clip(c.to.Rules)
	for _, rule := range rules {
		for _, carried := range c.Carry(rule) {
			// A team's rule whose type has a * can match both names.
			if !carried.FromTeam || !slices.ContainsFunc(c.to.Rules, func(own model.Rule) bool { return reflect.DeepEqual(own, carried) }) {
				c.to.Rules = append(c.to.Rules, carried)
			}
		}
	}
}

// Carry returns what a rule becomes: none, one, or several where the shapes differ.
func (c Crossing) Carry(rule model.Rule) []model.Rule {
	at, found := c.follow(rule.At, model.EveryIndex)
	// A provider's rule for text says nothing of the number that stands for it.
	if !found || at.converts && !rule.FromTeam {
		return nil
	}
	if rule.WithParents && !rule.IsConditional() && countLists(at.path) != countLists(rule.At) {
		return c.carryWithParents(rule)
	}
	var carried []model.Rule
	for _, moved := range c.move(rule, at) {
		if c.moveOtherPaths(&rule, &moved) && c.to.MissingPath(&moved) == nil {
			carried = append(carried, moved)
		}
	}
	return carried
}

func countLists(path model.Path) (count int) {
	for _, step := range path {
		if step.IsIndex {
			count++
		}
	}
	return count
}

// carryWithParents turns "this field and the objects around it are required" into one rule for each.
// A rule demands parents only after its last [*], and the other side may have a list where this one has none.
func (c Crossing) carryWithParents(rule model.Rule) (carried []model.Rule) {
	for _, parent := range rule.Parents() {
		carried = append(carried, c.Carry(presenceOf(rule, parent))...)
	}
	rule.WithParents = false
	return append(carried, c.Carry(rule)...)
}

// presenceOf keeps only what a rule says about being set, and says it of another place.
func presenceOf(rule model.Rule, at model.Path) model.Rule {
	return model.Rule{At: at, When: rule.When, Unless: rule.Unless, Severity: rule.Severity, Message: rule.Message, FromTeam: rule.FromTeam, Required: rule.Required}
}

// move puts a rule at its landing.
func (c Crossing) move(rule model.Rule, at landing) []model.Rule {
	moved, fits := rule, true
	moved.At = at.path
	switch {
	case rule.Group() != nil:
		fits = c.moveGroup(&rule, &moved)
	case at.listsValue:
		// The list is what is set or not, and its item is what has the value.
		list := presenceOf(rule, at.path)
		list.WithParents, list.Forbidden = rule.WithParents, rule.Forbidden
		moved.At, moved.Required, moved.WithParents, moved.Forbidden = at.path.Index(model.EveryIndex), false, false, false
		if rule.Sum != nil || rule.Unique {
			return nil
		} else if list.Required || list.Forbidden {
			return []model.Rule{list, moved}
		}
	case at.gainsList || at.losesList:
		// One side has a list and the other a single text, so a limit on items would become a limit on characters.
		fits = rule.Length == nil && rule.Example == nil
		if !fits && rule.FromTeam && rule.Required {
			moved.Length, moved.Example, fits = nil, nil, true
		}
	case rule.Unique || rule.Sum != nil:
		fits = countLists(at.path) == countLists(rule.At)
	}
	if !fits {
		return nil
	}
	return []model.Rule{moved}
}

// moveOtherPaths respells the paths to other fields, and reports whether the other side has them all.
func (c Crossing) moveOtherPaths(rule, moved *model.Rule) bool {
	found := true
	other := func(path model.Path, readsValue bool) model.Path {
		if len(path) == 0 {
			return nil
		}
		there, exists := c.follow(rule.Other(rule.At, path), 0)
		if found = found && exists; !found {
			return nil
		}
		if there.listsValue && readsValue {
			there.path = there.path.Index(0)
		}
		holder := moved.Other(moved.At, model.Path{{}}).Parent()
		if path[0].Key != model.InputsRoot && len(there.path) > len(holder) && holder.Matches(there.path[:len(holder)]) {
			return there.path[len(holder):]
		}
		return model.Path{{Key: model.InputsRoot}}.Join(there.path)
	}
	moved.Names, moved.AtMost = other(rule.Names, true), other(rule.AtMost, true)
	if rule.When != nil {
		moved.When = new(*rule.When)
		moved.When.Field = other(rule.When.Field, rule.When.Set == nil)
	}
	moved.Unless = slices.Concat(rule.Unless, c.unless)
	for i, exception := range rule.Unless {
		moved.Unless[i].Field = other(exception.Field, exception.Set == nil)
	}
	return found
}

// moveGroup renames a group's members. One that the other side seems to lack may be there under another
// name, so only the upper limit then still holds.
func (c Crossing) moveGroup(rule, moved *model.Rule) bool {
	var members []string
	for _, name := range rule.Group() {
		member, exists := c.follow(rule.At.Key(name), model.EveryIndex)
		if exists && (members == nil || slices.Equal(member.path.Parent(), moved.At)) {
			moved.At, members = member.path.Parent(), append(members, member.path.Last().Key)
		}
	}
	if len(moved.At) == 0 {
		moved.At = nil
	}
	whole := len(members) == len(rule.Group())
	moved.ExactlyOneOf, moved.AtMostOneOf, moved.AtLeastOneOf = nil, nil, nil
	// A provider's words name its own fields.
	if !slices.Equal(members, rule.Group()) && !rule.FromTeam {
		moved.Message = ""
	}
	switch {
	case whole && len(rule.ExactlyOneOf) > 0:
		moved.ExactlyOneOf = members
	case whole && len(rule.AtLeastOneOf) > 0:
		moved.AtLeastOneOf = members
	case len(rule.AtLeastOneOf) == 0 && len(members) > 1:
		moved.AtMostOneOf = members
	}
	return moved.Group() != nil
}
