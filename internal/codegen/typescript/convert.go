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
	case to.Kind == term.SDKKind && from.Kind == term.TextKind:
		return p.term(convert.Of).As(p.typeOf(to))
	case isSilent(convert):
		if value := p.term(convert.Of); to.MayBeNull() || from.Deferred || p.seemsPresent(convert.Of) {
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
	t = shortened(t)
	if convert, isConvert := t.(*term.Convert); isConvert && t.Type().Deferred && (!convert.Of.Type().Deferred || isSilent(convert)) {
		return undeferred(convert.Of)
	}
	return t
}

// passesOn returns what an Apply or a Loop goes over, if all it does is to convert each value silently, and that
// value's type before and after.
func passesOn(t term.Term) (over term.Term, from, to *term.Type) {
	var binding *term.Binding
	var result term.Term
	if apply, isApply := t.(*term.Apply); isApply && len(apply.Awaits) == 1 {
		over, binding, result = apply.Awaits[0].Output, apply.Awaits[0].Binding, apply.Body
	} else if loop, isLoop := t.(*term.Loop); isLoop && loop.Over != nil && loop.If == nil && loop.Over.Type().Kind == t.Type().Kind {
		if key, isRead := loop.ItemKey.(*term.Read); loop.ItemKey == nil || isRead && key.Binding == loop.Key && !loop.Groups {
			over, binding, result = loop.Over, loop.Value, loop.Item
		}
	}
	if over == nil {
		return nil, nil, nil
	}
	if read, isRead := unconverted(shortened(unconverted(result))).(*term.Read); !isRead || read.Binding != binding {
		return nil, nil, nil
	}
	return over, binding.Type, result.Type()
}

// shortened leaves out an Apply or a Loop that changes neither the values nor what the compiler can do with them,
// and takes an Apply that only reads fields for a path.
func shortened(t term.Term) term.Term {
	if over, from, to := passesOn(t); over != nil && serves(from, to) {
		return shortened(over)
	}
	if apply, isApply := t.(*term.Apply); isApply && !apply.IsPath && readsOnlyFields(apply) {
		path := *apply
		path.Body, path.IsPath = unconverted(apply.Body), true
		path.Is = path.Body.Type().Later()
		return &path
	}
	return t
}

func readsOnlyFields(apply *term.Apply) bool {
	body := unconverted(apply.Body)
	start, steps := stepsOf(body)
	read, isRead := start.(*term.Read)
	return isRead && len(apply.Awaits) == 1 && read.Binding == apply.Awaits[0].Binding && len(steps) > 0 && serves(body.Type(), apply.Body.Type()) &&
		all(steps, func(step term.Term) bool { _, isField := step.(*term.Field); return isField })
}

// serves reports whether a value of one type can stand wherever the other is wanted, and take the same callbacks.
func serves(from, to *term.Type) bool {
	if from.Nullable && !to.Nullable || from.Deferred != to.Deferred {
		return false
	}
	return from.WithNull(to.Nullable).Equal(to) || from.Kind == term.DynamicKind && to.IsPrimitive() || from.IsNumeric() && to.IsNumeric() || from.Kind == to.Kind && from.Element != nil && serves(from.Element, to.Element)
}
