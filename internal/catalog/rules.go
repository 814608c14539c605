package catalog

import (
	"fmt"
	"maps"
	"slices"

	"formwork/internal/catalog/pairing"
	"formwork/internal/catalog/rulefile"
	"formwork/internal/english"
	"formwork/internal/model"
)

// readRules reads a team's rule file. Its error names the file.
func readRules(path string) ([]rulefile.Rule, error) {
	text, err := readText(path)
	var rules []rulefile.Rule
	if err == nil {
		rules, err = parseTeamRules(text)
	}
	if err != nil {
		return nil, inFile(path, err)
	}
	for i := range rules {
		rules[i].Position.File = path
	}
	return rules, nil
}

func parseTeamRules(text []byte) ([]rulefile.Rule, error) {
	rules, err := rulefile.Parse(text)
	for i := range rules {
		rules[i].FromTeam = true
	}
	return rules, err
}

// WithRules returns a catalog that also applies those rule files, and stores nothing. They are held to all that Add asks,
// except that a module may be one that only the projects have.
func (c *Catalog) WithRules(paths []string, warn func(string)) (*Catalog, error) {
	if len(paths) == 0 {
		return c, nil
	}
	with := Open(c.dir)
	with.mustExist = c.mustExist
	for _, path := range paths {
		rules, err := readRules(path)
		if err != nil {
			return nil, err
		}
		with.givenRules = append(with.givenRules, rules...)
	}
	for _, rule := range with.givenRules {
		if err := with.CheckRule(rule); err != nil && !isForModule(rule) {
			return nil, err
		}
		warnOfOlderMeaning(rule, warn)
	}
	return with, nil
}

// addRules is stricter than loading: a rule that could never apply is most likely a slip.
func (c *Catalog) addRules(path string, text []byte, options AddOptions) (string, error) {
	rules, err := parseTeamRules(text)
	if err != nil {
		return "", err
	}
	for _, rule := range rules {
		if err := c.CheckRule(rule); err != nil {
			return "", err
		}
	}
	added, err := c.storeTeamFile(rulesFolder, path, text, english.Count(len(rules), "rule"), options)
	if err == nil && options.Warn != nil {
		for _, rule := range rules {
			rule.Position.File = path
			warnOfOlderMeaning(rule, options.Warn)
		}
	}
	return added, err
}

func warnOfOlderMeaning(rule rulefile.Rule, warn func(string)) {
	if rule.IsLaxerThanNow() {
		warn(warningAt(rule, fmt.Sprintf("In version 1 of rule files, %s is required only where %s is set. Write %s: %s to require both.",
			rule.At, rule.At.Parent(), rulefile.VersionKey, rulefile.Version)))
	}
}

func warningAt(rule rulefile.Rule, message string) string {
	return (&model.SyntaxError{Position: rule.Position, Message: "warning: " + message}).Error()
}

// IdleRules has a warning for each of a team's rules whose type or paths are gone. Another version of a package can cause that.
func (c *Catalog) IdleRules() (warnings []string) {
	current, err := c.current()
	if err != nil {
		return nil // every use of the catalog reports that
	}
	for _, rule := range current.rules {
		if !rule.FromTeam {
			continue
		}
		if reason, err := c.whyIdle(rule); err == nil && reason != "" {
			warnings = append(warnings, warningAt(rule, "This rule no longer fits its type. "+reason))
		}
	}
	return warnings
}

// CheckRule fails unless the rule applies to some type, since the catalog passes over one that does not.
func (c *Catalog) CheckRule(rule rulefile.Rule) error {
	reason, err := c.whyIdle(rule)
	if err == nil && reason != "" {
		return &model.SyntaxError{Position: rule.Position, Message: reason}
	}
	return err
}

// whyIdle returns "" for a rule that applies to some type.
func (c *Catalog) whyIdle(rule rulefile.Rule) (string, error) {
	names, err := c.typesNamedBy(rule)
	if err != nil {
		return "", err
	}
	current, err := c.contents()
	if err != nil {
		return "", err
	}
	reason := fmt.Sprintf("No type in the catalog matches %s.", rule.Type)
	for _, name := range names {
		versions, err := allVersions(current, name)
		if err != nil || slices.ContainsFunc(versions, func(schema *model.Schema) bool { return schema.MissingPath(&rule.Rule) == nil }) {
			return "", err
		} else if len(versions) > 0 {
			reason = fmt.Sprintf("%s has no input %s.", rule.Type, versions[0].MissingPath(&rule.Rule))
			continue
		}
		schemas, err := c.Schemas(name)
		if err != nil {
			return "", err
		}
		mapped, err := c.MappedTo(name)
		if err != nil || slices.ContainsFunc(mapped, func(schema *model.Schema) bool { return pairing.ToMapped(schema).Carry(rule.Rule) != nil }) {
			return "", err
		}
		if reason = schemas.Unknown(name); len(mapped) > 0 {
			reason = fmt.Sprintf("Formwork knows %s only as %s, which lacks a field of this rule.", name, mapped[0].Type)
		}
	}
	return reason, nil
}

func (c *Catalog) typesNamedBy(rule rulefile.Rule) ([]string, error) {
	if rule.Types == nil {
		return []string{rule.Type}, nil
	}
	listings, err := c.Packages()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			names = append(names, entry.Type, entry.Alias)
		}
	}
	known, err := c.crossReferences()
	if err != nil {
		return nil, err
	}
	names = append(names, slices.Sorted(maps.Keys(known.Mapped))...)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || !rule.Types.MatchString(name) }), nil
}
