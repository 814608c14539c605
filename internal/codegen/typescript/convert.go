package typescript

import (
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

var converters = map[term.Kind]string{
	term.TextKind: "toText", term.IntegerKind: "toInteger", term.NumberKind: "toNumber", term.BooleanKind: "toBoolean",
	term.ListKind: "toList", term.MapKind: "toMap",
}

func (p *printer) convert(convert *term.Convert) *js.Expr {
	from, to := convert.Of.Type(), convert.Type()
	switch {
	case to.Deferred && !from.Deferred:
		return p.wrapped("output", to, p.term(convert.Of), !to.Nullable && p.isExact(convert.Of) && from.Kind == to.Kind)
	case isSilent(convert):
		if value := p.term(convert.Of); !from.Nullable || to.MayBeNull() || p.knows(convert.Of, isPresent) {
			return value
		}
		return p.exact(convert.Of).NonNull()
	case keepsKind(convert):
		return p.helper("required").Call(p.exact(convert.Of))
	case to.Kind == term.TextKind && printsAsItself(from):
		return js.Name("String").Call(p.term(convert.Of))
	case to.Nullable && from.MayBeNull():
		return p.helper("unlessNull").Call(p.term(convert.Of), p.helper(converters[to.Kind]))
	}
	return p.helper(converters[to.Kind]).Call(p.term(convert.Of))
}

// keepsKind reports whether a value that is not null needs no work to have the other type.
func keepsKind(convert *term.Convert) bool {
	from, to := convert.Of.Type(), convert.Type()
	return from.Kind == to.Kind || to.Kind == term.DynamicKind || from.Kind == term.IntegerKind && to.Kind == term.NumberKind ||
		convert.IsSafe && (!from.IsPrimitive() || from.IsNumeric() && to.IsNumeric())
}

// isSilent reports whether a conversion does nothing when the program runs.
func isSilent(convert *term.Convert) bool {
	from, to := convert.Of.Type(), convert.Type()
	return keepsKind(convert) && from.Deferred == to.Deferred && (convert.IsSafe || !from.Nullable || to.MayBeNull())
}

// unconverted is a term without the conversions around it that do nothing.
func unconverted(t term.Term) term.Term {
	if convert, isConvert := t.(*term.Convert); isConvert && isSilent(convert) {
		return unconverted(convert.Of)
	}
	return t
}

// undeferred is a term without the Output that is only put around it.
func undeferred(t term.Term) term.Term {
	if convert, isConvert := t.(*term.Convert); isConvert && t.Type().Deferred && (!convert.Of.Type().Deferred || isSilent(convert)) {
		return undeferred(convert.Of)
	}
	return t
}
