package tfcondition

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/check"
	"formwork/internal/expr"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// Rules returns rules for the conditions, or the parts of them, that have a common form. A value that
// breaks a rule breaks its condition; the reverse is left to evaluation.
func Rules(config *tfconfig.Module, schema *model.Schema) []model.Rule {
	var rules []model.Rule
	for _, rule := range slices.Concat(rulesByCondition(config)...) {
		if schema.MissingPath(&rule) == nil {
			rule.Labels = labelsFor(rule, schema.Rules)
			rules = append(rules, rule)
		}
	}
	return rules
}

// labelsFor gives the rule's choices the labels that another rule at the same path has for them.
func labelsFor(rule model.Rule, others []model.Rule) (labels []string) {
	i := slices.IndexFunc(others, func(other model.Rule) bool { return other.Labels != nil && slices.Equal(other.At, rule.At) })
	if i < 0 {
		return nil
	}
	for _, allowed := range rule.Allowed {
		label := allowed.Text
		if j := slices.IndexFunc(others[i].Allowed, allowed.SameScalar); j >= 0 {
			label = others[i].Labels[j]
		}
		labels = append(labels, label)
	}
	return labels
}

func rulesOf(withoutInputs *constants, v *variable, test hclsyntax.Expression, message *expr.Expression) []model.Rule {
	rules := merged(matcher{constants: withoutInputs, variable: v}.implied(test))
	if len(rules) == 0 {
		return nil
	}
	text := withoutInputs.message(message)
	if text == "" && v.sensitive {
		text = check.Refusal // the validator's own words quote the value
	}
	for i := range rules {
		rules[i].Message, rules[i].PlainOnly = text, true
	}
	return rules
}

// matcher recognises the common patterns in one variable's condition, such as `contains([…], var.x)`, and turns them into rules.
type matcher struct {
	*constants
	variable *variable
	// items holds what the variable of each enclosing loop stands for. It is nil for one that no path can name, such as a key.
	items map[string]*subject
}

// implied returns rules that hold whenever the expression is true.
func (m matcher) implied(expression hclsyntax.Expression) []model.Rule {
	if !m.Spend(1) {
		return nil
	}
	switch e := bare(expression).(type) {
	case *hclsyntax.BinaryOpExpr:
		switch e.Op {
		case hclsyntax.OpLogicalAnd:
			return append(m.implied(e.LHS), m.implied(e.RHS)...)
		case hclsyntax.OpLogicalOr:
			return m.either(operands(e, e.Op))
		}
		return m.comparison(e.LHS, e.Op, e.RHS)
	case *hclsyntax.ConditionalExpr:
		switch {
		case isLiteral(e.TrueResult, cty.True):
			return m.either(append(operands(e.Condition, hclsyntax.OpLogicalOr), operands(e.FalseResult, hclsyntax.OpLogicalOr)...))
		case isLiteral(e.FalseResult, cty.True):
			return m.either(append(negations(e.Condition), operands(e.TrueResult, hclsyntax.OpLogicalOr)...))
		case isLiteral(e.FalseResult, cty.False):
			return append(m.implied(e.Condition), m.implied(e.TrueResult)...)
		}
	case *hclsyntax.FunctionCallExpr:
		return m.function(e)
	}
	return nil
}

// either returns rules that hold whenever one of the alternatives is true, as in `var.x == null || var.x > 0`.
// All alternatives but one must test for null or for constants, or there are no rules.
func (m matcher) either(alternatives []hclsyntax.Expression) []model.Rule {
	var guards []model.Path
	var choices, others [][]model.Rule
	for _, alternative := range alternatives {
		if isLiteral(alternative, cty.False) {
			continue
		}
		if guard := m.nullTest(alternative); guard != nil {
			guards = append(guards, guard.path)
		} else if rules := m.implied(alternative); len(rules) == 1 && rules[0].Allowed != nil && !rules[0].IgnoreCase && rules[0].Except == nil {
			choices = append(choices, rules)
		} else {
			others = append(others, rules)
		}
	}
	if len(others) == 0 && len(choices) > 0 {
		others, choices = choices[:1], choices[1:]
	}
	if len(others) != 1 {
		return nil
	}
	var kept []model.Rule
	for _, rule := range others[0] {
		// Nothing is set at or inside a null, so a rule there needs no guard.
		if slices.ContainsFunc(guards, func(guard model.Path) bool { return !rule.At.HasPrefix(guard) }) ||
			slices.ContainsFunc(choices, func(choice []model.Rule) bool { return !slices.Equal(choice[0].At, rule.At) }) {
			continue
		}
		for _, choice := range choices {
			if !m.Spend(1 + len(choice[0].Allowed)*(len(choice[0].Allowed)+len(rule.Allowed)+len(rule.Except))/comparisonsPerStep) {
				return nil
			}
			rule = alsoAllowing(rule, choice[0].Allowed)
		}
		kept = append(kept, rule)
	}
	return kept
}

