package catalog

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"formwork/internal/catalog/pairing"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/rulefile"
	"formwork/internal/mapping"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// otherName is a Pulumi type that stands for a Terraform type.
type otherName struct {
	opened *openPackage
	token  string
	// bridge is nil where a mapping that was written by hand is all that joins the two.
	bridge *pulumi.Bridge
}

// otherNames lists a Terraform type's partner and the tokens that this had before. The built-in package
// counts also where an added one has taken its place, so that adding never ends a rule.
func (s *snapshot) otherNames(provider *openPackage, typeName string) ([]otherName, error) {
	var names []otherName
	for _, p := range s.pairsOf(provider) {
		if p.provider != provider {
			continue
		}
		partner, err := p.names.Partner(typeName)
		if err != nil {
			return nil, err
		}
		names = append(names, otherName{p.bridged, partner, p.bridge})
		names = append(names, formerNames(p.bridged, p.bridge, typeName)...)
	}
	if open := s.derived[pins.LikelyPulumiPackage(provider.Name)]; open != nil {
		derived, err := open()
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(names, func(name otherName) bool { return name.opened == derived }) {
			names = append(names, otherName{derived, derived.bridge.Tokens[typeName], &derived.bridge})
			names = append(names, formerNames(derived, &derived.bridge, typeName)...)
		}
	}
	for _, token := range slices.Sorted(maps.Keys(s.terraform)) {
		if s.terraform[token].Type != typeName || slices.ContainsFunc(names, func(name otherName) bool { return name.token == token }) {
			continue
		}
		if opened, err := s.holder(packageOf(token), token); err != nil {
			return nil, err
		} else if opened != nil {
			names = append(names, otherName{opened: opened, token: token})
		}
	}
	return slices.DeleteFunc(names, func(name otherName) bool { return name.opened.tokens[name.token] == "" }), nil
}

func formerNames(opened *openPackage, bridge *pulumi.Bridge, typeName string) (names []otherName) {
	for token, current := range bridge.Former {
		if current == typeName {
			names = append(names, otherName{opened, token, bridge})
		}
	}
	slices.SortFunc(names, func(a, b otherName) int { return cmp.Compare(a.token, b.token) })
	return names
}

// addPulumiRules gives a Terraform type the rules that were written for its Pulumi names. When the schema is loaded
// for one of those, wantedFor is that token, which has its own rules already.
// Built-in rules are added only where the provider was not probed for its own.
func (s *snapshot) addPulumiRules(provider *openPackage, terraform *model.Schema, wantedFor string) error {
	if terraform.TerraformKind == "" || terraform.Terraform == nil {
		return nil
	}
	counts := func(rule *model.Rule) bool {
		return rule.FromTeam || !terraform.Terraform.Provider.Probed && wantedFor == ""
	}
	if !slices.ContainsFunc(s.rules, func(rule rulefile.Rule) bool { return counts(&rule.Rule) }) {
		return nil
	}
	names, err := s.otherNames(provider, terraform.Type)
	if err != nil {
		return err
	}
	for _, name := range names {
		rules := slices.DeleteFunc(s.rulesNaming(name.opened, name.token), func(rule model.Rule) bool { return !counts(&rule) })
		if len(rules) == 0 || name.token == wantedFor {
			continue
		}
		schema, err := s.load(name.opened, name.token)
		if err != nil {
			return err
		} else if name.bridge != nil {
			schema = pairing.Twin(name.bridge, schema, terraform)
		}
		rules = slices.DeleteFunc(rules, func(rule model.Rule) bool { return schema.MissingPath(&rule) != nil })
		pairing.ToTerraform(mapping.Pair{Terraform: terraform, Pulumi: schema}).AddRules(rules)
	}
	return nil
}

// dropCarriedRules removes from a type's Pulumi twin the rules that the Terraform type has too.
// Otherwise a project would get each of their problems twice.
func dropCarriedRules(terraform *model.Schema) {
	crossing := pairing.ToTerraform(mapping.Pair{Terraform: terraform, Pulumi: terraform.Pulumi})
	terraform.Pulumi.Rules = slices.DeleteFunc(terraform.Pulumi.Rules, func(rule model.Rule) bool {
		return slices.ContainsFunc(crossing.Carry(rule), func(carried model.Rule) bool {
			return slices.ContainsFunc(terraform.Rules, func(own model.Rule) bool { return reflect.DeepEqual(own, carried) })
		})
	})
}

// addMappedRules gives a Pulumi type that is in no pair the team's rules for the Terraform type that it is written as.
func (s *snapshot) addMappedRules(schema *model.Schema) {
	if written := s.terraform[schema.Token]; written == nil || schema.Terraform.IsPaired {
		return
	}
	var rules []model.Rule
	for _, rule := range s.rules {
		if rule.FromTeam && rule.Matches(schema.Terraform.Type) {
			rules = append(rules, rule.Rule)
		}
	}
	pairing.ToMapped(schema).AddRules(rules)
}

// rulesNaming lists the rules of all rule files for a package's type, under any spelling.
func (s *snapshot) rulesNaming(opened *openPackage, token string) (rules []model.Rule) {
	typeName := model.TypeInKey(token)
	if i := slices.IndexFunc(opened.Entries, func(entry Entry) bool { return entry.Token == token }); i >= 0 {
		typeName = opened.Entries[i].Type
	}
	for _, rule := range s.rules {
		if opened.tokens[rule.Type] == token || rule.Matches(typeName) {
			rules = append(rules, rule.Rule)
		}
	}
	return rules
}
