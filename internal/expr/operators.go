package expr

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
)

// operand evaluates and pays for what an operator is about to convert.
func (r *run) operand(op *hclsyntax.Operation, node hclsyntax.Expression, ctx *hcl.EvalContext) *evaluated {
	e := evaluate(node, ctx)
	if !r.affords(e.value) || e.value.Type() == cty.String && op.Impl.Params()[0].Type == cty.Number && holdsHugeNumber(e.value) {
		e.value, _ = r.tooCostly()
	}
	return e
}

func (r *run) unary(n hclsyntax.UnaryOpExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	n.Val = r.operand(n.Op, n.Val, ctx)
	return n.Value(ctx)
}

func (r *run) binary(n hclsyntax.BinaryOpExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	r.Spend(callSteps)
	left, right := r.operand(n.Op, n.LHS, ctx), r.operand(n.Op, n.RHS, ctx)
	n.LHS, n.RHS = left, right
	value, diagnostics := n.Value(ctx)
	isEquality := n.Op == hclsyntax.OpEqual || n.Op == hclsyntax.OpNotEqual
	if r.Infers && isEquality && (mayTurnInto(left.value, right.value) || mayTurnInto(right.value, left.value)) {
		value = cty.UnknownVal(cty.Bool).RefineNotNull().WithSameMarks(value)
	}
	return value, diagnostics
}

// mayTurnInto reports whether the real value of a may turn out to have the type of b.
// cty calls values of different types unequal at once.
// But an inferred list may really be a tuple, and what `lookup` gives may be its default.
func mayTurnInto(a, b cty.Value) bool {
	s, t := a.Type(), b.Type()
	if b.IsNull() || a.IsWhollyKnown() || s.Equals(t) {
		return false
	}
	areSequences := funcs.IsSequence(s) && funcs.IsSequence(t)
	areMappings := funcs.IsMapping(s) && funcs.IsMapping(t)
	return areSequences || areMappings || s == cty.String && t.IsPrimitiveType()
}

func (r *run) conditional(n hclsyntax.ConditionalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	test := evaluate(n.Condition, ctx)
	choice, isChosen := verdict(test.value)
	yes, no := r.branch(n.TrueResult, !isChosen || choice, ctx), r.branch(n.FalseResult, !isChosen || !choice, ctx)
	a, b := yes.value.Type(), no.value.Type()
	hasUntyped := a == cty.DynamicPseudoType || b == cty.DynamicPseudoType
	r.walkType(a, &size{})
	r.walkType(b, &size{})
	if r.Exhausted() || !hasUntyped && !a.Equals(b) && !r.affordsConversion(yes.value, no.value) {
		return r.tooCostly()
	}
	n.Condition, n.TrueResult, n.FalseResult = test, yes, no
	// With inferred types HCL could convert the chosen branch wrongly, so the other one is made untyped.
	isVague := r.Infers && !hasUntyped && r.mayUnifyOtherwise(yes.value, no.value)
	if isVague && choice {
		n.FalseResult = no.as(cty.DynamicVal.WithSameMarks(no.value))
	} else if isVague {
		n.TrueResult = yes.as(cty.DynamicVal.WithSameMarks(yes.value))
	}
	value, diagnostics := n.Value(ctx)
	// HCL converts a number to text if the other branch is text. While that branch has no type, the result has none either.
	if value.Type() == cty.Number && r.gap != "" && (isUntyped(yes) || isUntyped(no)) {
		return cty.DynamicVal.WithSameMarks(value), diagnostics
	}
	if isVague && value.Type().IsSetType() && (a.IsListType() || b.IsListType()) {
		value = cty.DynamicVal.WithSameMarks(value)
	}
	if r.isOpen(value, diagnostics) && (isVague || value.Type().HasDynamicTypes()) && r.affords(yes.value, no.value) {
		value = cty.UnknownVal(funcs.Unified(successes(yes, no)...)).WithSameMarks(value)
	}
	return value, diagnostics
}

func successes(outcomes ...*evaluated) (values []cty.Value) {
	for _, e := range outcomes {
		if !e.failed() {
			values = append(values, e.value)
		}
	}
	return values
}

// mayUnifyOtherwise reports whether the real values may have another type in common than the one that HCL would find now.
func (r *run) mayUnifyOtherwise(a, b cty.Value) bool {
	s, t := a.Type(), b.Type()
	switch {
	case funcs.IsSequence(s) != funcs.IsSequence(t) || funcs.IsMapping(s) != funcs.IsMapping(t):
		return false
	case s.IsSetType() && t.IsListType() && !b.IsKnown(), t.IsSetType() && s.IsListType() && !a.IsKnown():
		return true // a set and a list give a list, but a set and a tuple give a set
	}
	return (s.HasDynamicTypes() || t.HasDynamicTypes()) && r.affords(a, b) && (funcs.IsVague(a) || funcs.IsVague(b))
}

// branch evaluates one result of a conditional. One that is not taken gives only its type, and cannot fail.
func (r *run) branch(node hclsyntax.Expression, mayBeTaken bool, ctx *hcl.EvalContext) *evaluated {
	risks := r.risks
	e := evaluate(node, ctx)
	if !mayBeTaken {
		r.risks = risks
	}
	return e
}

func isUntyped(e *evaluated) bool {
	return e.value.Type() == cty.DynamicPseudoType && !e.value.IsKnown() && !e.failed()
}

// verdict reads the value of a condition. HCL also takes "true" and "1" for true.
func verdict(v cty.Value) (holds, isKnown bool) {
	v, _ = v.Unmark()
	switch {
	case !v.IsKnown() || v.IsNull():
		return false, false
	case v.Type() == cty.String:
		return v.AsString() == "true" || v.AsString() == "1", true
	}
	return v.RawEquals(cty.True), true
}

// object evaluates an object's constructor. If a key is unknown, it infers a map.
func (r *run) object(n hclsyntax.ObjectConsExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	n.Items = slices.Clone(n.Items)
	keys, values := make([]cty.Value, len(n.Items)), make([]cty.Value, len(n.Items))
	for i, item := range n.Items {
		key, value := evaluate(item.KeyExpr, ctx), evaluate(item.ValueExpr, ctx)
		n.Items[i], keys[i], values[i] = hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: value}, key.value, value.value
	}
	value, diagnostics := n.Value(ctx)
	if r.isOpen(value, diagnostics) && r.affords(values...) {
		value = cty.UnknownVal(cty.Map(funcs.Common(values...))).RefineNotNull().WithSameMarks(keys...)
	}
	return value, diagnostics
}
