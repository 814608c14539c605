package tfcondition

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

const (
	// maxDigits keeps a constant where Terraform's 512 bits and the validator's exact arithmetic agree.
	maxDigits  = 40
	maxChoices = 2000
	// comparisonsPerStep is the price of merging lists of choices.
	comparisonsPerStep = 64
)

func (m matcher) function(call *hclsyntax.FunctionCallExpr) []model.Rule {
	switch is := func(name string, count int) bool { return argumentsOf(call, name, count) != nil }; {
	case is("alltrue", 1):
		return m.allTrue(call.Args[0])
	case is("try", 2) && isLiteral(call.Args[1], cty.False):
		return m.implied(call.Args[0])
	case is("can", 1):
		if arguments := argumentsOf(call.Args[0], "regex", 2); arguments != nil {
			return m.pattern(arguments[1], arguments[0], func(pattern string) string { return pattern })
		}
	case is("startswith", 2):
		return m.pattern(call.Args[0], call.Args[1], func(prefix string) string { return "^" + regexp.QuoteMeta(prefix) })
	case is("endswith", 2):
		return m.pattern(call.Args[0], call.Args[1], func(suffix string) string { return regexp.QuoteMeta(suffix) + "$" })
	case is("contains", 2):
		if list, isConstant := m.constant(call.Args[0]); isConstant && funcs.HasItems(list) {
			return m.choice(call.Args[1], list.AsValueSlice())
		}
	}
	return nil
}

// wordList matches a pattern such as ^(a|b)$, which makes a better list than a pattern.
var wordList = regexp.MustCompile(`^\^\((?:\?:)?([\w-]+(?:\|[\w-]+)+)\)\$$`)

func (m matcher) pattern(text, argument hclsyntax.Expression, spell func(string) string) []model.Rule {
	given, isConstant := m.constant(argument)
	if !isConstant || given.Type() != cty.String || given.AsString() == "" {
		return nil
	}
	pattern := spell(given.AsString())
	of, spared := m.textOf(text)
	if of != nil && of.Type != cty.String {
		return nil
	}
	if match := wordList.FindStringSubmatch(pattern); match != nil {
		var words []cty.Value
		for word := range strings.SplitSeq(match[1], "|") {
			words = append(words, cty.StringVal(word))
		}
		return m.choice(text, words)
	}
	if size, isUsable := funcs.PatternSize(pattern, funcs.MaxRulePattern); !m.Spend(size) || !isUsable || of == nil {
		return nil
	}
	return []model.Rule{{At: of.path, Pattern: pattern, Except: spared}}
}

// choice returns the rule for a value that must equal one of the constants, perhaps after lower() or upper().
// Terraform's equality converts no types, so constants of another type are dropped.
func (m matcher) choice(expression hclsyntax.Expression, constants []cty.Value) []model.Rule {
	var recase func(string) string
	if arguments := argumentsOf(expression, "lower", 1); arguments != nil {
		expression, recase = arguments[0], strings.ToLower
	} else if arguments := argumentsOf(expression, "upper", 1); arguments != nil {
		expression, recase = arguments[0], strings.ToUpper
	}
	of, spared := m.textOf(expression)
	if of == nil || !of.IsPrimitiveType() || recase != nil && of.Type != cty.String || len(constants) > maxChoices {
		return nil
	}
	rule, seen := model.Rule{At: of.path, IgnoreCase: recase != nil, Except: spared}, map[string]bool{}
	for _, constant := range constants {
		if constant.IsNull() || !constant.Type().Equals(of.Type) {
			continue
		}
		allowed := literalOf(constant)
		if allowed == nil {
			return nil
		}
		if !seen[allowed.Text] && (recase == nil || recase(allowed.Text) == allowed.Text) {
			rule.Allowed, seen[allowed.Text] = append(rule.Allowed, allowed), true
		}
	}
	if rule.Allowed == nil {
		return nil
	}
	return []model.Rule{rule}
}

