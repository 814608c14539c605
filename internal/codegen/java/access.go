package java

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// change rewrites the code for a value that is present.
type change func(code) code

func unchanged(c code) code { return c }

// step changes a value, inside its Optional if it has one.
func (e *emitter) step(c code, next change) code {
	if !c.optional {
		return next(c)
	}
	defer e.enter()()
	name := e.locals.Declare("it", "")
	present := code{doc: layout.Text(name), declared: c.declared}
	body, method := next(present), "map"
	if body.doc == present.doc {
		return c
	} else if body.optional {
		method = "flatMap"
	}
	changed := c.link(method, lambda(name, body).doc)
	changed.optional, changed.declared = true, body.declared
	return changed
}

// settled applies last to the value of a term of type t, which c gives. It yields null in place of an empty Optional.
func (e *emitter) settled(t *term.Type, c code, last change) code {
	if t.Deferred {
		defer e.enter()()
		name := e.locals.Declare("value", "")
		known := code{doc: layout.Text(name), optional: c.optional, declared: c.declared}
		if body := e.settled(t.Now(), known, last); body.doc != known.doc {
			return c.then("applyValue", lambda(name, body))
		}
		return c
	}
	if c = e.step(c, last); c.optional {
		return c.link("orElse", layout.Text("null"))
	}
	return c
}

// inside takes a step into a value, which in a path may be null.
func (e *emitter) inside(of term.Term, next change) code {
	c := e.term(of)
	if of.Type().Nullable && !c.optional && !c.present {
		c = call(e.library("Optional")+".ofNullable", c.pinned())
		c.optional = true
	}
	return e.step(c, next)
}

// status.flatMap(it -> it.owner())
func (e *emitter) getter(t *term.Field) code {
	return e.inside(t.Of, func(object code) code {
		c, declared := object.dot(methodName(t.Property)), t.Property.Type
		c.declared, c.present = declared, declared.Element != nil
		c.optional = !t.Property.Required && !c.present
		return c
	})
}

// names.get(0), or Fn.getOrThrow(ports, name)
func (e *emitter) index(t *term.Index) code {
	kind, isPosition := t.Of.Type().Kind, t.Key.Type().Kind == term.IntegerKind
	return e.inside(t.Of, func(of code) code {
		declared := of.declared
		isJSON := declared != nil && declared.Kind == model.JSONType
		switch {
		case isJSON && isPosition:
			of = of.dot("getAsJsonArray")
		case isJSON:
			of = of.dot("getAsJsonObject")
		case kind == term.DynamicKind && isPosition:
			of = cast(e.library("List")+"<?>", of)
		case kind == term.DynamicKind:
			of = cast(e.library("Map")+"<?, ?>", of)
		case kind == term.MapKind && !t.Exists && !e.inPath:
			return call(e.helper("getOrThrow"), of.pinned(), e.value(t.Key))
		}
		c := of.dot("get", e.value(t.Key))
		if c.declared = declared; declared != nil && !isJSON {
			c.declared = declared.Element
		}
		c.present = t.Of.Type().Element != nil && !t.Of.Type().Element.MayBeNull()
		return c
	})
}
