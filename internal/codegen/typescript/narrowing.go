package typescript

import (
	"slices"

	"formwork/internal/codegen/term"
)

// fact is what the compiler concludes about a name, or a field of one, from a condition around it.
type fact struct {
	about term.Term
	is    conclusion
	// value is the text that the subject was found equal to.
	value *term.String
}

type conclusion uint8

const (
	isPresent conclusion = iota
	isAbsent
	// isPinned says that the subject's type may have been narrowed to some literals.
	isPinned
)

// factsOf returns what follows from a condition being true, or false.
func factsOf(condition term.Term, holds bool) []fact {
	operation, isOperation := condition.(*term.Operation)
	if !isOperation {
		return []fact{{about: condition, is: isPinned}}
	}
	switch first, operator := operation.Operands[0], operation.Operator; {
	case operator == term.Not:
		return factsOf(first, !holds)
	case operator == term.IsNull && holds, operator == term.NotNull && !holds:
		return []fact{{about: first, is: isAbsent}, {about: first, is: isPinned}}
	case operator == term.IsNull, operator == term.NotNull:
		return []fact{{about: first, is: isPresent}}
	case operator == term.And, operator == term.Or:
		facts := slices.Concat(factsOf(first, holds), factsOf(operation.Operands[1], holds))
		if (operator == term.And) != holds { // either side may have decided
			facts = slices.DeleteFunc(facts, func(f fact) bool { return f.is != isPinned })
		}
		return facts
	case operator == term.Equal || operator == term.NotEqual:
		if second := operation.Operands[1]; (operator == term.Equal) == holds || first.Type().Kind == term.BooleanKind {
			value, _ := second.(*term.String)
			return []fact{{first, isPinned, value}, {about: second, is: isPinned}}
		}
	}
	return nil
}

// given runs body where a condition is known to be true, or false.
func (p *printer) given(condition term.Term, holds bool, body func()) {
	p.inBlock(func() {
		p.facts = append(p.facts, factsOf(condition, holds)...)
		body()
	})
}

// inFunction runs body inside a callback, where the compiler forgets what it knew about fields.
func (p *printer) inFunction(body func()) {
	p.inBlock(func() {
		p.facts = slices.DeleteFunc(slices.Clone(p.facts), func(f fact) bool {
			_, isName := f.about.(*term.Read)
			return !isName
		})
		defer func(was bool) { p.inCallback = was }(p.inCallback)
		p.inCallback = true
		body()
	})
}

func (p *printer) knows(t term.Term, is conclusion) bool {
	return slices.ContainsFunc(p.facts, func(f fact) bool { return f.is == is && isSame(f.about, t) })
}

// allows reports whether text is among the literals that a term was narrowed to.
func (p *printer) allows(t, text term.Term) bool {
	literal, isLiteral := text.(*term.String)
	others := slices.DeleteFunc(slices.Clone(p.facts), func(f fact) bool { return f.is != isPinned || !isSame(f.about, t) })
	return isLiteral && slices.ContainsFunc(others, func(f fact) bool { return f.value != nil && f.value.Text == literal.Text })
}

// isSame reports whether two terms are one name, or the same field of one.
func isSame(a, b term.Term) bool {
	a, b = unconverted(a), unconverted(b)
	if first, isRead := a.(*term.Read); isRead {
		second, isRead := b.(*term.Read)
		return isRead && first.Binding == second.Binding
	}
	if first, isMember := a.(*term.Member); isMember {
		second, isMember := b.(*term.Member)
		return isMember && first.Field == second.Field && isSame(first.Of, second.Of)
	}
	first, isField := a.(*term.Field)
	second, isOther := b.(*term.Field)
	return isField && isOther && first.Property == second.Property && isSame(first.Of, second.Of)
}
