package java

import (
	"formwork/internal/codegen/either"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

var converters = map[term.Kind]string{
	term.TextKind: "toText", term.IntegerKind: "toInteger", term.NumberKind: "toNumber", term.BooleanKind: "toBoolean",
	term.ListKind: "toList", term.MapKind: "toMap",
}

func (e *emitter) convert(t *term.Convert) code {
	from, to := t.Of.Type(), t.Is
	switch {
	case from.Deferred:
		known := &term.Binding{Name: "value", Type: from.Now()}
		body := &term.Convert{Typed: term.Typed{Is: to.Now()}, Of: term.NewRead(known), IsSafe: t.IsSafe}
		return e.term(&term.Apply{Typed: t.Typed, Awaits: []term.Await{{Output: t.Of, Binding: known}}, Body: body})
	case to.Deferred:
		now := &term.Convert{Typed: term.Typed{Is: to.Now()}, Of: t.Of, IsSafe: t.IsSafe}
		return e.generic(e.outputOf(canGiveNull(now)), to.Now(), e.value(now))
	case from.Kind == to.Kind:
		return e.withOrWithoutNull(t)
	case to.Kind == term.DynamicKind:
		return e.dynamic(t.Of)
	case to.Kind == term.SDKKind:
		// The text is cast where it is passed on, since the provider may take more than the SDK's enum has.
		return e.value(t.Of)
	}
	return e.otherKind(t)
}

func (e *emitter) withOrWithoutNull(t *term.Convert) code {
	from, to := t.Of.Type(), t.Is
	switch {
	case from.Nullable && !to.Nullable:
		c := e.term(t.Of)
		if c.optional {
			return c.dot("orElseThrow")
		} else if t.IsSafe || c.present {
			return c
		}
		return call(e.library("Objects")+".requireNonNull", c.pinned())
	case to.Nullable && !from.Nullable:
		return e.boxed(e.value(t.Of), to)
	}
	return e.value(t.Of)
}

// boxed makes a value nullable.
func (e *emitter) boxed(c code, t *term.Type) code {
	if !isBoxed(t) {
		return c
	}
	return code{doc: c.doc, binds: c.binds, pin: func() code { return call(e.typeOf(t)+".valueOf", c) }}
}

// dynamic prints a term as an Object that is made only of lists, maps and primitives.
func (e *emitter) dynamic(t term.Term) code {
	is := t.Type()
	if is.Kind == term.SDKKind {
		c := e.settled(is, e.term(t), func(known code) code { return e.plainData(known, either.OutputType(is.Schema, is.Declared)) })
		return code{doc: c.doc, binds: c.binds, pin: func() code { return call(e.library("Object")+".class.cast", c) }}
	}
	c := e.value(t)
	if holdsObjects(is) {
		return call(e.helper("toData"), c)
	}
	return code{doc: c.doc, binds: c.binds, pin: func() code {
		if isNullTerm(t) {
			return cast("Object", c)
		}
		return cast("Object", c.pinned())
	}}
}

func holdsObjects(t *term.Type) bool {
	return t.Holds(term.RecordKind) || t.Holds(term.SDKKind)
}

// plainData turns a value that an SDK gives as t into lists, maps and primitives.
func (e *emitter) plainData(c code, t *model.Type) code {
	switch {
	case t.Contains(model.ObjectType):
		return call(e.helper("toData"), e.jsonTree(c)) // which leaves out the fields that are absent
	case t.Contains(model.JSONType):
		return call(e.helper("toData"), c)
	case t.Kind == model.EnumType:
		return enumValue(c)
	case t.Kind == model.UnionType:
		return c.dot("either", word("Object.class::cast"), word("Object.class::cast"))
	}
	return c
}

func (e *emitter) otherKind(t *term.Convert) code {
	from, to := t.Of.Type(), t.Is
	var c code
	if inner, isConvert := t.Of.(*term.Convert); isConvert && to.Kind == term.IntegerKind && from.Equal(term.Number) && inner.Of.Type().Kind == term.DynamicKind {
		c = e.value(inner.Of) // toInteger reads it as a number first
	} else if holdsObjects(from) {
		c = e.dynamic(t.Of)
	} else {
		c = e.value(t.Of)
	}
	switch {
	case from.MayBeNull() && to.Nullable:
		return passedTo(e.helper(converters[to.Kind]+"OrNull"), c)
	case !from.Nullable && from.Kind == term.IntegerKind && to.Kind == term.NumberKind:
		c = cast("double", c)
	case !from.Nullable && to.Kind == term.TextKind && (from.Kind == term.IntegerKind || from.Kind == term.BooleanKind):
		c = call(e.typeOf(from)+".toString", c)
	default:
		c = passedTo(e.helper(converters[to.Kind]), c)
	}
	if c.unboxed = isBoxed(to); to.Nullable {
		return e.boxed(c, to)
	}
	return c
}
