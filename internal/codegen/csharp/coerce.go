package csharp

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// own prints a term with the program's own type for it.
func (e *emitter) own(t term.Term, w want) code {
	if _, isApply := t.(*term.Apply); isApply {
		return e.changed(t, func(value code) code { return e.owning(value, t.Type().Now(), true) }).as(nil)
	}
	return e.owning(e.term(t, w), t.Type(), w == exactly)
}

// readable prints a collection that is only read, which an SDK's will do for.
func (e *emitter) readable(t term.Term) code {
	c := e.term(t, exactly)
	if element := elementOf(c.sdk); t.Type().Element != nil && !t.Type().Nullable && (element == nil || element.Element == nil && !element.IsUntyped()) {
		return c
	}
	return e.owning(c, t.Type(), true)
}

func (c code) isImmutableArray() bool { return c.sdk != nil && c.sdk.Kind == model.ListType }

// owning copies an SDK's collections into arrays and dictionaries.
func (e *emitter) owning(c code, t *term.Type, isExact bool) code {
	if c.sdk == nil {
		return c
	} else if !t.Deferred {
		return e.copied(c, t, isExact, 1).as(nil)
	} else if known := e.copied(c.known(parameter), t.Now(), true, 1); known.flat() != parameter {
		return c.method("Apply", lambda(parameter, known))
	}
	return c.as(nil)
}

func (e *emitter) copied(c code, t *term.Type, isExact bool, depth int) code {
	sdk := c.sdk
	switch {
	case sdk == nil:
		return c
	case sdk.Kind == model.JSONType && c.optional:
		return e.helper("FromJson", binary(c, "??", text("default")))
	case sdk.Kind == model.JSONType:
		return e.helper("FromJson", c)
	case t.Element == nil && t.MayBeNull() && !c.optional && (isExact || isValueType(t)):
		return cast(e.typeOf(t), c)
	case t.Element == nil:
		return c
	}
	copyOf := func(of code) code {
		e.use(linqNamespace)
		return e.mapped(of, t.Kind == term.MapKind, "To", depth, func(item code) code { return e.copied(item.as(sdk.Element), t.Element, true, depth+1) })
	}
	switch {
	case !t.Nullable:
		return copyOf(c)
	case t.Kind == term.MapKind:
		return c.unlessNull(copyOf)
	case sdk.Element == nil || sdk.Element.Element == nil && !sdk.Element.IsUntyped():
		return e.helper("OrNull", c)
	}
	return e.helper("OrNull", c).unlessNull(copyOf)
}

// widens reports whether C# makes the conversion by itself.
func widens(t *term.Convert) bool {
	from, to := t.Of.Type(), t.Type()
	if to.Deferred || to.Kind == term.DynamicKind {
		return !to.Deferred && !from.Holds(term.RecordKind)
	}
	return (from.Kind == to.Kind || from.Kind == term.IntegerKind && to.Kind == term.NumberKind) && (to.Nullable || !from.Nullable)
}

var converters = map[term.Kind]string{
	term.TextKind: "ToText", term.IntegerKind: "ToInteger", term.NumberKind: "ToNumber", term.BooleanKind: "ToBoolean",
	term.ListKind: "ToList", term.MapKind: "ToMap",
}

func (e *emitter) convert(t *term.Convert, w want) code {
	from, to := t.Of.Type(), t.Type()
	switch {
	case to.Deferred:
		return wrapped("Output.Create", e.term(t.Of, exactly))
	case widens(t):
		return e.widened(t, w)
	case to.Kind == term.DynamicKind:
		return e.helper("Plain", e.own(t.Of, boxed))
	case from.Kind == to.Kind:
		return e.notNull(t, t.IsSafe)
	case to.Kind == term.SDKKind:
		return e.helper("ToEnum<"+e.typeOf(to)+">", e.own(t.Of, exactly))
	case to.Kind == term.TextKind && !to.Nullable && isNatural(t.Of):
		return e.term(t.Of, exactly).method("ToString")
	case to.Nullable:
		return e.helper(converters[to.Kind]+"OrNull", e.anyObject(t.Of))
	}
	return e.helper(converters[to.Kind], e.anyObject(t.Of))
}

func (e *emitter) widened(t *term.Convert, w want) code {
	to := t.Type()
	var c code
	switch {
	case to.Kind == term.DynamicKind:
		c = e.anyObject(t.Of)
	case w == exactly && !to.IsNumeric():
		c = e.own(t.Of, exactly)
	case w == exactly:
		c = e.own(t.Of, boxed)
	default:
		c = e.own(t.Of, w)
	}
	if w == exactly {
		return cast(e.typeOf(to), c)
	}
	return c
}

// anyObject prints a term for a place that takes any object, which may be an SDK's collection.
func (e *emitter) anyObject(t term.Term) code {
	c := e.term(t, boxed)
	if c.sdk != nil && (c.sdk.Contains(model.JSONType) || c.isImmutableArray() && t.Type().Nullable) {
		return e.owning(c, t.Type(), false)
	}
	return c.as(nil)
}

// notNull takes null out of a type. Unless the value is known to be there, or is about to be read, that is checked.
func (e *emitter) notNull(t *term.Convert, needsNoCheck bool) code {
	c := e.term(t.Of, exactly)
	sdk := c.sdk
	switch {
	case c.isImmutableArray() && needsNoCheck, sdk != nil && !c.isImmutableArray() && !c.optional:
		return c
	case c.isImmutableArray():
		return e.helper("Required", e.owning(c, t.Of.Type(), true))
	case !needsNoCheck && !isValueType(t.Type()):
		return e.helper("Required", c).as(sdk)
	case !slices.Contains(e.tested, c.flat()):
		c = c.within(primary).forgiven()
	}
	if isValueType(t.Type()) {
		c = c.member("Value")
	}
	c.sdk, c.optional = sdk, false
	return c
}

// receiver prints a term whose member is read next, which fails for null by itself.
func (e *emitter) receiver(t term.Term) code {
	if converted, ok := t.(*term.Convert); ok && converted.Of.Type().Equal(t.Type().WithNull(true)) && converted.Of.Type().Nullable {
		return e.notNull(converted, true)
	}
	c := e.term(t, exactly)
	c.optional = c.optional || c.sdk == nil && t.Type().Nullable
	return c
}

// path prints a Field or an Index.
func (e *emitter) path(t term.Term) code { return e.finished(e.steps(t, true)).code }

// finished gives an SDK's list that lies beyond a null the one form that such lists have.
func (e *emitter) finished(r reading) reading {
	if sdk := r.sdk; r.nullable && r.isImmutableArray() {
		r.code, r.nullable = binary(r.code, "??", text("default")).as(sdk), false
	}
	r.optional = r.nullable
	return r
}
