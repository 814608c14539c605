package golang

import (
	"strings"

	"formwork/internal/codegen/term"
)

// form is a way to hold the values of some type: as they are, or as inputs.
type form struct {
	// goType is called only to print it, since it imports the type's package.
	goType func() string
	print  func(term.Term) code
	// isInput means that the type is an interface, which Go would not infer from a value.
	isInput bool
}

func (p *printer) valueForm(t *term.Type) form {
	return form{goType: func() string { return p.goType(t) }, print: p.term}
}

func (p *printer) inputForm(t *term.Type) form {
	return form{goType: func() string { return inputType(t) }, print: func(t term.Term) code { return code{text: p.input(t)} }, isInput: true}
}

// define declares a variable with a term's value.
func (p *printer) define(name string, t term.Term) {
	if choice, isChoice := t.(*term.Conditional); isChoice {
		p.hoist(func() { p.defineChoice(name, choice, p.valueForm(t.Type())) })
	} else if needsFilling(t) {
		p.hoist(func() { p.fill(name, " := ", t, p.values(t.Type())) })
	} else if isNull(t) {
		p.Line("var ", name, " ", p.goType(t.Type()))
	} else if c := p.term(t); c.isLoose && t.Type().Kind == term.DynamicKind {
		p.Line("var ", name, " ", p.goType(t.Type()), " = ", c.text)
	} else {
		p.Line(name, " := ", p.tightened(c, t.Type()).text)
	}
}

func (p *printer) chosen(t *term.Conditional, f form) code {
	return p.hoisted("value", func(name string) { p.defineChoice(name, t, f) })
}

// defineChoice writes this:
//
//	size := "small"
//	if isLarge {
//		size = "large"
//	}
func (p *printer) defineChoice(name string, t *term.Conditional, f form) {
	if isZero(t.Then, f) && !isZero(t.Else, f) || isSimple(t.Then) && !isSimple(t.Else) && !isConditional(t.Else) {
		t = &term.Conditional{Typed: t.Typed, If: term.Negated(t.If), Then: t.Else, Else: t.Then}
	}
	condition := p.term(t.If).text
	switch {
	case !isSimple(t.Else) || isZero(t.Else, f):
		p.Line("var ", name, " ", f.goType())
	case f.isInput:
		p.Line("var ", name, " ", f.goType(), " = ", f.print(t.Else).text)
	default:
		p.define(name, t.Else)
	}
	if isSimple(t.Else) {
		p.under("if "+condition, func() { p.assign(name, t.Then, f) })
	} else {
		p.branches(name, condition, t, f)
	}
}

func isConditional(t term.Term) bool {
	_, is := t.(*term.Conditional)
	return is
}

// isZero reports whether a variable has that value from the start.
func isZero(t term.Term, f form) bool {
	if convert, isConvert := t.(*term.Convert); isConvert && f.isInput {
		return isNull(convert.Of) && widens(convert)
	}
	return isNull(t) && (f.isInput || !t.Type().Deferred)
}

func (p *printer) assign(name string, t term.Term, f form) {
	if choice, isChoice := t.(*term.Conditional); isChoice {
		p.branches(name, p.term(choice.If).text, choice, f)
	} else if needsFilling(t) && !f.isInput && !t.Type().Deferred {
		p.fill(name, " = ", t, p.values(t.Type()))
	} else if convert, isConvert := t.(*term.Convert); isConvert && !f.isInput && convert.Of.Type().Element != nil && convert.Of.Type().WithNull(true).Equal(t.Type()) {
		p.assign(name, convert.Of, f)
	} else {
		p.Line(name, " = ", f.print(t).text)
	}
}

// branches continues with `else if` for as long as a condition needs no statements of its own.
func (p *printer) branches(name, condition string, t *term.Conditional, f form) {
	p.Block("if "+condition+" {", "} else ", func() { p.nested(func() { p.assign(name, t.Then, f) }) })
	next, continues := t.Else.(*term.Conditional)
	if !continues {
		p.Block("{", "}", func() { p.nested(func() { p.assign(name, t.Else, f) }) })
		p.Line()
		return
	}
	p.nested(func() {
		statements := p.apart(func() { condition = p.term(next.If).text })
		if statements.IsEmpty() {
			p.branches(name, condition, next, f)
			return
		}
		p.Block("{", "}", func() {
			p.Append(statements)
			p.branches(name, condition, next, f)
		})
		p.Line()
	})
}