func literalOf(v cty.Value) *model.Value {
	if v.Type() != cty.Number {
		return hclfile.Primitive(v)
	}
	// A number that went through a double, as pow's does, is not the one that its digits spell.
	number := hclfile.Number(v)
	if len(number.Text) > maxDigits || number.Number() == nil || cty.MustParseNumberVal(number.Text).AsBigFloat().Cmp(v.AsBigFloat()) != 0 {
		return nil
	}
	return number
}

var mirrored = map[*hclsyntax.Operation]*hclsyntax.Operation{
	hclsyntax.OpEqual: hclsyntax.OpEqual, hclsyntax.OpNotEqual: hclsyntax.OpNotEqual,
	hclsyntax.OpLessThan: hclsyntax.OpGreaterThan, hclsyntax.OpLessThanOrEqual: hclsyntax.OpGreaterThanOrEqual,
	hclsyntax.OpGreaterThan: hclsyntax.OpLessThan, hclsyntax.OpGreaterThanOrEqual: hclsyntax.OpLessThanOrEqual,
}

func (m matcher) comparison(left hclsyntax.Expression, operator *hclsyntax.Operation, right hclsyntax.Expression) []model.Rule {
	if mirrored[operator] == nil {
		return nil
	}
	limit, isConstant := m.constant(right)
	if !isConstant {
		if limit, isConstant = m.constant(left); !isConstant {
			return nil
		}
		left, operator = right, mirrored[operator]
	}
	if arguments := argumentsOf(left, "length", 1); arguments != nil {
		return m.length(arguments[0], operator, limit)
	}
	switch of := m.subjectOf(left); {
	case operator == hclsyntax.OpEqual:
		return m.choice(left, []cty.Value{limit})
	case of == nil:
	case operator == hclsyntax.OpNotEqual && of.Type == cty.String && limit.RawEquals(cty.StringVal("")):
		return []model.Rule{{At: of.path, Length: &model.Bounds{Min: model.NewInteger(1)}}}
	case operator != hclsyntax.OpNotEqual && of.Type == cty.Number && limit.Type() == cty.Number && literalOf(limit) != nil:
		return []model.Rule{{At: of.path, Range: boundsOf(operator, literalOf(limit))}}
	}
	return nil
}

func boundsOf(operator *hclsyntax.Operation, limit *model.Value) *model.Bounds {
	switch operator {
	case hclsyntax.OpEqual:
		return &model.Bounds{Min: limit, Max: limit}
	case hclsyntax.OpLessThan, hclsyntax.OpLessThanOrEqual:
		return &model.Bounds{Max: limit, MaxExcluded: operator == hclsyntax.OpLessThan}
	}
	return &model.Bounds{Min: limit, MinExcluded: operator == hclsyntax.OpGreaterThan}
}

func (m matcher) length(measured hclsyntax.Expression, operator *hclsyntax.Operation, limit cty.Value) []model.Rule {
	if limit.Type() != cty.Number || literalOf(limit) == nil {
		return nil
	}
	if operator == hclsyntax.OpNotEqual {
		if !limit.RawEquals(cty.Zero) {
			return nil
		}
		operator = hclsyntax.OpGreaterThan
	}
	bounds := boundsOf(operator, literalOf(limit))
	if arguments := argumentsOf(measured, "regexall", 2); arguments != nil && !bounds.Hold(model.NewInteger(0)) {
		return m.pattern(arguments[1], arguments[0], func(pattern string) string { return pattern })
	}
	of := m.subjectOf(measured)
	if of == nil || of.Type != cty.String && !of.IsCollectionType() {
		return nil
	}
	// A set drops repeats, so a longer list may still fit.
	if of.IsSetType() {
		if bounds.Max, bounds.MaxExcluded = nil, false; bounds.Min == nil {
			return nil
		}
	}
	return []model.Rule{{At: of.path, Length: bounds}}
}
