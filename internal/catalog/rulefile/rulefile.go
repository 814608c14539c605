// Package rulefile reads rule files, which docs/rules.md describes.
package rulefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/english"
	"formwork/internal/format"
	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// The key that marks a rule file, and the versions of the format that this release reads.
// In the first, a required field is missing only where the object around it is set.
const (
	VersionKey   = "formworkRules"
	Version      = "2"
	firstVersion = "1"
)

// Rule is a rule with the type that it is for, as the file writes that.
type Rule struct {
	model.Rule
	Type     string
	Position model.Position
	// Types is set when Type has a *, which stands for any text.
	Types *regexp.Regexp
}

// Matches reports whether the rule's type is that one, as it is spelled.
func (r *Rule) Matches(typeName string) bool {
	return r.Type == typeName || r.Types != nil && r.Types.MatchString(typeName)
}

// IsLaxerThanNow reports whether a rule of the first version would ask for more in this one.
func (r *Rule) IsLaxerThanNow() bool { return demandsParents(&r.Rule) && !r.WithParents }

func demandsParents(rule *model.Rule) bool {
	return rule.Required && rule.When == nil && len(rule.Parents()) > 0
}

var (
	checkKeys = []string{
		"required", "forbidden", "secret", "allowed", "range", "length", "pattern", "refuse", "format", "suggest",
		"exactlyOneOf", "atMostOneOf", "atLeastOneOf", "sum", "unique", "names", "atMost", "ask",
	}
	ruleKeys = slices.Concat(checkKeys, []string{"at", "when", "unless", "except", "plainOnly", "severity", "message", "ignoreCase", "label", "example", "asOf"})
)

// Parse reads a rule file's text. Its errors are *model.SyntaxError.
func Parse(text []byte) ([]Rule, error) {
	root, err := yamlnode.Parse(text)
	if err != nil {
		return nil, err
	}
	version := yamlnode.Field(root, VersionKey)
	isFirstVersion := version != nil && version.Value == firstVersion
	if err := yamlnode.CheckVersion(root, VersionKey, Version, "rule file"); err != nil && !isFirstVersion {
		return nil, err
	}
	if err := yamlnode.CheckKeys(root, []string{VersionKey, "rules"}); err != nil {
		return nil, err
	}
	byType := yamlnode.Field(root, "rules")
	if byType == nil || byType.Kind != yaml.MappingNode {
		return nil, yamlnode.Errorf(root, `"rules" must map each type to a list of rules.`)
	}
	var rules []Rule
	for typeName, list := range yamlnode.Pairs(byType) {
		if list.Kind != yaml.SequenceNode {
			return nil, yamlnode.Errorf(typeName, "%s needs a list of rules.", typeName.Value)
		}
		var types *regexp.Regexp
		if strings.Contains(typeName.Value, "*") {
			types = regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(typeName.Value), `\*`, ".*") + "$")
		}
		for _, node := range list.Content {
			rule, err := ParseRule(node)
			if err != nil {
				return nil, err
			}
			if isFirstVersion {
				rule.WithParents, rule.AllowsBlank = false, rule.Required
			}
			rules = append(rules, Rule{Rule: rule, Type: typeName.Value, Position: yamlnode.Position(node), Types: types})
		}
	}
	return rules, nil
}

// ParseRule reads one rule, with the meaning that it has in this version of the format.
func ParseRule(node *yaml.Node) (model.Rule, error) {
	var rule model.Rule
	if err := yamlnode.CheckKeys(node, ruleKeys); err != nil {
		return rule, err
	}
	// One key at a time, so that an error has that key's position.
	for key, value := range yamlnode.Pairs(node) {
		encoded, _ := model.NewMap(model.Entry{Key: key.Value, Value: yamlnode.Literal(value)}).MarshalJSON()
		decoder := json.NewDecoder(bytes.NewReader(encoded))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&rule)
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return rule, yamlnode.Errorf(value, "%s cannot be this %s.", mistyped.Field, mistyped.Value)
		}
		if err != nil {
			return rule, yamlnode.Errorf(value, "%s: %s.", key.Value, strings.TrimPrefix(err.Error(), "json: "))
		}
	}
	if !slices.ContainsFunc(checkKeys, func(key string) bool { return yamlnode.Field(node, key) != nil }) {
		return rule, yamlnode.Errorf(node, "This rule checks nothing. Give it one of %s.", strings.Join(checkKeys, ", "))
	}
	if fault := cmp.Or(faultInTextChecks(&rule), faultIn(&rule)); fault != "" {
		return rule, yamlnode.Errorf(node, "%s", fault)
	}
	rule.WithParents = demandsParents(&rule)
	return rule, nil
}

func faultInTextChecks(rule *model.Rule) string {
	if _, err := syntax.Parse(rule.Pattern, syntax.Perl); err != nil {
		return "pattern: " + err.Error() + "."
	} else if _, err := syntax.Parse(rule.Refuse, syntax.Perl); err != nil {
		return "refuse: " + err.Error() + "."
	} else if slices.ContainsFunc(rule.Format, func(name string) bool { return format.Named(name) == nil }) {
		return "format holds only " + english.Series(format.Names(), "and") + "."
	}
	return ""
}

func faultIn(rule *model.Rule) string {
	isEvery := func(step model.Step) bool { return step.Index == model.EveryIndex }
	switch {
	case rule.Severity != "" && rule.Severity != model.Error && rule.Severity != model.Warning:
		return "severity must be error or warning."
	case len(rule.At) == 0 && rule.Group() == nil:
		return `The rule needs "at", the path of the field that it checks.`
	case len(rule.Group()) != len(rule.ExactlyOneOf)+len(rule.AtMostOneOf)+len(rule.AtLeastOneOf):
		return "A rule has one group. Put the other in a rule of its own."
	case slices.ContainsFunc(rule.Conditions(), func(c model.Condition) bool {
		return len(c.Field) == 0 || c.Is == nil && c.IsNot == nil && c.Set == nil
	}):
		return `"when" needs a field, and one of is, isNot and set. So does each item of "unless".`
	case (rule.Sum != nil || rule.Unique) && !slices.ContainsFunc(rule.At, isEvery):
		return `sum and unique compare the items of a list, so "at" needs a [*].`
	case slices.ContainsFunc(rule.Allowed, func(v *model.Value) bool { return !v.IsScalar() }):
		return "allowed holds only text, numbers, true and false."
	case slices.ContainsFunc(rule.Except, func(v *model.Value) bool { return !v.IsScalar() }):
		return "except holds only text, numbers, true and false."
	case !areNumbers(rule.Range, rule.Length, &model.Bounds{Min: rule.Sum}):
		return "min, max and sum must be numbers."
	}
	return ""
}

func areNumbers(all ...*model.Bounds) bool {
	for _, bounds := range all {
		if bounds == nil {
			continue
		}
		for _, bound := range []*model.Value{bounds.Min, bounds.Max} {
			if bound != nil && bound.Number() == nil {
				return false
			}
		}
	}
	return true
}
