package csharp

import (
	"slices"
	"strings"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// input prints all of a field, which alone may be left unset or wait for outputs.
func (e *emitter) input(x program.Expr) code {
	if binding := passedOn(x); e.absent[binding] || program.MayBeUnset(x) && !binding.Type.Deferred {
		return e.optional(binding, e.slot(x))
	} else if program.MayBeUnset(x) {
		return e.nullable(&program.Computed{Node: *x.Info(), Term: term.NewRead(binding)})
	} else if when, ok := x.(*program.When); ok {
		return e.when(when)
	} else if awaited, ok := x.(*program.Awaited); ok {
		return e.awaited(awaited)
	} else if computed, ok := x.(*program.Computed); ok && computed.Term.Type().Nullable && !x.Info().Type.IsUntyped() {
		return e.nullable(computed)
	}
	return e.value(x, asProperty)
}

// key is null ? null : (Input<string>)key
func (e *emitter) optional(binding *term.Binding, slot *model.Type) code {
	name := e.bound[binding]
	value := name
	if isValueType(binding.Type) && !binding.Type.Deferred {
		value = value.member("Value")
	}
	return text(name.flat(), " is null ? ", e.unset(slot).flat(), " : ", cast(e.inputType(slot), value).flat())
}

func (e *emitter) unset(slot *model.Type) code {
	if slot.Element != nil && e.inSecretField {
		return text("new()") // the property would fail for null
	} else if slot.Element != nil {
		return text("null!") // the SDKs' properties for collections do not admit that they may be null
	}
	return text("null")
}

// enabled ? new LoggingArgs { … } : null!
func (e *emitter) when(x *program.When) code {
	test, none := e.term(x.If, exactly), text("null!")
	if x.Else != nil {
		return ternary(test, e.given(x.If, true, func() code { return e.input(x.Value) }), e.given(x.If, false, func() code { return e.input(x.Else) }))
	}
	value := e.given(x.If, true, func() code { return e.input(x.Value) })
	switch flat := value.flat(); {
	case strings.HasPrefix(flat, "new()"):
		none = e.unset(e.slot(x))
	case e.slot(x).Plain && e.slot(x).Element != nil:
	case e.slot(x).Element != nil || e.slot(x).Kind == model.UnionType || e.slot(x).IsUntyped() || e.slot(x).Kind != model.ObjectType && program.IsDeferred(x.Value):
		// Otherwise null would be converted too, which fails.
		value, none = cast(e.inputType(e.slot(x)), value), e.unset(e.slot(x))
	case isStruct(e.slot(x)):
		none = text("null")
	}
	return ternary(test, value, none)
}

func (e *emitter) awaited(x *program.Awaited) code {
	if computed := asComputed(x.Value); computed != nil {
		applied := &term.Apply{Typed: term.Typed{Is: computed.Term.Type().Later()}, Awaits: x.Awaits, Body: computed.Term}
		return e.input(&program.Computed{Node: computed.Node, Term: applied})
	}
	return e.awaiting(x.Awaits, func() code { return e.known(x.Value) })
}

// asComputed returns the one term that x comes to, or nil if it holds an object.
func asComputed(x program.Expr) *program.Computed {
	when, isConditional := x.(*program.When)
	if !isConditional {
		computed, _ := x.(*program.Computed)
		return computed
	}
	present := asComputed(when.Value)
	if present == nil || when.Else != nil {
		return nil
	}
	value, typed := present.Term, term.Typed{Is: present.Term.Type().WithNull(true)}
	if !value.Type().MayBeNull() {
		value = &term.Convert{Typed: typed, Of: value}
	}
	return &program.Computed{Node: present.Node, Term: &term.Conditional{Typed: typed, If: when.If, Then: value, Else: &term.Null{Typed: typed}}}
}

// known prints what an Apply gives a field, which must not be an Input.
func (e *emitter) known(x program.Expr) code {
	when, isConditional := x.(*program.When)
	value := x
	if isConditional {
		value = when.Value
	}
	slot, member := either.Narrow(e.slot(x)), either.MemberFor(e.slot(x), either.TypeOf(value))
	list, isList := value.(*program.List)
	none := text("null!")
	var present func() code
	switch {
	case isList && takesArray(slot):
		present, none = func() code { return e.arrayOf(list, e.bareType(slot.Element), asItem) }, text("[]")
	case member.IsPrimitive() && isStruct(member) && isConditional:
		e.errorf(x.Info().Path, cannotWithdraw)
		present = func() code { return e.value(value, asItem) }
	case member.IsPrimitive(), member.Kind == model.ObjectType:
		present = func() code { return e.value(value, asItem) }
	default:
		// Apply looks inside an Input, but only one of just this type.
		present = func() code { return cast("Input<"+e.bareType(slot)+">", cast(e.inputType(slot), e.input(value))) }
	}
	if !isConditional {
		return present()
	} else if when.Else != nil {
		none = e.given(when.If, false, func() code { return e.known(when.Else) })
	}
	return ternary(e.term(when.If, exactly), e.given(when.If, true, present), none)
}

const cannotWithdraw = "The .NET SDK cannot leave this unset once it waits for an output. Give it a value in every case, or use another language."

// takesArray reports whether the items that are printed for a list have just its element's type.
func takesArray(list *model.Type) bool {
	return list.Kind == model.ListType && (list.Element.Kind == model.ObjectType || list.Element.IsPrimitive())
}

// repeatedList prints a list with loops among its items.
func (e *emitter) repeatedList(x *program.List, t *model.Type, at slotKind) code {
	switch {
	case at.isUntyped():
		return e.arrayOf(x, at.objectType(), at)
	case t.Plain && at == asProperty:
		return e.spread(x, e.inputType(t.Element), asPlainItem)
	case t.Plain:
		e.use(immutableNamespace)
		return e.arrayOf(x, e.inputType(t.Element), asPlainItem).method("ToImmutableArray")
	}
	element, items := "Input<"+e.bareType(t.Element)+">", asItem
	if t.Element.Kind == model.ObjectType {
		element = e.bareType(t.Element)
	} else if either.Narrow(t.Element).Kind == model.AnyType {
		element, items = "object", asObject
	}
	if at == asProperty {
		return e.arrayOf(x, element, items)
	}
	return cast("InputList<"+e.bareType(t.Element)+">", e.arrayOf(x, element, items))
}

// rules.Select(rule => new RuleArgs { … }).ToArray(), or (RuleArgs[])[first, .. others]
func (e *emitter) arrayOf(x *program.List, element string, at slotKind) code {
	if !slices.ContainsFunc(x.Items, program.IsRepeated) {
		return e.items("new "+element+"[]", x, at)
	} else if only, ok := x.Items[0].(*program.Repeated); ok && len(x.Items) == 1 {
		return e.array(&only.Each, func() code { return e.itemOf(only.Item, element, at) }).at(only.Path)
	}
	return prefixed("("+element+"[])", e.spread(x, element, at))
}

// [first, .. others]
func (e *emitter) spread(x *program.List, element string, at slotKind) code {
	parts := make([]code, len(x.Items))
	for i, item := range x.Items {
		repeated, ok := item.(*program.Repeated)
		if !ok {
			parts[i] = e.spanned(item, at)
			continue
		}
		each := func() code { return e.itemOf(repeated.Item, element, at) }
		if repeated.Each.IsOneRound() {
			parts[i] = e.array(&repeated.Each, each).within(primary)
		} else {
			parts[i] = e.rounds(&repeated.Each, inOrder, "Select", each)
		}
		parts[i] = code{head: layout.Span(repeated.Path, line(".. ", parts[i], ""))}
	}
	return brackets(parts)
}

// itemOf prints an item so that a lambda's result has the type element.
func (e *emitter) itemOf(x program.Expr, element string, at slotKind) code {
	c := e.spanned(x, at)
	if _, isObject := x.(*program.Object); isObject && !at.isUntyped() && element == e.bareType(x.Info().Type) {
		return c
	}
	return cast(element, c)
}