func alsoAllowing(rule model.Rule, values []*model.Value) model.Rule {
	list := &rule.Except
	if rule.Allowed != nil {
		list = &rule.Allowed
	}
	for _, v := range values {
		if !slices.ContainsFunc(*list, func(listed *model.Value) bool { return listed.Text == v.Text }) {
			*list = append(slices.Clip(*list), v)
		}
	}
	return rule
}

// every returns the rules of `alltrue([for item in collection : test if filter])`.
func (m matcher) every(loop *hclsyntax.ForExpr, ofBody func(matcher, hclsyntax.Expression) []model.Rule) []model.Rule {
	item := m.itemOf(loop.CollExpr)
	shadows := func(name string) bool { return name == "var" || name == "local" }
	if item == nil || loop.KeyExpr != nil || shadows(loop.KeyVar) || shadows(loop.ValVar) {
		return nil
	}
	inner := m.binding(loop.KeyVar, nil).binding(loop.ValVar, item)
	// The loop may run no times, so it says nothing of what lies outside its items.
	holders := []model.Path{item.path}
	if loop.CondExpr != nil {
		for _, skipped := range negations(loop.CondExpr) {
			guard := inner.nullTest(skipped)
			if guard == nil {
				return nil
			}
			holders = append(holders, guard.path)
		}
	}
	return slices.DeleteFunc(ofBody(inner, loop.ValExpr), func(rule model.Rule) bool {
		return slices.ContainsFunc(holders, func(holder model.Path) bool { return !rule.At.HasPrefix(holder) })
	})
}

// allTrue returns the rules of `alltrue(list)`.
func (m matcher) allTrue(list hclsyntax.Expression) []model.Rule {
	if arguments := argumentsOf(list, "flatten", 1); arguments != nil {
		return m.flattened(arguments[0])
	}
	return m.inList(list, matcher.implied)
}

func (m matcher) flattened(expression hclsyntax.Expression) []model.Rule {
	switch bare(expression).(type) {
	case *hclsyntax.ForExpr, *hclsyntax.TupleConsExpr:
		return m.inList(expression, matcher.flattened)
	}
	return m.implied(expression)
}

func (m matcher) inList(list hclsyntax.Expression, ofItem func(matcher, hclsyntax.Expression) []model.Rule) (rules []model.Rule) {
	switch e := bare(list).(type) {
	case *hclsyntax.ForExpr:
		return m.every(e, ofItem)
	case *hclsyntax.TupleConsExpr:
		for _, item := range e.Exprs {
			rules = append(rules, ofItem(m, item)...)
		}
	}
	return rules
}

// merged joins a lower bound and the upper bound beside it, so that forms can show them as one range.
func merged(rules []model.Rule) (result []model.Rule) {
	for _, rule := range rules {
		if n := len(result); n > 0 && slices.Equal(result[n-1].At, rule.At) && slices.Equal(result[n-1].Except, rule.Except) &&
			(joinBounds(result[n-1].Range, rule.Range) || joinBounds(result[n-1].Length, rule.Length)) {
			continue
		}
		result = append(result, rule)
	}
	return result
}

func joinBounds(into, from *model.Bounds) bool {
	switch {
	case into == nil || from == nil:
		return false
	case into.Max == nil && from.Min == nil:
		into.Max, into.MaxExcluded = from.Max, from.MaxExcluded
	case into.Min == nil && from.Max == nil:
		into.Min, into.MinExcluded = from.Min, from.MinExcluded
	default:
		return false
	}
	return true
}
