package golang

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// input prints a term as one of its inputType.
func (p *printer) input(t term.Term) string {
	t = unwidened(t)
	held := t.Type()
	stem, isBuiltIn := builtInStem(held)
	choice, isChoice := t.(*term.Conditional)
	all, isAll := t.(*term.All)
	switch {
	case isNull(t):
		return "nil"
	case isChoice && (held.Deferred || held.Nullable && isBuiltIn):
		return p.chosen(choice, p.inputForm(held)).text
	case isAll && isGathered(all):
		return p.filled(all.Of, p.inputs(held)).text
	case held.Deferred && (stem == "" || !isBuiltIn || isIdentity(t)):
		return p.someOutputOrID(t)
	case held.Deferred:
		return p.term(t).text
	case stem == "" || !isBuiltIn:
		return call("pulumi.Any", p.dynamic(t).text)
	case p.isPointer(held):
		return call("pulumi."+stem+"FromPtr", p.term(t).text)
	case needsFormat(t):
		return call("pulumi.Sprintf", p.formatArguments(t.(*term.Template))...)
	case held.IsPrimitive():
		return call("pulumi."+stem, p.term(t).text)
	case isWrittenOut(t):
		return p.filled(t, p.inputs(held)).text
	case held.Nullable:
		return p.asOutput(t).text
	}
	return call("pulumi.To"+stem, p.term(t).text)
}

// unwidened leaves out the conversions that an input's interface makes needless.
func unwidened(t term.Term) term.Term {
	if apply, isApply := t.(*term.Apply); isApply && widenedOutput(apply) != nil {
		return unwidened(widenedOutput(apply))
	}
	convert, isConvert := t.(*term.Convert)
	if !isConvert || !widens(convert) {
		return t
	}
	from, to := convert.Of.Type(), convert.Type()
	if _, isBuiltIn := builtInStem(from); from.Kind != to.Kind && (from.Nullable || !isBuiltIn) {
		return t
	}
	return unwidened(convert.Of)
}

// untypedInput prints a term for a place that takes any input.
func (p *printer) untypedInput(t term.Term) string {
	switch t = unwidened(t); {
	case isNull(t):
		return "pulumi.Any(nil)"
	case !t.Type().Deferred:
		return p.input(t)
	case t.Type().Holds(term.RecordKind):
		return p.someOutput(converted(t, term.Dynamic.Later()))
	}
	if all, isAll := t.(*term.All); isAll && isGathered(all) || isConditional(t) {
		return p.input(t)
	}
	return p.someOutputOrID(t)
}

func (p *printer) computed(e *program.Computed, to slot, at valueStyle) string {
	t := e.Term
	from := p.operandOf("", t.Type(), t.Type().Nullable)
	fits := sameInGo(from, p.sdk, to.Type) && (to.pointer || !from.pointer)
	switch {
	case to.IsUntyped():
		return p.untypedInput(t)
	case !to.plain && fits && to.Innermost().Kind == model.EnumType:
		return p.enumInput(t, to)
	case !to.plain && fits:
		return p.input(t)
	case !to.plain:
		from.code = p.term(converted(t, t.Type().Later())).text
		return p.fromOutput(e.Path, from, to)
	case t.Type().Deferred:
		p.refuse(e.Path, "The Go SDK takes only a plain value here, and this is not known until deployment.")
		return p.term(t).text
	case !fits:
		p.mayFail = true
		return call(p.need("must"), call(p.need("convertTo")+"["+p.sdk.valueType(to.Type, to.pointer)+"]", p.term(t).text))
	case to.Element != nil && !to.Element.Plain && !at.bare:
		return p.input(present(t))
	}
	return p.term(converted(t, t.Type().WithNull(to.pointer || t.Type().Nullable))).text
}