// give ends a function, with an early return for each condition.
func (p *printer) give(t term.Term) {
	if choice, isChoice := t.(*term.Conditional); isChoice {
		p.under("if "+p.term(choice.If).text, func() { p.give(choice.Then) })
		p.give(choice.Else)
	} else {
		p.Line("return ", p.term(t).text)
	}
}

// shortCircuit keeps the statements that the second operand needs from running where the first decides.
func (p *printer) shortCircuit(t *term.Operation) code {
	first := p.term(t.Operands[0])
	var second code
	statements := p.apart(func() { second = p.term(t.Operands[1]) })
	if statements.IsEmpty() {
		return p.binary(first, string(t.Operator), second, levels[t.Operator])
	}
	name := p.declare("holds", "too")
	p.hoist(func() {
		p.Line(name, " := ", first.text)
		p.under("if "+map[term.Operator]string{term.Or: "!"}[t.Operator]+name, func() {
			p.Append(statements)
			p.Line(name, " = ", second.text)
		})
	})
	return code{text: name}
}

// eagerOrElse works out the second also where the first is not null: orElse(port, 80)
func (p *printer) eagerOrElse(first, second term.Term) code {
	switch {
	case !p.isPointer(first.Type()):
		return called(p.need("unlessNil"), p.exact(first).text, p.likeFirst(second))
	case second.Type().Nullable:
		return called(p.standard("cmp")+".Or", p.exact(first).text, p.term(second).text)
	}
	return called(p.need("orElse"), p.exact(first).text, p.term(second).text)
}

func (p *printer) orElse(t *term.Operation) code {
	first, second := t.Operands[0], t.Operands[1]
	if isSimple(second) && first.Type().Kind == t.Type().Kind {
		return p.eagerOrElse(first, second)
	}
	if !p.isPointer(first.Type()) && first.Type().Kind == t.Type().Kind {
		return p.hoisted("value", func(name string) {
			p.define(name, first)
			p.under("if "+name+" == nil", func() { p.assign(name, second, p.valueForm(t.Type())) })
		})
	}
	first = p.named(first)
	return p.term(&term.Conditional{Typed: t.Typed, If: test(term.NotNull, first), Then: converted(first, t.Type()), Else: second})
}

// nilAsEmpty leaves out an empty list or map that only stands in for null, where Go reads nil as empty anyway.
func nilAsEmpty(t term.Term) term.Term {
	operation, isOperation := t.(*term.Operation)
	if !isOperation || operation.Operator != term.OrElse {
		return t
	}
	if first, second := operation.Operands[0], operation.Operands[1]; isWrittenOut(second) && len(term.Children(second)) == 0 && first.Type().Element != nil {
		return first
	}
	return t
}

// unlessNull takes a step of a path, which gives null for null.
func (p *printer) unlessNull(of term.Term, result *term.Type, step func(term.Term) term.Term) code {
	of, typed := p.named(of), term.Typed{Is: result}
	return p.term(&term.Conditional{Typed: typed, If: test(term.NotNull, of), Then: step(present(of)), Else: &term.Null{Typed: typed}})
}

// try(func() string { return zones[2] }, func() string { return "a" })
func (p *printer) try(t *term.Try) code {
	var attempts []string
	for i, attempt := range t.Attempts {
		f := p.function(func() string {
			p.give(attempt)
			return "func() " + p.goType(t.Type())
		})
		attempts = append(attempts, f.compact())
		p.mayFail = p.mayFail || f.mayFail && i == len(t.Attempts)-1
	}
	if len(strings.Join(attempts, "")) > shortFunction {
		return code{text: p.need("try") + "(\n" + strings.Join(attempts, ",\n") + ",\n)"}
	}
	return called(p.need("try"), attempts...)
}

// can(func() { _ = cidrHost(block, 0) })
func (p *printer) can(t *term.Can) code {
	return called(p.need("can"), p.function(func() string {
		p.Line("_ = ", p.exact(t.Of).text)
		return "func()"
	}).compact())
}
