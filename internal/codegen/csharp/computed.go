package csharp

import (
	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// computed prints a term for a place that an SDK declares as to.
func (e *emitter) computed(x *program.Computed, to *model.Type, at slotKind) code {
	t := x.Term.Type()
	switch {
	case at == asJSON && t.Deferred && t.Kind == term.DynamicKind:
		return e.changed(x.Term, e.asElement)
	case at == asJSON && t.Deferred:
		return e.own(x.Term, exactly)
	case at == asJSON:
		return e.anyObject(x.Term)
	case at == asObject && t.MayBeNull():
		return e.untyped(x.Term).forgiven()
	case at == asObject:
		return e.untyped(x.Term)
	case to.Element == nil:
		return e.term(x.Term, exactly)
	}
	if all, ok := x.Term.(*term.All); ok && at == asProperty && !to.Plain && to.Element.IsPrimitive() {
		if c, isTaken := e.outputsAsTheyAre(all.Of); isTaken {
			return c
		}
	}
	return e.collectionFor(x, to, at)
}

// untyped prints a term for Pulumi to send as whatever it is.
func (e *emitter) untyped(t term.Term) code {
	if t = narrowed(t); !t.Type().Deferred {
		return e.anyObject(t)
	}
	c := e.term(t, exactly)
	if c.isImmutableArray() && t.Type().Nullable {
		return e.owning(c, t.Type(), true)
	}
	return c
}

// outputsAsTheyAre uses that an input takes a collection of outputs, in which Pulumi tells secrets and unknowns item by item.
func (e *emitter) outputsAsTheyAre(collection term.Term) (code, bool) {
	var rows []layout.Doc
	if list, ok := collection.(*term.List); ok {
		for _, item := range list.Items {
			rows = append(rows, line("", e.inputOf(item), ","))
		}
		return initializer("new()", rows), true
	} else if entries, ok := collection.(*term.Map); ok {
		for _, entry := range entries.Entries {
			key, isLiteral := entry.Key.(*term.String)
			if !isLiteral {
				return code{}, false
			}
			rows = append(rows, line("["+quote(key.Text)+"] = ", e.inputOf(entry.Value), ","))
		}
		return initializer("new()", rows), true
	} else if collection.Type().Kind == term.ListKind {
		return e.own(collection, exactly), true
	}
	return code{}, false
}

func (e *emitter) collectionFor(x *program.Computed, to *model.Type, at slotKind) code {
	t := x.Term.Type()
	if to.Plain && at == asProperty && to.Kind == model.ListType && !t.Deferred && to.Element.IsPrimitive() {
		return e.plainList(e.sequence(x.Term), to)
	}
	c := e.changed(x.Term, func(value code) code {
		switch {
		case to.Plain && at == asProperty && to.Kind == model.ListType:
			return e.plainList(value, to)
		case to.Plain && at == asProperty && to.Element.Plain:
			return e.owning(value, t.Now(), true)
		case to.Plain && at == asProperty:
			e.use(linqNamespace)
			return e.mapped(value, true, "To", 1, func(item code) code { return cast(e.inputType(to.Element), item) })
		case at == asProperty && isTakenAsItIs(to):
			return value
		}
		return e.immutable(x.Path, value, t.Now(), to, 1)
	})
	if t.Holds(term.DynamicKind) || t.Element.Nullable {
		return c.forgiven()
	}
	return c
}

// isTakenAsItIs reports whether the SDK's property converts an array or a dictionary.
func isTakenAsItIs(collection *model.Type) bool {
	return collection.Element.IsPrimitive() || collection.Element.Kind == model.EnumType || either.Narrow(collection.Element).Kind == model.AnyType
}

// changed changes the value of a term. Of a deferred one it adds to the Apply that is there, if any.
func (e *emitter) changed(t term.Term, change func(code) code) code {
	if apply, ok := t.(*term.Apply); ok && !apply.IsPath {
		return e.awaiting(apply.Awaits, func() code { return change(e.term(apply.Body, exactly)) })
	} else if ok {
		r := e.finished(e.read(t, true))
		r.code = change(r.code)
		return r.whole()
	}
	c := e.term(t, exactly)
	if !t.Type().Deferred {
		return change(c)
	}
	return reading{output: &c, code: change(c.known(parameter))}.whole()
}

// immutable returns a value of type t as the SDK's collections hold their items.
func (e *emitter) immutable(path model.Path, value code, t *term.Type, to *model.Type, depth int) code {
	if t.Kind == term.SDKKind {
		return value
	}
	if to = either.Narrow(to); t.Element == nil || to.Element == nil {
		from := model.Any
		if t.IsPrimitive() {
			from = &model.Type{Kind: primitiveKinds[t.Kind]}
		}
		return conversion{emitter: e, path: path}.convert(value, from, to, depth)
	}
	if value.sdk != nil && value.sdk.Element != nil && either.Key(value.sdk) == either.Key(to) {
		return value
	}
	e.use(immutableNamespace)
	return e.mapped(value, to.Kind == model.MapType, "ToImmutable", depth, func(item code) code {
		return e.immutable(path, item.as(elementOf(value.sdk)), t.Element, to.Element, depth+1)
	})
}

var primitiveKinds = map[term.Kind]model.TypeKind{
	term.TextKind: model.StringType, term.IntegerKind: model.IntegerType, term.NumberKind: model.NumberType, term.BooleanKind: model.BooleanType,
}

// nullable prints a field that null leaves unset.
func (e *emitter) nullable(x *program.Computed) code {
	t := x.Term.Type()
	with := func(other term.Term) *program.Computed { return &program.Computed{Node: x.Node, Term: other} }
	if present := narrowed(x.Term); present != x.Term {
		return e.input(with(present))
	} else if choice, ok := x.Term.(*term.Conditional); ok && isNull(choice.Else) {
		return e.when(&program.When{Node: x.Node, If: choice.If, Value: with(choice.Then)})
	} else if ok && isNull(choice.Then) {
		return e.when(&program.When{Node: x.Node, If: term.Negated(choice.If), Value: with(choice.Else)})
	}
	switch {
	case t.Element != nil:
		return e.nullableCollection(x)
	case isValueType(t) && t.Deferred && !e.inSecretField && e.slot(x).Kind != model.UnionType:
		return e.helper("OrUnset", e.own(x.Term, exactly))
	case isValueType(t) && t.Deferred:
		return e.mustBeSet(x)
	case isValueType(t):
		return e.term(x.Term, exactly) // C# lifts the conversion to an Input, so that null stays null
	}
	return e.term(x.Term, exactly).forgiven()
}

// narrowed undoes the conversions that only make t nullable or an output, which a field does not need.
func narrowed(t term.Term) term.Term {
	if converted, ok := t.(*term.Convert); ok && t.Type().Deferred {
		return narrowed(converted.Of)
	} else if apply, ok := t.(*term.Apply); ok && withoutNull(apply.Body) != apply.Body {
		return withBody(apply, withoutNull(apply.Body))
	}
	return withoutNull(t)
}

// withBody is an Apply with another body, or only the output where that is all that the body reads.
func withBody(apply *term.Apply, body term.Term) term.Term {
	if read, ok := body.(*term.Read); ok && len(apply.Awaits) == 1 && read.Binding == apply.Awaits[0].Binding {
		return apply.Awaits[0].Output
	}
	return &term.Apply{Typed: term.Typed{Is: body.Type().Later()}, Awaits: apply.Awaits, Body: body}
}

func isNull(t term.Term) bool {
	_, found := narrowed(t).(*term.Null)
	return found
}

// mustBeSet stops the deployment where the value turns out null, rather than send a made-up zero.
func (e *emitter) mustBeSet(x *program.Computed) code {
	if apply, ok := x.Term.(*term.Apply); ok {
		if choice, ok := apply.Body.(*term.Conditional); ok {
			if _, hasNull := besideNull(choice); hasNull {
				e.errorf(x.Path, cannotWithdraw)
			}
		}
	}
	return e.changed(x.Term, func(value code) code { return value.within(primary).forgiven().member("Value") })
}

func (e *emitter) nullableCollection(x *program.Computed) code {
	t, to := x.Term.Type(), either.MemberFor(e.slot(x), x.Type)
	if !t.Deferred && !to.Plain && !e.inSecretField && isTakenAsItIs(to) && e.slot(x).Kind != model.UnionType {
		c := e.helper(map[term.Kind]string{term.ListKind: "ListOrUnset", term.MapKind: "MapOrUnset"}[t.Kind], e.own(x.Term, exactly))
		if t.Element.MayBeNull() {
			return c.forgiven()
		}
		return c
	} else if !t.Deferred {
		present := &term.Convert{Typed: term.Typed{Is: t.WithNull(false)}, Of: x.Term, IsSafe: true}
		return e.when(&program.When{Node: x.Node, If: term.NewOperation(term.Boolean, term.NotNull, x.Term), Value: &program.Computed{Node: x.Node, Term: present}})
	}
	// Only an immutable collection may be null inside an output.
	c := e.changed(x.Term, func(value code) code {
		if value.sdk != nil && value.sdk.Element != nil && either.Key(value.sdk) == either.Key(to) {
			return value
		}
		changed := e.owning(value, t.Now(), true).unlessNull(func(c code) code { return e.immutable(x.Path, c, t.Now(), to, 1) })
		if t.Kind == term.ListKind {
			return binary(changed, "??", text("default"))
		}
		return changed
	})
	if t.Kind == term.MapKind || t.Element.MayBeNull() {
		return c.forgiven()
	}
	return c
}
