package java

import (
	"formwork/internal/codegen/term"
)

var precedences = map[term.Operator]precedence{
	term.Or: disjunction, term.And: conjunction,
	term.Less: comparison, term.AtMost: comparison, term.Greater: comparison, term.AtLeast: comparison,
	term.Plus: sum, term.Minus: sum, term.Times: product, term.Rest: product,
}

func (e *emitter) operation(t *term.Operation) code {
	if collection, isEmpty := emptinessTest(t); collection != nil {
		return negatedUnless(isEmpty, e.value(collection).dot("isEmpty").asUnboxed())
	}
	first := t.Operands[0]
	switch t.Operator {
	case term.Not:
		return prefixed("!", e.value(first))
	case term.Negate:
		return prefixed("-", e.value(first))
	case term.IsNull, term.NotNull:
		return e.nullTest(first, t.Operator == term.IsNull)
	case term.OrElse:
		return e.orElse(first, t.Operands[1])
	case term.Equal, term.NotEqual:
		return e.equals(t)
	}
	left, right, binds := e.value(first), e.value(t.Operands[1]), precedences[t.Operator]
	if t.Operator == term.Or && left.binds == conjunction {
		left = code{doc: left.within(primary)}
	}
	if t.Operator == term.Or && right.binds == conjunction {
		right = code{doc: right.within(primary)}
	}
	return binary(left, string(t.Operator), right, binds)
}

// emptinessTest returns the collection whose size t compares with zero, or nil.
func emptinessTest(t *term.Operation) (collection term.Term, isEmpty bool) {
	size, isCall := t.Operands[0].(*term.Call)
	zero, isNumeral := t.Operands[len(t.Operands)-1].(*term.Numeral)
	if isCall && isNumeral && size.Function == "size" && zero.Text == "0" &&
		(t.Operator == term.Equal || t.Operator == term.NotEqual || t.Operator == term.Greater) {
		return size.Arguments[0], t.Operator == term.Equal
	}
	return nil, false
}

func negatedUnless(holds bool, c code) code {
	if holds {
		return c
	}
	return prefixed("!", c)
}

func (e *emitter) nullTest(t term.Term, isNull bool) code {
	method, operator := "isPresent", "!="
	if isNull {
		method, operator = "isEmpty", "=="
	}
	c := e.term(t)
	if c.optional {
		return c.dot(method).asUnboxed()
	}
	return binary(c.pinned(), operator, word("null"), equality)
}

// name.orElse("web"), or name != null ? name : fallback
func (e *emitter) orElse(first, second term.Term) code {
	c, fallback := e.term(first), e.value(second)
	if !c.optional && isCheap(first) {
		if unboxes(second) && second.Type().MayBeNull() {
			fallback = fallback.pinned()
		}
		return chosen(binary(c.pinned(), "!=", word("null"), equality), c, fallback)
	}
	if !c.optional {
		c = call(e.library("Optional")+".ofNullable", c.pinned())
	}
	if isCheap(second) {
		return c.dot("orElse", fallback)
	}
	return c.then("orElseGet", lambda("()", fallback))
}

// isCheap reports whether a term costs nothing to work out, and cannot fail.
func isCheap(t term.Term) bool {
	switch t := unwidened(t).(type) {
	case *term.Null, *term.Bool, *term.Numeral, *term.String, *term.Read:
		return true
	case *term.Member:
		return isCheap(t.Of)
	case *term.List, *term.Map:
		return len(term.Children(t)) == 0
	case *term.Pattern, *term.Construct, *term.Template, *term.Output, *term.StackOutput, *term.Export, *term.Field, *term.Index, *term.Operation,
		*term.Conditional, *term.Loop, *term.Call, *term.Convert, *term.Try, *term.Can, *term.Apply, *term.All, *term.Secret, *term.Unsecret:
	}
	return false
}

// equals uses == only beside a primitive, since it would compare two boxes by identity.
func (e *emitter) equals(t *term.Operation) code {
	is, isEqual := t.Operands[0].Type(), t.Operator == term.Equal
	left, right := e.value(t.Operands[0]), e.value(t.Operands[1])
	var c code
	switch {
	case is.Kind == term.TextKind && is.Nullable:
		c = right.dot("equals", left)
	case is.Kind == term.TextKind:
		c = left.dot("equals", right)
	case !is.Nullable && (left.unboxed || right.unboxed):
		return binary(left, string(t.Operator), right, equality)
	case is.Kind == term.NumberKind:
		c = call(e.helper("equal"), left, right) // Double.equals tells 0.0 from -0.0
	default:
		c = call(e.library("Objects")+".equals", left, right)
	}
	return negatedUnless(isEqual, c.asUnboxed())
}

// conditional keeps Java from unboxing a null, as it does where one branch is a primitive and the other a box.
func (e *emitter) conditional(t *term.Conditional) code {
	if test, isOperation := t.If.(*term.Operation); isOperation {
		if collection, isEmpty := emptinessTest(test); collection != nil && !isEmpty {
			t = &term.Conditional{Typed: t.Typed, If: term.NewOperation(term.Boolean, term.Equal, test.Operands...), Then: t.Else, Else: t.Then}
		}
	}
	condition, then, otherwise := e.value(t.If), e.value(t.Then), e.value(t.Else)
	switch thenIsNull, elseIsNull := isNullTerm(t.Then), isNullTerm(t.Else); {
	case thenIsNull != elseIsNull:
		// Beside null a primitive is boxed, and any other value gives its own type.
		isSettled := t.Is.IsPrimitive() && !t.Is.Deferred
		if thenIsNull || isSettled {
			then.pin = nil
		}
		if elseIsNull || isSettled {
			otherwise.pin = nil
		}
	case t.Is.MayBeNull() && unboxes(t.Then) && unboxes(t.Else):
		then, otherwise = then.pinned(), otherwise.pinned()
	}
	c := chosen(condition, then, otherwise)
	c.unboxed = !t.Is.MayBeNull() && (then.unboxed || otherwise.unboxed)
	return c
}

func chosen(condition, then, otherwise code) code {
	c := ternary(condition, then, otherwise)
	if needsPin(then) || needsPin(otherwise) {
		c.pin = func() code { return ternary(condition, then.pinned(), otherwise.pinned()) }
	}
	return c
}

// unboxes reports whether Java may take a term for a number or a truth value.
func unboxes(t term.Term) bool {
	t = unwidened(t)
	if conditional, isConditional := t.(*term.Conditional); isConditional {
		return unboxes(conditional.Then) || unboxes(conditional.Else)
	}
	return isBoxed(t.Type())
}

func isBoxed(t *term.Type) bool { return !t.Deferred && (t.IsNumeric() || t.Kind == term.BooleanKind) }
