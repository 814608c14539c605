package catalog

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"formwork/internal/catalog/rulefile"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

// withTeamRules gives a project's own module the team's rules for a module of its name or its folder's, where their paths exist.
// Its path would tell it from a namesake, but differs from one checkout to the next.
func (c *Catalog) withTeamRules(module model.Module, schema *model.Schema) (*model.Schema, error) {
	current, err := c.contents()
	if err != nil {
		return schema, err
	}
	known, err := current.crossReferences()
	if err != nil {
		return schema, err
	}
	names := []string{model.ModulePrefix + module.Name, known.moduleFrom(module.Source)}
	if modulesource.IsLocal(module.Source) {
		names = append(names, model.ModulePrefix+lastFolder(module.Source))
		// The catalog may have the same folder under another name.
		for _, token := range slices.Sorted(maps.Keys(known.local)) {
			if lastFolder(known.local[token]) == lastFolder(module.Source) {
				names = append(names, model.TypeInKey(token))
			}
		}
	}
	rules, err := current.teamRules(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
	ruled := *schema
	ruled.Rules = slices.Clip(schema.Rules)
	for _, rule := range rules {
		if schema.MissingPath(&rule.Rule) != nil {
			continue
		}
		c.appliedToOwn.Store(rule.Position, true)
		if !slices.ContainsFunc(ruled.Rules, func(own model.Rule) bool { return reflect.DeepEqual(own, rule.Rule) }) {
			ruled.Rules = append(ruled.Rules, rule.Rule)
		}
	}
	if len(ruled.Rules) == len(schema.Rules) {
		return schema, err
	}
	return &ruled, err
}

func lastFolder(source string) string { return path.Base(strings.ReplaceAll(source, `\`, "/")) }

func (s *snapshot) teamRules(typeNames []string) (rules []rulefile.Rule, _ error) {
	for _, rule := range s.rules {
		if rule.FromTeam && slices.ContainsFunc(typeNames, rule.Matches) {
			rules = append(rules, rule)
		}
	}
	return rules, nil
}

// teamRules finds only those of the catalog's own modules, as rules are published with their types.
func (p *published) teamRules(typeNames []string) (rules []rulefile.Rule, _ error) {
	for _, typeName := range typeNames {
		versions, err := allVersions(p, typeName)
		if err != nil {
			return nil, err
		}
		for _, schema := range versions {
			for _, rule := range schema.Rules {
				if rule.FromTeam {
					rules = append(rules, rulefile.Rule{Rule: rule})
				}
			}
		}
	}
	return rules, nil
}

func isForModule(rule rulefile.Rule) bool { return strings.HasPrefix(rule.Type, model.ModulePrefix) }

// UnusedRules has a warning for each rule given to WithRules that fits no module of the catalog, nor of any project since.
func (c *Catalog) UnusedRules() (warnings []string) {
	for _, rule := range c.givenRules {
		if _, isApplied := c.appliedToOwn.Load(rule.Position); !isApplied && isForModule(rule) && c.CheckRule(rule) != nil {
			warnings = append(warnings, warningAt(rule, "This rule was not used: no "+rule.Type+" that has its inputs is called here or is in the catalog."))
		}
	}
	return warnings
}
