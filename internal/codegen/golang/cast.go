package golang

import (
	"strconv"

	"formwork/internal/codegen/term"
)

// converted gives a term a type that it is known to have, or a wider one.
func converted(t term.Term, to *term.Type) term.Term {
	if t.Type().Equal(to) {
		return t
	}
	return &term.Convert{Typed: term.Typed{Is: to}, Of: t, IsSafe: true}
}

func present(t term.Term) term.Term { return converted(t, t.Type().WithNull(false)) }

// widens reports whether a conversion keeps the value, and only lets it be null, dynamic or deferred too.
func widens(t *term.Convert) bool {
	from, to := t.Of.Type(), t.Type()
	return to.Kind == term.DynamicKind || from.Kind == to.Kind && (to.Nullable || !from.Nullable)
}

func (p *printer) cast(t *term.Convert) code {
	from, to := t.Of.Type(), t.Type()
	switch {
	case from.Deferred:
		known := &term.Binding{Name: "value", Type: from.Now()}
		body := &term.Convert{Typed: term.Typed{Is: to.Now()}, Of: term.NewRead(known), IsSafe: t.IsSafe}
		p.isRead[known] = true
		return p.apply(&term.Apply{Typed: t.Typed, Awaits: []term.Await{{Output: t.Of, Binding: known}}, Body: body})
	case to.Deferred:
		return p.asOutput(converted(t.Of, to.Now()))
	case to.Kind == term.DynamicKind:
		return p.dynamic(t.Of)
	}
	p.mayFail = p.mayFail || t.MayFail()
	if _, isRecord := t.Of.(*term.Construct); isRecord && to.Nullable {
		return code{text: "&" + p.term(t.Of).text, level: unary}
	}
	switch {
	case from.Kind == to.Kind && from.Nullable && !to.Nullable && !t.IsSafe:
		return p.withNullOf(called(p.need("notNull"), p.exact(t.Of).text), from, to)
	case from.Kind == to.Kind && from.Nullable:
		return p.withNullOf(p.exact(t.Of), from, to)
	case from.Kind == to.Kind:
		return p.withNullOf(p.term(t.Of), from, to)
	case to.Element != nil:
		c := called(p.need(fromDynamic[to.Kind]), p.term(t.Of).text)
		if to.Nullable || t.IsSafe {
			return c
		}
		return called(p.need("notNull"), c.text)
	case from.Kind == term.TextKind && to.Kind == term.SDKKind:
		return p.asEnum(t)
	case fromDynamic[to.Kind] == "":
		return code{text: p.exact(t.Of).within(primary) + ".(" + p.goType(to) + ")"}
	case from.MayBeNull() && to.Nullable:
		return called(p.need("orNull"), p.need(fromDynamic[to.Kind]), p.term(t.Of).text)
	}
	return p.withNullOf(p.otherKind(t.Of, to.Kind), to.WithNull(false), to)
}

// rds.EngineType(engine), or (*rds.EngineType)(engine) for text that may be null
func (p *printer) asEnum(t *term.Convert) code {
	to := t.Type()
	if to.Nullable {
		return called("("+p.goType(to)+")", p.term(converted(t.Of, term.Text.WithNull(true))).text)
	}
	return called(p.goType(to), p.term(&term.Convert{Typed: term.Typed{Is: term.Text}, Of: t.Of}).text)
}

var fromDynamic = map[term.Kind]string{
	term.TextKind: "toText", term.IntegerKind: "toInt", term.NumberKind: "toNumber", term.BooleanKind: "toBool", term.ListKind: "toList", term.MapKind: "toMap",
}

// otherKind turns a value into a primitive, and fails for null.
func (p *printer) otherKind(t term.Term, to term.Kind) code {
	type change struct{ from, to term.Kind }
	value := p.term(t)
	if t.Type().Nullable {
		return called(p.need(fromDynamic[to]), value.text)
	}
	switch (change{t.Type().Kind, to}) {
	case change{term.IntegerKind, term.NumberKind}:
		if value.isConstant {
			value.isLoose = true
			return value
		}
		return called("float64", value.text)
	case change{term.IntegerKind, term.TextKind}:
		return called(p.standard("strconv")+".Itoa", value.text)
	case change{term.BooleanKind, term.TextKind}:
		return called(p.standard("strconv")+".FormatBool", value.text)
	case change{term.NumberKind, term.TextKind}:
		return called(p.need("numberText"), value.text)
	case change{term.NumberKind, term.IntegerKind}:
		return called(p.need("whole"), value.text)
	case change{term.TextKind, term.NumberKind}:
		return called(p.need("parseNumber"), value.text)
	case change{term.TextKind, term.IntegerKind}:
		return called(p.need("whole"), call(p.need("parseNumber"), value.text))
	case change{term.TextKind, term.BooleanKind}:
		return called(p.need("parseBool"), value.text)
	}
	return called(p.need(fromDynamic[to]), value.text)
}

// withNullOf takes or follows a pointer where only one of two types has null.
func (p *printer) withNullOf(c code, from, to *term.Type) code {
	switch {
	case from.Deferred || p.isPointer(from) == p.isPointer(to):
		return c
	case p.isPointer(from):
		return dereferenced(c)
	case to.IsPrimitive():
		return called("pulumi."+primitives[declaredKinds[to.Kind]].input+"Ref", c.text)
	}
	return called(p.need("pointerTo"), c.text)
}

// dynamic prints a term as an `any`. That never holds a pointer, a struct, or a nil slice or map, so nil alone is null.
func (p *printer) dynamic(t term.Term) code {
	if isNull(t) || t.Type().Kind == term.DynamicKind {
		return p.term(t)
	}
	c := p.untyped(t)
	if !isData(t.Type()) {
		return called(p.need("toData"), c.text)
	}
	c.isLoose = true
	return c
}

// untyped prints a value for an `any`, in which Go would take a large whole constant for an int that overflows.
func (p *printer) untyped(t term.Term) code {
	c := p.term(t)
	if _, err := strconv.ParseInt(c.text, 10, 32); err != nil && t.Type().Kind == term.NumberKind && !isNull(t) {
		return p.tightened(c, t.Type())
	}
	return c
}

// isData is true for primitives and dynamic values, and for lists and maps of them, with no null of their own.
func isData(t *term.Type) bool {
	return !t.Nullable && (t.IsPrimitive() || t.Kind == term.DynamicKind || t.Element != nil && isData(t.Element))
}
