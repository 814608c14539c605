package python

import (
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

var converters = map[term.Kind]string{
	term.TextKind: "as_text", term.IntegerKind: "as_int", term.NumberKind: "as_number", term.BooleanKind: "as_bool",
	term.ListKind: "as_list", term.MapKind: "as_map",
}

// changesNothing reports whether a conversion of a printed term needs no code.
func (p *printer) changesNothing(t *term.Convert) bool {
	from, to := t.Of.Type(), t.Type()
	switch {
	case to.Deferred && !from.Deferred:
		return false
	case widens(t):
		return true
	case from.Kind == term.DynamicKind:
		return t.IsSafe && (p.isAny(t.Of) || p.isRoundTrip(t))
	case from.Kind == to.Kind:
		return p.isNarrowed(t.Of)
	default:
		return to.Kind == term.IntegerKind && callOf(t.Of, "ceil", "floor") != nil
	}
}

// isRoundTrip reports whether a collection is made dynamic only to be taken for a collection of dynamic values.
func (p *printer) isRoundTrip(t *term.Convert) bool {
	start := unwidened(t.Of)
	return start.Type().Element != nil && start.Type().Kind == t.Type().Kind && (t.Type().Nullable || !start.Type().Nullable || p.isNarrowed(start))
}

// str(port)
// helpers.as_text(ratio)
// helpers.required(region)
func (p *printer) convert(t *term.Convert) syntax.Expr {
	from, to := t.Of.Type(), t.Type()
	// The helpers take any value, so they need no cast before them.
	if inner, isConvert := t.Of.(*term.Convert); isConvert && inner.IsSafe && inner.Of.Type().Kind == term.DynamicKind && to.IsPrimitive() && !widens(t) && !to.Deferred {
		return p.convert(&term.Convert{Typed: t.Typed, Of: inner.Of})
	}
	code := p.term(t.Of)
	switch {
	case p.changesNothing(t):
		return code
	case to.Deferred && !from.Deferred:
		return p.asOutput(code, to)
	case from.Deferred: // only a checker can be told anything about an Output without an Apply
		return p.use("cast").Call(p.annotation(to, readOnly), code)
	case to.Kind == term.SDKKind && from.Kind != to.Kind: // an enum's class would refuse the text, where only the provider should
		return p.untyped(code)
	case from.Kind == to.Kind:
		return p.helper("required").Call(code)
	case from.Kind == term.DynamicKind && t.IsSafe:
		return p.use("cast").Call(p.annotation(to, concrete), code)
	case to.Nullable && from.MayBeNull():
		return p.helper("unless_null").Call(p.helper(converters[to.Kind]), code)
	case from.Kind == term.IntegerKind && !from.Nullable:
		return p.use("str").Call(code)
	}
	return p.helper(converters[to.Kind]).Call(code)
}
