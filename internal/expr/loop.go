package expr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
)

// roundSteps pays for the scope that HCL makes for each item.
const roundSteps = 2

// watched wraps a node that HCL evaluates once for each item, and calls our hooks before and after.
type watched struct {
	hclsyntax.Expression
	before func(*hcl.EvalContext)
	after  func(*hcl.EvalContext, *evaluated)
}

func (w *watched) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if w.before != nil {
		w.before(ctx)
	}
	e := evaluate(w.Expression, ctx)
	w.after(ctx, e)
	return e.value, e.diagnostics
}

// rounds watches HCL evaluate one `for` expression.
// HCL skips the rest of a round at an unknown condition or key, so rounds evaluates that rest itself, to learn its type and its errors.
type rounds struct {
	*run
	syntax hclsyntax.ForExpr
	// standInKey is set when the collection is unknown, and one unknown item stands for all.
	standInKey *cty.Value
	// probed means that HCL has tried the condition on untyped values, as it does before the first item.
	probed bool
	values []cty.Value
}

func (r *run) loop(n hclsyntax.ForExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	collection := evaluate(n.CollExpr, ctx)
	if t := collection.value.Type(); t.IsSetType() && r.affords(collection.value) && r.Infers && !collection.value.IsWhollyKnown() {
		collection.value = cty.UnknownVal(t).WithSameMarks(collection.value) // unknown members may turn out to be the same
	}
	value, diagnostics := r.loopOver(collection, n, ctx)
	if !diagnostics.HasErrors() || !r.isOpen(collection.value, collection.diagnostics) {
		return value, diagnostics
	}
	// The collection is unknown.
	// A name in the body may be null or empty exactly when the collection will be empty, so that the body never runs.
	// Try again with every name unknown, and count only the errors that remain.
	if !r.isBlind {
		r.isBlind = true
		blindValue, blindDiagnostics := r.loopOver(collection, n, ctx)
		if r.isBlind = false; !blindDiagnostics.HasErrors() {
			return blindValue, nil
		}
	}
	r.guesses++
	return value, diagnostics
}

func (r *run) loopOver(collection *evaluated, n hclsyntax.ForExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	t := collection.value.Type()
	if r.Exhausted() || !collection.value.IsKnown() && !r.affords(collection.value) {
		return r.tooCostly()
	}
	l := &rounds{run: r, syntax: n}
	n.CollExpr = collection
	if r.isOpen(collection.value, collection.diagnostics) && !t.IsPrimitiveType() {
		// Run the loop once, on an unknown item that stands for them all.
		var items []cty.Value
		if parts := funcs.Parts(collection.value); len(parts) > 0 {
			items = append(items, cty.UnknownVal(funcs.Common(parts...)))
		}
		n.CollExpr, l.standInKey = collection.as(cty.TupleVal(items).WithSameMarks(collection.value)), new(unknownKey(t))
	}
	l.watch(&n)
	value, diagnostics := n.Value(ctx)
	isExact := l.standInKey == nil && value.IsKnown()
	if !r.Infers || diagnostics.HasErrors() || isExact || !r.affords(l.values...) {
		return value, diagnostics
	}
	result := funcs.Common(l.values...)
	if n.KeyExpr == nil || n.Group {
		result = cty.List(result)
	}
	if n.KeyExpr != nil {
		result = cty.Map(result)
	}
	return cty.UnknownVal(result).RefineNotNull().WithSameMarks(value), diagnostics
}

func unknownKey(collection cty.Type) cty.Value {
	switch {
	case funcs.IsMapping(collection):
		return cty.UnknownVal(cty.String).RefineNotNull()
	case collection.IsSetType():
		return cty.UnknownVal(collection.ElementType())
	case collection == cty.DynamicPseudoType || collection.Equals(cty.List(cty.DynamicPseudoType)):
		return cty.DynamicVal
	}
	return cty.UnknownVal(cty.Number).RefineNotNull()
}

func (l *rounds) watch(n *hclsyntax.ForExpr) {
	n.ValExpr = &watched{n.ValExpr, l.bindKey, func(_ *hcl.EvalContext, value *evaluated) {
		l.Spend(roundSteps)
		l.values = append(l.values, value.value)
	}}
	if n.KeyExpr != nil {
		n.KeyExpr = &watched{n.KeyExpr, l.bindKey, func(ctx *hcl.EvalContext, key *evaluated) { l.goOn(ctx, key, nil) }}
	}
	if risks := l.risks; n.CondExpr != nil {
		n.CondExpr = &watched{n.CondExpr, l.bindKey, func(ctx *hcl.EvalContext, condition *evaluated) {
			if l.probed {
				l.goOn(ctx, condition, l.syntax.KeyExpr)
			} else {
				l.probed, l.risks = true, risks
			}
		}}
	}
}

func (l *rounds) bindKey(ctx *hcl.EvalContext) {
	if l.standInKey != nil && l.syntax.KeyVar != "" && l.syntax.KeyVar != l.syntax.ValVar {
		ctx.Variables[l.syntax.KeyVar] = *l.standInKey
	}
}

// goOn evaluates the rest of a round that HCL ended at an unknown condition or key.
// A known item that fails there may be just the one that the condition filters out, so errors count only for the stand-in item.
func (l *rounds) goOn(ctx *hcl.EvalContext, stop *evaluated, key hclsyntax.Expression) {
	if !l.isOpen(stop.value, stop.diagnostics) {
		return
	}
	var diagnostics hcl.Diagnostics
	if key != nil {
		_, diagnostics = key.Value(ctx)
	}
	value := evaluate(l.syntax.ValExpr, ctx)
	if diagnostics = diagnostics.Extend(value.diagnostics); !diagnostics.HasErrors() {
		l.values = append(l.values, value.value)
	} else if l.standInKey != nil {
		stop.diagnostics = diagnostics
	}
}

// templateLoop evaluates `%{for}`. HCL can join only a tuple, so an inferred list is turned into unknown text here.
func (r *run) templateLoop(n hclsyntax.TemplateJoinExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	pieces := evaluate(n.Tuple, ctx)
	if r.isOpen(pieces.value, pieces.diagnostics) {
		return cty.UnknownVal(cty.String).WithSameMarks(pieces.value), pieces.diagnostics
	}
	n.Tuple = pieces
	return n.Value(ctx)
}
