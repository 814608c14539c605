package typescript

import (
	"fmt"
	"slices"

	"formwork/internal/codegen/pattern"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// term prints a value for a place that takes any narrower type too. Elsewhere use exact.
func (p *printer) term(t term.Term) *js.Expr {
	if over, _, to := passesOn(t); over != nil && to.Kind == term.DynamicKind {
		return p.term(over)
	}
	switch t := shortened(t).(type) {
	case *term.Null, *term.Bool, *term.Numeral, *term.String, *term.Pattern:
		return literal(t)
	case *term.List:
		return js.Array(each(t.Items, p.term)...)
	case *term.Map:
		return js.Object(p.entriesOf(t, p.term)...)
	case *term.Construct:
		return p.construct(t)
	case *term.Template:
		return p.interpolation(t)
	case *term.Read, *term.Output, *term.StackOutput, *term.Export, *term.Field, *term.Member, *term.Index:
		return p.access(t)
	case *term.Operation:
		return p.operation(t)
	case *term.Conditional:
		return p.conditional(t, p.term)
	case *term.Loop:
		return p.loop(t, false)
	case *term.Call:
		return p.call(t)
	case *term.Convert:
		return p.convert(t)
	case *term.Try:
		return p.try(t)
	case *term.Can:
		return p.helper("can").Call(p.thunk(t.Of))
	case *term.Apply:
		return p.apply(t, false)
	case *term.All:
		return p.all(t)
	case *term.Secret:
		return p.secret(t)
	case *term.Unsecret:
		return p.pulumi("unsecret").Call(p.term(t.Of))
	}
	panic(fmt.Sprintf("unexpected %T", t))
}

func literal(t term.Term) *js.Expr {
	if text, isText := t.(*term.String); isText {
		return js.Text(text.Text)
	} else if number, isNumber := t.(*term.Numeral); isNumber {
		return js.Number(number.Text)
	} else if truth, isTruth := t.(*term.Bool); isTruth {
		return js.Bool(truth.Value)
	} else if regex, isRegex := t.(*term.Pattern); isRegex {
		return js.Regex(pattern.Spell(regex.Syntax, pattern.JavaScript))
	} else if t.Type().Kind == term.DynamicKind {
		return js.Null
	}
	return js.Undefined
}

func each[T any](items []T, write func(T) *js.Expr) []*js.Expr {
	written := make([]*js.Expr, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return written
}

func (p *printer) entriesOf(m *term.Map, write func(term.Term) *js.Expr) []*js.Expr {
	return each(m.Entries, func(entry term.Entry) *js.Expr {
		if key, isLiteral := entry.Key.(*term.String); isLiteral {
			return js.Property(key.Text, write(entry.Value))
		}
		return js.Computed(p.term(entry.Key), write(entry.Value))
	})
}

func (p *printer) construct(record *term.Construct) *js.Expr {
	var members []*js.Expr
	for i, field := range record.Type().Record.Fields {
		if _, isNull := unconverted(record.Values[i]).(*term.Null); !isNull || !field.Optional {
			members = append(members, js.Property(field.Name, p.term(record.Values[i])))
		}
	}
	return js.Object(members...)
}

// `private-${index}`, or pulumi.interpolate`https://${api.name}`
func (p *printer) interpolation(template *term.Template) *js.Expr {
	texts, parts := []string{""}, []*js.Expr(nil)
	for waiting := slices.Clone(template.Parts); len(waiting) > 0; {
		part := interpolated(waiting[0])
		waiting = waiting[1:]
		if text, isText := part.(*term.String); isText {
			texts[len(texts)-1] += text.Text
		} else if inner, isTemplate := part.(*term.Template); isTemplate {
			waiting = slices.Concat(inner.Parts, waiting)
		} else {
			texts, parts = append(texts, ""), append(parts, p.input(part))
		}
	}
	return js.Template(p.tag(template.Type().Deferred), texts, parts)
}

func (p *printer) tag(isDeferred bool) string {
	if isDeferred {
		return p.use("pulumi") + ".interpolate"
	}
	return ""
}

// interpolated leaves out a conversion to text that a template makes by itself.
func interpolated(part term.Term) term.Term {
	part = undeferred(part)
	if convert, isConvert := part.(*term.Convert); isConvert && printsAsItself(convert.Of.Type()) {
		return convert.Of
	}
	if apply, isApply := part.(*term.Apply); isApply && len(apply.Awaits) == 1 {
		if read, isRead := interpolated(apply.Body).(*term.Read); isRead && read.Binding == apply.Awaits[0].Binding {
			return apply.Awaits[0].Output
		}
	}
	return part
}

func printsAsItself(t *term.Type) bool {
	return !t.Nullable && (t.Kind == term.IntegerKind || t.Kind == term.BooleanKind)
}

func (p *printer) operation(operation *term.Operation) *js.Expr {
	first := operation.Operands[0]
	switch operator := operation.Operator; operator {
	case term.Not:
		return js.Unary("!", p.term(first))
	case term.Negate:
		return js.Unary("-", p.term(first))
	case term.IsNull:
		return js.Binary(p.term(first), "==", js.Null)
	case term.NotNull:
		return js.Binary(p.term(first), "!=", js.Null)
	case term.And, term.Or:
		var second *js.Expr
		p.given(first, operator == term.And, func() { second = p.term(operation.Operands[1]) })
		return js.Binary(p.term(first), string(operator), second)
	case term.OrElse:
		return orElse(p.term(first), func() (second *js.Expr) {
			p.given(term.NewOperation(term.Boolean, term.IsNull, first), true, func() { second = p.term(operation.Operands[1]) })
			return second
		})
	case term.Equal, term.NotEqual:
		return p.equality(first, operation.Operands[1], operator == term.Equal)
	case term.Less, term.AtMost, term.Greater, term.AtLeast, term.Plus, term.Minus, term.Times, term.Rest:
	}
	return js.Binary(p.term(first), string(operation.Operator), p.term(operation.Operands[1]))
}

// orElse leaves out a side that the compiler sees to be useless, which it would refuse.
func orElse(first *js.Expr, second func() *js.Expr) *js.Expr {
	switch {
	case first.NeverNull():
		return first
	case first.AlwaysNull():
		return second()
	}
	return js.Binary(first, "??", second())
}

func (p *printer) equality(first, second term.Term, wantsEqual bool) *js.Expr {
	if truth, isTruth := second.(*term.Bool); isTruth && !first.Type().Nullable {
		if truth.Value == wantsEqual {
			return p.term(first)
		}
		return js.Unary("!", p.term(first))
	}
	switch mayBeRefused := p.hasLiteralType(first) && p.hasLiteralType(second) && !p.allows(first, second); {
	case mayBeRefused && wantsEqual:
		return p.helper("equal").Call(p.term(first), p.term(second))
	case mayBeRefused:
		return js.Unary("!", p.helper("equal").Call(p.term(first), p.term(second)))
	case wantsEqual:
		return js.Binary(p.term(first), "===", p.term(second))
	}
	return js.Binary(p.term(first), "!==", p.term(second))
}

func (p *printer) conditional(choice *term.Conditional, write func(term.Term) *js.Expr) *js.Expr {
	var then, otherwise *js.Expr
	if first := p.firstIfAny(choice); first != nil {
		if otherwise = write(choice.Else); otherwise.IsUndefined() {
			return first
		}
		return js.Binary(first, "??", otherwise)
	}
	p.given(choice.If, true, func() { then = write(choice.Then) })
	p.given(choice.If, false, func() { otherwise = write(choice.Else) })
	return js.Conditional(p.term(choice.If), then, otherwise)
}

// firstIfAny is `vpc[0]?.id` for `length(vpc) > 0 ? vpc[0].id : …`, and otherwise nil. An Output is never null.
func (p *printer) firstIfAny(choice *term.Conditional) *js.Expr {
	test, isOperation := choice.If.(*term.Operation)
	output, isOutput := unconverted(shortened(choice.Then)).(*term.Output)
	if !isOperation || !isOutput || test.Operator != term.Greater || !isZero(test.Operands[1]) {
		return nil
	}
	size, isCall := test.Operands[0].(*term.Call)
	index, isIndex := output.Of.(*term.Index)
	if !isCall || !isIndex || size.Function != "size" || !isZero(index.Key) || !isSame(size.Arguments[0], index.Of) {
		return nil
	}
	return step(p.holder(index), output).Optional()
}

// tf.tryOr(() => …, "")
func (p *printer) try(try *term.Try) *js.Expr {
	var typed *js.Type
	if t := try.Type(); !p.areExact(try.Attempts...) && !t.IsPrimitive() || t.Deferred && t.Nullable {
		typed = p.typeOf(t)
	}
	if last := try.Attempts[len(try.Attempts)-1]; len(try.Attempts) == 2 && !term.MayFail(last) {
		return p.helper("tryOr").CallOf(typed, p.thunk(try.Attempts[0]), p.checked(last))
	}
	return p.helper("tryEach").CallOf(typed, each(try.Attempts, p.thunk)...)
}

func (p *printer) thunk(body term.Term) (arrow *js.Expr) {
	p.inFunction(func() { arrow = js.Arrow(nil, nil, p.checked(body)) })
	return arrow
}
