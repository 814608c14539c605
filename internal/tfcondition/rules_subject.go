package tfcondition

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// subject is the part of the variable that a condition tests, with its type.
type subject struct {
	path model.Path
	cty.Type
}

func (m matcher) binding(name string, item *subject) matcher {
	items := map[string]*subject{}
	maps.Copy(items, m.items)
	items[name], m.items = item, items
	return m
}

// subjectOf follows `var.a.b` or `item.b` through objects, or returns nil.
func (m matcher) subjectOf(expression hclsyntax.Expression) *subject {
	reference, isReference := bare(expression).(*hclsyntax.ScopeTraversalExpr)
	if !isReference {
		return nil
	}
	found, steps := m.items[reference.Traversal.RootName()], reference.Traversal[1:]
	if reference.Traversal.RootName() == "var" && len(steps) > 0 && expr.StepName(steps[0]) == m.variable.name {
		found, steps = &subject{model.Path{}.Key(m.variable.name), m.variable.constraint.Type}, steps[1:]
	}
	for _, step := range steps {
		name := expr.StepName(step)
		if found == nil || !found.IsObjectType() || !found.HasAttribute(name) {
			return nil
		}
		found = &subject{found.path.Key(name), found.AttributeType(name)}
	}
	return found
}

// itemOf returns the items of a collection, also through the calls that keep them all.
func (m matcher) itemOf(expression hclsyntax.Expression) *subject {
	if arguments := argumentsOf(expression, "values", 1); arguments != nil {
		expression = arguments[0]
	}
	if arguments := argumentsOf(expression, "coalesce", 2); arguments != nil && isEmpty(arguments[1]) {
		expression = arguments[0]
	}
	if choice, isChoice := bare(expression).(*hclsyntax.ConditionalExpr); isChoice {
		return m.itemUnlessNull(choice)
	}
	if of := m.subjectOf(expression); of != nil && of.IsCollectionType() {
		return &subject{of.path.Index(model.EveryIndex), of.ElementType()}
	}
	return nil
}

// itemUnlessNull returns the items of `a == null ? [] : a` or `a != null ? a : []`.
func (m matcher) itemUnlessNull(choice *hclsyntax.ConditionalExpr) *subject {
	guard, empty, collection := m.nullTest(choice.Condition), choice.TrueResult, choice.FalseResult
	if opposite := negations(choice.Condition); guard == nil && len(opposite) == 1 {
		guard, empty, collection = m.nullTest(opposite[0]), collection, empty
	}
	if item := m.itemOf(collection); guard != nil && item != nil && isEmpty(empty) && item.path.HasPrefix(guard.path) {
		return item
	}
	return nil
}

// textOf is like subjectOf, but also looks through `coalesce(text, "default")`.
// Empty text is then exempt from the test, and comes back as spared.
func (m matcher) textOf(expression hclsyntax.Expression) (of *subject, spared []*model.Value) {
	if arguments := argumentsOf(expression, "coalesce", 2); arguments != nil {
		if of = m.subjectOf(arguments[0]); of != nil && of.Type == cty.String {
			return of, []*model.Value{model.NewString("")}
		}
	}
	return m.subjectOf(expression), nil
}

// nullTest returns the subject of `subject == null`, or nil.
func (m matcher) nullTest(expression hclsyntax.Expression) *subject {
	null := cty.NullVal(cty.DynamicPseudoType)
	switch test, isBinary := bare(expression).(*hclsyntax.BinaryOpExpr); {
	case !isBinary || test.Op != hclsyntax.OpEqual:
	case isLiteral(test.RHS, null):
		return m.subjectOf(test.LHS)
	case isLiteral(test.LHS, null):
		return m.subjectOf(test.RHS)
	}
	return nil
}

// constant evaluates an expression that depends on no input.
// Evaluating changes the syntax tree, so the caller must not use it again unless it refers to an input.
func (m matcher) constant(expression hclsyntax.Expression) (cty.Value, bool) {
	if slices.ContainsFunc(expression.Variables(), func(name hcl.Traversal) bool { return name.RootName() != "local" }) {
		return cty.NilVal, false
	}
	result := m.Evaluate(expr.Compile(expression))
	return result.Value, result.Known() && result.Gap == "" && !result.Value.IsNull()
}

// bare strips parentheses, and the `"${...}"` that JSON puts around every expression.
func bare(expression hclsyntax.Expression) hclsyntax.Expression {
	switch e := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		return bare(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return bare(e.Wrapped)
	}
	return expression
}

func isLiteral(expression hclsyntax.Expression, want cty.Value) bool {
	literal, is := bare(expression).(*hclsyntax.LiteralValueExpr)
	return is && literal.Val.RawEquals(want)
}

func isEmpty(expression hclsyntax.Expression) bool {
	switch e := bare(expression).(type) {
	case *hclsyntax.TupleConsExpr:
		return len(e.Exprs) == 0
	case *hclsyntax.ObjectConsExpr:
		return len(e.Items) == 0
	}
	return false
}

// argumentsOf is hclfile.CallArguments for a call that may stand in parentheses.
func argumentsOf(expression hclsyntax.Expression, name string, count int) []hclsyntax.Expression {
	return hclfile.CallArguments(bare(expression), name, count)
}

// operands lists a, b and c of `a || b || c`.
func operands(expression hclsyntax.Expression, operator *hclsyntax.Operation) []hclsyntax.Expression {
	if e, isBinary := bare(expression).(*hclsyntax.BinaryOpExpr); isBinary && e.Op == operator {
		return append(operands(e.LHS, operator), operands(e.RHS, operator)...)
	}
	return []hclsyntax.Expression{expression}
}

// negations lists alternatives of which one is true whenever the expression is false.
func negations(expression hclsyntax.Expression) (alternatives []hclsyntax.Expression) {
	for _, operand := range operands(expression, hclsyntax.OpLogicalAnd) {
		if e, isBinary := bare(operand).(*hclsyntax.BinaryOpExpr); isBinary && e.Op == hclsyntax.OpNotEqual {
			alternatives = append(alternatives, &hclsyntax.BinaryOpExpr{LHS: e.LHS, Op: hclsyntax.OpEqual, RHS: e.RHS})
		} else {
			alternatives = append(alternatives, &hclsyntax.UnaryOpExpr{Op: hclsyntax.OpLogicalNot, Val: operand})
		}
	}
	return alternatives
}
