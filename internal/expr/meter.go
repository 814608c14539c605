package expr

import (
	"math"
	"math/big"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// callSteps is what calling a function or an operator costs, apart from its arguments.
const callSteps = 8

// metered wraps a node of a syntax tree, and charges the budget for evaluating it.
// A collection is charged only to what walks it, so passing one on is cheap.
type metered struct{ hclsyntax.Expression }

// evaluated stands for a node whose value is at hand.
type evaluated struct {
	hclsyntax.Expression
	value       cty.Value
	diagnostics hcl.Diagnostics
}

func (e *evaluated) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return e.value, e.diagnostics
}

// StartRange returns the whole range, so that HCL's errors about an argument mark all of it and not only its start.
func (e *evaluated) StartRange() hcl.Range { return e.Range() }

func (e *evaluated) failed() bool { return e.diagnostics.HasErrors() }

// as returns the same node with another value.
func (e *evaluated) as(value cty.Value) *evaluated {
	return &evaluated{e.Expression, value, e.diagnostics}
}

func evaluate(node hclsyntax.Expression, ctx *hcl.EvalContext) *evaluated {
	value, diagnostics := node.Value(ctx)
	return &evaluated{node, value, diagnostics}
}

func meter(node hclsyntax.Expression) hclsyntax.Expression {
	return &metered{withChildren(node, meter)}
}

func (m *metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	r := runOf(ctx)
	if r.depth >= maxDepth {
		r.left = -1
	}
	if !r.Spend(1) {
		return cty.DynamicVal, nil
	}
	r.depth++
	value, diagnostics := r.node(m.Expression, ctx)
	r.depth--
	r.sensitive = r.sensitive || value.IsMarked()
	if value.Type().IsPrimitiveType() && r.weigh(value).hasHugeNumber {
		value, _ = r.tooCostly()
	}
	if !value.IsKnown() && !diagnostics.HasErrors() {
		r.risks++
	}
	if !r.Spend(callSteps * len(diagnostics)) {
		return cty.DynamicVal, nil
	}
	return value, diagnostics
}

// node evaluates one node. The cases pay for the operands, put their values in a copy of the node, and let HCL evaluate that copy.
func (r *run) node(node hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	switch n := node.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return r.selection(n, ctx)
	case *hclsyntax.SplatExpr:
		return r.splat(*n, ctx)
	case *hclsyntax.UnaryOpExpr:
		return r.unary(*n, ctx)
	case *hclsyntax.BinaryOpExpr:
		return r.binary(*n, ctx)
	case *hclsyntax.ConditionalExpr:
		return r.conditional(*n, ctx)
	case *hclsyntax.ObjectConsExpr:
		return r.object(*n, ctx)
	case *hclsyntax.ForExpr:
		return r.loop(*n, ctx)
	case *hclsyntax.TemplateExpr:
		return r.template(*n, ctx)
	case *hclsyntax.TemplateJoinExpr:
		return r.templateLoop(*n, ctx)
	case *hclsyntax.FunctionCallExpr:
		return r.call(*n, ctx)
	}
	return node.Value(ctx)
}

func (r *run) template(n hclsyntax.TemplateExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	r.Spend(len(n.Parts))
	parts := make([]hclsyntax.Expression, len(n.Parts))
	for i, node := range n.Parts {
		part := evaluate(node, ctx)
		part.value, parts[i] = spelled(part.value), part
	}
	n.Parts = parts
	return n.Value(ctx)
}

// spelled turns a small whole number into text, and leaves all else. cty gives the same text, but takes fifty times as long.
func spelled(v cty.Value) cty.Value {
	if v.Type() != cty.Number || v.IsMarked() || !v.IsKnown() || v.IsNull() {
		return v
	}
	number := v.AsBigFloat()
	if whole, accuracy := number.Int64(); accuracy == big.Exact && !number.Signbit() && whole <= math.MaxInt32 {
		return cty.StringVal(strconv.FormatInt(whole, 10))
	}
	return v
}

// isOpen reports whether a result is an unknown value that inference may say more about.
func (r *run) isOpen(value cty.Value, diagnostics hcl.Diagnostics) bool {
	return r.Infers && !value.IsKnown() && !diagnostics.HasErrors()
}

// affords pays for walking the values.
func (r *run) affords(values ...cty.Value) bool {
	for _, v := range values {
		r.weigh(v)
	}
	return !r.Exhausted()
}
