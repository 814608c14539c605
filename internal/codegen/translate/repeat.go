package translate

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/term"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Repetition is how a resource or a block repeats.
type Repetition struct {
	*term.Each
	// Label tells an instance from the others, as text. IsKeyed means that instances are found by it, and not by position.
	Label   term.Term
	IsKeyed bool
	// IsNegative tests for a count that Terraform refuses, where a loop would only make nothing. It is nil if none can be.
	IsNegative term.Term
	names      *names
}

// Inside runs work with the names that the repetition binds.
func (t *Translator) Inside(r *Repetition, work func()) {
	if r == nil {
		work()
		return
	}
	t.withNames(r.names, func() { t.guarded(work) })
}

const tooLate = "Pulumi has to know %s before it deploys, and this waits for an output or a secret. Give it through a variable."

// Count translates a resource's count.
func (t *Translator) Count(v *model.Value) *Repetition {
	count := t.whole(func() Value { return t.convert(t.entered(v), integerShape) }).term
	if count.Type().Deferred {
		t.needEarly(count)
		t.refuse(tooLate, "how many there are")
	}
	index := Value{term: term.NewInteger(0), shape: integerShape}
	r := &Repetition{Each: &term.Each{If: oneOrNone(count)}}
	if r.If == nil {
		r.Count, r.Value = count, &term.Binding{Name: "index", Type: term.Integer, IsPosition: true}
		index.term, t.counted[r.Value] = term.NewRead(r.Value), listCountedBy(count)
		if t.mayBeNegative(count) {
			r.IsNegative = term.NewOperation(term.Boolean, term.Less, count, term.NewInteger(0))
		}
	} else if condition, isConditional := t.parsedAs(v).(*hclsyntax.ConditionalExpr); isConditional {
		r.names = t.knowing(condition.Condition, hclfile.Scalar(condition.TrueResult).Literal() == "1")
	}
	r.Label, r.names = t.convert(index, textShape).term, r.names.with("count.index", always(index))
	return r
}

// mayBeNegative reports true wherever it cannot tell.
func (t *Translator) mayBeNegative(number term.Term) bool {
	if literal := writtenAs(number); literal != nil {
		return strings.HasPrefix(literal.Text, "-")
	} else if read, isRead := number.(*term.Read); isRead {
		return t.definitions[read.Binding] == nil || t.negative[read.Binding]
	} else if choice, isChoice := number.(*term.Conditional); isChoice {
		return t.mayBeNegative(choice.Then) || t.mayBeNegative(choice.Else)
	}
	call, isCall := number.(*term.Call)
	operation, isOperation := number.(*term.Operation)
	convert, isConvert := number.(*term.Convert)
	switch {
	case isCall && slices.Contains([]string{"size", "length", "strlen", "abs"}, call.Function):
		return false
	case isCall && (call.Function == "max" || call.Function == "min"), isConvert && convert.Of.Type().IsNumeric(),
		isOperation && (operation.Operator == term.Plus || operation.Operator == term.Times):
		return slices.ContainsFunc(term.Children(number), t.mayBeNegative)
	}
	return true
}

// listCountedBy returns the list in `length(list)` or `condition ? length(list) : 0`, or nil.
func listCountedBy(count term.Term) term.Term {
	if choice, isChoice := count.(*term.Conditional); isChoice && writtenAs(choice.Else).Literal() == "0" {
		return listCountedBy(choice.Then)
	} else if call, isCall := count.(*term.Call); isCall && call.Function == "size" {
		return call.Arguments[0]
	}
	return nil
}

// parsedAs returns the syntax of a value that is an expression, or nil.
func (t *Translator) parsedAs(v *model.Value) hclsyntax.Expression {
	if !v.IsHCL() {
		return nil
	}
	return bare(t.code.Parse(v.Text).Expression) // translating it has reported any fault
}

// oneOrNone returns the condition in `condition ? 1 : 0`, or nil.
func oneOrNone(count term.Term) term.Term {
	choice, isChoice := count.(*term.Conditional)
	if !isChoice {
		return nil
	}
	switch writtenAs(choice.Then).Literal() + ":" + writtenAs(choice.Else).Literal() {
	case "1:0":
		return choice.If
	case "0:1":
		return term.Negated(choice.If)
	}
	return nil
}

// ForEach translates a resource's for_each.
func (t *Translator) ForEach(v *model.Value) *Repetition {
	over := t.whole(func() Value { return t.keyed(t.evaluated(v)) })
	r := &Repetition{IsKeyed: true}
	if over.term.Type().Deferred && over.keys != nil {
		// The keys are known at once, so only what reads a value waits for it.
		rounds, outer := t.round(Value{term: over.keys, shape: textsShape}, "", "key"), t.names
		r.Each, r.Label = rounds.Each, rounds.value.term
		r.names = t.withIterator(t.names, "each", always(rounds.value), func() (value Value) {
			t.withNames(outer, func() { value = t.index(t.entered(v), rounds.value) })
			return value
		})
		return r
	}
	if over.term.Type().Deferred {
		t.needEarly(over.term)
		t.refuse(tooLate, "the keys")
		over.term = &term.Null{Typed: term.Typed{Is: over.term.Type().Now()}}
	}
	name := "value"
	if over.shape.kind == listKind {
		name = "key"
	}
	rounds := t.round(over, "", name)
	if over.shape.kind == listKind {
		rounds.key = rounds.value
	}
	r.Each, r.Label, r.names = rounds.Each, rounds.key.term, t.withIterator(t.names, "each", always(rounds.key), always(rounds.value))
	return r
}

