package csharp

import (
	"slices"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/term"
)

func (e *emitter) operation(t *term.Operation, w want) code {
	first := t.Operands[0]
	switch t.Operator {
	case term.Not:
		return prefixed("!", e.term(first, exactly))
	case term.Negate:
		return prefixed("-", e.term(first, exactly).within(primary))
	case term.IsNull, term.NotNull:
		return e.nullTest(first, t.Operator == term.IsNull)
	case term.And, term.Or:
		left := e.term(first, exactly)
		return binary(left, string(t.Operator), e.given(first, t.Operator == term.And, func() code { return e.term(t.Operands[1], exactly) }))
	case term.OrElse:
		if !t.Type().MayBeNull() {
			w = targeted
		}
		return binary(e.own(first, exactly), "??", e.own(t.Operands[1], w))
	case term.Plus, term.Minus, term.Times, term.Rest:
		operands := e.alike(t.Operands)
		return binary(operands[0], string(t.Operator), operands[1])
	}
	left, right := e.term(first, compared(first)), e.term(t.Operands[1], compared(t.Operands[1]))
	if isTracked(first) && left.flat() == right.flat() {
		// The compiler takes an operator between a variable and itself for a slip.
		if slices.Contains([]term.Operator{term.Equal, term.AtMost, term.AtLeast}, t.Operator) {
			return call("Equals", left, right)
		}
		return prefixed("!", call("Equals", left, right))
	}
	return binary(left, string(t.Operator), right)
}

// compared leaves out the casts that a comparison does not need.
func compared(t term.Term) want {
	if _, isChoice := t.(*term.Conditional); isChoice {
		return exactly
	}
	return boxed
}

func (e *emitter) nullTest(of term.Term, isNull bool) code {
	value := e.term(of, exactly)
	if value.isImmutableArray() && isNull {
		return value.member("IsDefault")
	} else if value.isImmutableArray() {
		return prefixed("!", value.member("IsDefault"))
	}
	test := map[bool]string{true: " is null", false: " is not null"}[isNull]
	return code{head: layout.Concat(e.owning(value, of.Type(), false).within(unary).doc(), layout.Text(test)), rank: relational}
}

// given prints what runs only where a test has that outcome, in which the compiler knows some values not to be null.
func (e *emitter) given(test term.Term, outcome bool, body func() code) code {
	outer := e.tested
	e.tested = slices.Concat(outer, e.provenBy(test, outcome))
	defer func() { e.tested = outer }()
	return body()
}

func (e *emitter) provenBy(test term.Term, outcome bool) []string {
	operation, ok := test.(*term.Operation)
	if !ok {
		return nil
	}
	switch operator, first := operation.Operator, operation.Operands[0]; {
	case operator == term.Not:
		return e.provenBy(first, !outcome)
	case operator == term.And && outcome, operator == term.Or && !outcome:
		return append(e.provenBy(first, outcome), e.provenBy(operation.Operands[1], outcome)...)
	case (operator == term.NotNull && outcome || operator == term.IsNull && !outcome) && isTracked(first):
		return []string{e.term(first, exactly).flat()}
	}
	return nil
}

// isTracked reports whether the compiler remembers a test of t for null.
func isTracked(t term.Term) bool {
	if member, ok := t.(*term.Member); ok {
		return isTracked(member.Of)
	} else if field, ok := t.(*term.Field); ok {
		return isTracked(field.Of)
	} else if converted, ok := t.(*term.Convert); ok && converted.IsSafe {
		return converted.Of.Type().Kind == t.Type().Kind && isTracked(converted.Of)
	}
	_, isRead := t.(*term.Read)
	return isRead
}

func (e *emitter) choice(t *term.Conditional, w want) code {
	branches := []term.Term{t.Then, t.Else}
	wants := []want{wantOf(branches, 0), wantOf(branches, 1)}
	switch other, hasNull := besideNull(t); {
	case w == targeted, w == boxed && t.Type().Kind == term.DynamicKind:
		wants = []want{targeted, targeted}
	case hasNull && !isValueType(t.Type()) && t.Type().Kind != term.DynamicKind:
		// The null alone makes the result nullable.
		i := slices.Index(branches, other)
		branches[i], wants[i], wants[1-i] = withoutNull(other), exactly, targeted
	}
	test := e.term(t.If, exactly)
	return ternary(test,
		e.given(t.If, true, func() code { return e.own(branches[0], wants[0]) }),
		e.given(t.If, false, func() code { return e.own(branches[1], wants[1]) }))
}

// besideNull returns the other branch, where just one is null.
func besideNull(t *term.Conditional) (other term.Term, found bool) {
	_, thenIsNull := t.Then.(*term.Null)
	if _, elseIsNull := t.Else.(*term.Null); elseIsNull {
		return t.Then, !thenIsNull
	}
	return t.Else, thenIsNull
}

// withoutNull undoes a conversion that only admits null.
func withoutNull(t term.Term) term.Term {
	if converted, ok := t.(*term.Convert); ok && converted.Of.Type().WithNull(true).Equal(t.Type()) {
		return converted.Of
	}
	return t
}