// enumInput relies on an enum's values being inputs, and on its lists and maps holding those.
func (p *printer) enumInput(t term.Term, to slot) string {
	held := unwidened(t).Type()
	switch {
	case held.Deferred || held.Nullable:
		return p.term(converted(t, t.Type().Later())).text + ".(" + p.sdk.outputType(to.Type, p.isPointer(t.Type())) + ")"
	case held.Element != nil:
		return call(p.sdk.stem(to.Type), p.term(unwidened(t)).text)
	}
	return p.term(unwidened(t)).text
}

// slotType is the type of the field that an optional value fills.
func (p *printer) slotType(to slot, at valueStyle) string {
	switch {
	case to.IsUntyped():
		return "pulumi.Input"
	case to.plain && at.bare:
		return p.sdk.valueType(to.Type, to.pointer)
	case to.plain && to.pointer:
		return "*" + p.sdk.argumentType(to.Type)
	case to.plain:
		return p.sdk.argumentType(to.Type)
	case to.pointer:
		return p.sdk.stem(to.Type) + "PtrInput"
	}
	return p.sdk.stem(to.Type) + "Input"
}

// when writes this:
//
//	var logging s3.BucketLoggingPtrInput
//	if isLogged {
//		logging = &s3.BucketLoggingArgs{…}
//	}
func (p *printer) when(e *program.When, to slot, at valueStyle) string {
	return p.hoisted("value", func(name string) {
		p.Line("var ", name, " ", p.slotType(to, at))
		p.chooseValue(name+" = ", e, at)
	}).text
}

// chooseValue writes a statement that starts that way and ends with the value, under the conditions of a When.
func (p *printer) chooseValue(start string, e program.Expr, at valueStyle) {
	choice, isChoice := e.(*program.When)
	if !isChoice {
		p.statement(func() {
			p.Write(start)
			p.argument(e, at)
			p.Line()
		})
		return
	}
	p.Block("if "+p.term(choice.If).text+" {", "}", func() { p.nested(func() { p.chooseValue(start, choice.Value, at) }) })
	if choice.Else != nil {
		p.Block(" else {", "}", func() { p.nested(func() { p.chooseValue(start, choice.Else, at) }) })
	}
	p.Line()
}

// repeatedList starts with a literal of the items before the first that is repeated, and appends the others.
func (p *printer) repeatedList(e *program.List, first int, at valueStyle) string {
	at.implied = false
	goType, inside := p.collection(e, at)
	return p.hoisted("items", func(name string) {
		p.statement(func() {
			p.Write(name, " := ")
			p.composite(goType, first, func(i int) element { return p.element("", e.Items[i], inside) })
			p.Line()
		})
		inside.implied = false
		add := func(item program.Expr) {
			p.statement(func() {
				p.Write(name, " = append(", name, ", ")
				p.argument(item, inside)
				p.Line(")")
			})
		}
		for _, item := range e.Items[first:] {
			if repeated, isRepeated := item.(*program.Repeated); isRepeated {
				p.each(&repeated.Each, true, func() {}, func() { add(repeated.Item) })
			} else {
				add(item)
			}
		}
	}).text
}

// awaited builds the SDK's plain structs inside ApplyT, which then gives the output that the field takes.
func (p *printer) awaited(e *program.Awaited, to slot, at valueStyle) {
	if to.plain {
		p.refuse(e.Path, "The Go SDK takes only a plain value here, and this is not known until deployment.")
	}
	at.bare = true
	f := p.whenKnown(e.Awaits, func() string {
		value := e.Value
		for choice, isChoice := value.(*program.When); isChoice; choice, isChoice = value.(*program.When) {
			if choice.Else == nil {
				p.under("if "+p.term(term.Negated(choice.If)).text, func() { p.Line("return nil") })
				value = choice.Value
			} else {
				p.under("if "+p.term(choice.If).text, func() { p.chooseValue("return ", choice.Value, at) })
				value = choice.Else
			}
		}
		p.chooseValue("return ", value, at)
		return p.sdk.valueType(to.Type, to.pointer)
	})
	p.Line(f.opening)
	p.Append(f.body)
	p.Write(f.closing)
	if !to.IsUntyped() {
		p.Write(".(", p.sdk.outputType(to.Type, to.pointer), ")")
	}
}