// keyed converts the value of a for_each to a map, or to a set of texts.
func (t *Translator) keyed(v Value) Value {
	switch v = t.present(v); {
	case v.shape.kind == listKind:
		return t.convert(v, setOf(textShape))
	case v.shape.mayHoldSet:
		return t.mapping(t.refuse("Formwork cannot tell whether this is a map or a set. Wrap it in toset() or tomap()."))
	}
	return t.mapping(v)
}

// withIterator binds an iterator's key and value, and the object that holds them.
func (t *Translator) withIterator(outer *names, iterator string, key, value func() Value) *names {
	whole := func() Value { return t.written(mapKind, []item{{"key", key()}, {"value", value()}}) }
	return outer.with(iterator, whole).with(iterator+".key", key).with(iterator+".value", value)
}

// WaitsForBlocks reports whether a dynamic block's for_each needs an output.
func (t *Translator) WaitsForBlocks(v *model.Value) bool {
	if t.frame.isShared || t.Failed() {
		return false
	}
	if condition, _, _ := t.optionalBlock(v); condition != nil {
		v = model.NewExpression(string(condition.Range().SliceBytes([]byte(v.Text))))
	}
	waits := t.whole(func() Value { return t.entered(v) }).term.Type().Deferred
	return t.TakeProblem() == nil && waits
}

// optionalBlock takes `condition ? [item] : []` apart, or the same with the branches swapped. outcome is the value of the condition that gives the item.
func (t *Translator) optionalBlock(v *model.Value) (condition, only hclsyntax.Expression, outcome bool) {
	e, isConditional := t.parsedAs(v).(*hclsyntax.ConditionalExpr)
	if !isConditional {
		return nil, nil, false
	}
	then, thenIsTuple := e.TrueResult.(*hclsyntax.TupleConsExpr)
	otherwise, otherwiseIsTuple := e.FalseResult.(*hclsyntax.TupleConsExpr)
	if !thenIsTuple || !otherwiseIsTuple || len(then.Exprs)+len(otherwise.Exprs) != 1 {
		return nil, nil, false
	}
	return e.Condition, append(then.Exprs, otherwise.Exprs...)[0], len(then.Exprs) == 1
}

// Blocks translates a dynamic block's for_each. With atMostOne the result has only a condition.
// Where the provider keeps the blocks in a set, their order does not matter.
func (t *Translator) Blocks(v *model.Value, iterator string, atMostOne, inAnyOrder bool) *Repetition {
	first := always(Value{term: term.NewInteger(0), shape: integerShape})
	if condition, only, outcome := t.optionalBlock(v); condition != nil {
		test := t.whole(func() Value { return t.convert(t.expression(condition), booleanShape) }).term
		if !outcome {
			test = term.Negated(test)
		}
		known := t.knowing(condition, outcome)
		return &Repetition{Each: &term.Each{If: test}, names: t.withIterator(known, iterator, first, func() (value Value) {
			t.withNames(known, func() { value = t.expression(only) })
			return value
		})}
	}
	over := t.whole(func() Value { return t.present(t.entered(v)) })
	if over.term.Type().Deferred {
		over = t.refuse("Formwork cannot wait for an output here.")
	} else if over.shape.hasOwnOrder && !inAnyOrder && !atMostOne {
		over = t.refuse(ownOrder)
	}
	if atMostOne {
		return t.onlyBlock(over, iterator)
	}
	rounds, key := t.iteration(over, "key", iterator)
	if over.shape.kind == listKind {
		rounds.Key.Name = "index"
	}
	return &Repetition{Each: rounds.Each, names: t.withIterator(t.names, iterator, key, always(rounds.value))}
}

func (t *Translator) onlyBlock(over Value, iterator string) *Repetition {
	only := func(list Value) Value {
		if list = t.sequence(list); list.shape.element.mayBeNull() {
			return t.call("one", list)
		}
		return t.present(t.call("one", list))
	}
	key := always(Value{term: term.NewInteger(0), shape: integerShape})
	value := func() Value { return only(over) }
	switch {
	case over.shape.isUnknown():
		entry := func() Value { return only(called(listOf(listOf(dynamicFrom(over.shape))), "entries", over.term)) }
		key = func() Value { return t.index(entry(), t.literal(model.NewInteger(0))) }
		value = func() Value { return t.index(entry(), t.literal(model.NewInteger(1))) }
	case over.shape.kind != listKind:
		key = func() Value { return only(t.call("keys", over)) }
		value = func() Value { return only(t.call("values", over)) }
	case over.shape.form == setForm:
		key = value
	}
	test := term.NewOperation(term.Boolean, term.Greater, t.call("length", over).term, term.NewInteger(0))
	return &Repetition{Each: &term.Each{If: test}, names: t.withIterator(t.names, iterator, key, value)}
}

// Timeout translates one entry of a `timeouts` block, which may be dynamic. Null stands for none.
func (t *Translator) Timeout(block *model.Value, operation string) term.Term {
	var repeated *Repetition
	if block.IsRepeatedBlock() {
		repeated = t.Blocks(block.Field(model.BlockForEach), block.Iterator(model.Timeouts), true, true)
	}
	var length term.Term
	t.Inside(repeated, func() {
		length = t.whole(func() Value {
			v := t.entered(block.Field(operation))
			return t.convert(v, textShape.withNull(v.shape.mayBeNull() || repeated != nil))
		}).term
	})
	if length.Type().Deferred {
		t.needEarly(length)
		t.refuse(tooLate, "a timeout")
	} else if repeated != nil {
		return choice(repeated.If, length, &term.Null{Typed: term.Typed{Is: length.Type()}})
	}
	return length
}
