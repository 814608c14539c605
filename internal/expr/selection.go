package expr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
)

// StepName returns the name that a step such as `.a` or `["a"]` reads, or "".
func StepName(step hcl.Traverser) string {
	switch s := step.(type) {
	case hcl.TraverseAttr:
		return s.Name
	case hcl.TraverseIndex:
		if s.Key.Type() == cty.String {
			return s.Key.AsString()
		}
	}
	return ""
}

// selection evaluates a chain such as `var.a[key].b`. If var.a is partly unknown, its gap counts only when the selected part is unknown.
func (r *run) selection(node hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	value, gap, diagnostics := r.follow(node, ctx)
	if r.gap.Or(gap) != r.gap && !diagnostics.HasErrors() && r.weigh(value).hasUnknown {
		r.gap = gap
	}
	return value, diagnostics
}

func (r *run) follow(node hclsyntax.Expression, ctx *hcl.EvalContext) (value cty.Value, gap Gap, diagnostics hcl.Diagnostics) {
	inner := node
	if m, isMetered := node.(*metered); isMetered {
		inner = m.Expression
	}
	var rest hcl.Traversal
	switch n := inner.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		found, steps := r.resolve(n.Traversal, ctx)
		r.sensitive = r.sensitive || found.Sensitive
		value, gap, rest = found.Value, found.Gap, n.Traversal[steps:]
		if r.isBlind {
			value = cty.UnknownVal(value.Type()).WithSameMarks(value)
		}
	case *hclsyntax.RelativeTraversalExpr:
		value, gap, diagnostics = r.follow(n.Source, ctx)
		rest = n.Traversal
	case *hclsyntax.IndexExpr:
		value, gap, diagnostics = r.follow(n.Collection, ctx)
		key := evaluate(n.Key, ctx)
		diagnostics = diagnostics.Extend(key.diagnostics)
		rest = hcl.Traversal{hcl.TraverseIndex{Key: key.value, SrcRange: n.BracketRange}}
	default:
		value, diagnostics = node.Value(ctx)
	}
	for _, step := range rest {
		var problems hcl.Diagnostics
		if value, problems = r.step(value, step); problems.HasErrors() {
			return cty.DynamicVal, gap, diagnostics.Extend(problems)
		}
	}
	return value, gap, diagnostics
}

func (r *run) resolve(reference hcl.Traversal, ctx *hcl.EvalContext) (found Result, steps int) {
	root := reference.RootName()
	for scope := ctx; scope != nil; scope = scope.Parent() {
		if value, isLoopVariable := scope.Variables[root]; isLoopVariable {
			return Result{Value: value}, 1
		}
	}
	if r.names == nil {
		return Unknown(Gap("it refers to " + root)), len(reference)
	}
	return r.names(reference)
}

func (r *run) step(from cty.Value, step hcl.Traverser) (cty.Value, hcl.Diagnostics) {
	index, isIndex := step.(hcl.TraverseIndex)
	if !r.Spend(1) || isIndex && (!r.affords(index.Key) || funcs.IsSequence(from.Type()) && holdsHugeNumber(index.Key)) {
		return r.tooCostly()
	}
	value, diagnostics := step.TraversalStep(from)
	if isIndex && !index.Key.IsKnown() && value.Type() == cty.DynamicPseudoType && r.isOpen(value, diagnostics) && r.affords(from) {
		value = cty.UnknownVal(funcs.Common(funcs.Parts(from)...)).WithSameMarks(from)
	}
	return value, diagnostics
}

func (r *run) splat(n hclsyntax.SplatExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	source := evaluate(n.Source, ctx)
	t := source.value.Type()
	if t.IsSetType() && !r.affords(source.value) {
		return r.tooCostly()
	}
	// A value that is no sequence counts as a list of one, or of none if it turns out null.
	standsIn := r.isOpen(source.value, source.diagnostics) && !funcs.IsSequence(t)
	if n.Source = source; standsIn {
		n.Source = source.as(cty.TupleVal([]cty.Value{cty.UnknownVal(t)}))
	}
	n.Each = &watched{Expression: n.Each, after: func(_ *hcl.EvalContext, item *evaluated) { r.weigh(item.value) }}
	risks := r.risks
	value, diagnostics := n.Value(ctx)
	if plain, _ := source.value.Unmark(); funcs.HasItems(plain) && plain.LengthInt() == 0 {
		r.risks = risks // HCL tries an unknown item, for the type of the empty list
	}
	if standsIn && !diagnostics.HasErrors() {
		value = cty.UnknownVal(cty.List(funcs.Common(funcs.Parts(value)...))).RefineNotNull().WithSameMarks(source.value)
	}
	return value, diagnostics
}
