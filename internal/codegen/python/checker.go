package python

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// This file foresees what a type checker infers, so that the code has a cast only where it needs one.

// isAny reports whether all that is dynamic in a printed term is Any to a checker. For `{"a": 1, "b": "x"}["a"]` it infers `int | str`.
func (p *printer) isAny(t term.Term) bool {
	if !t.Type().Holds(term.DynamicKind) {
		return true
	}
	if isOptional(t) {
		return false
	} else if read, isRead := t.(*term.Read); isRead {
		return p.bound[read.Binding].isAny
	} else if convert, isConvert := t.(*term.Convert); isConvert {
		from := convert.Of.Type()
		isStated := from.Kind == term.DynamicKind && t.Type().Kind != term.DynamicKind && (!convert.IsSafe || !p.isRoundTrip(convert))
		return isStated || from.Holds(term.DynamicKind) && p.isAny(convert.Of)
	} else if call, isCall := t.(*term.Call); isCall && !isGeneric(call) {
		return true
	}
	return !isNull(t) && !slices.ContainsFunc(term.Children(t), func(child term.Term) bool { return !p.isAny(child) })
}

// isOptional reports whether a dynamic term is `Any | None` to a checker.
func isOptional(t term.Term) bool {
	if t.Type().Kind != term.DynamicKind {
		return false
	} else if output, isOutput := t.(*term.Output); isOutput {
		return !output.Property.Required
	} else if field, isField := t.(*term.Field); isField {
		return !field.Property.Required
	} else if member, isMember := t.(*term.Member); isMember {
		return member.Field.Optional
	}
	return callOf(t, "find", "at", "one") != nil
}

func isGeneric(call *term.Call) bool {
	return strings.Contains(term.Functions[call.Function].Signature, "T")
}

// knowing prints code that runs only where a test has had that outcome.
func (p *printer) knowing(test term.Term, outcome bool, emit func() syntax.Expr) (code syntax.Expr) {
	p.inBlock(func() {
		p.learn(test, outcome)
		code = emit()
	})
	return code
}

func (p *printer) learn(test term.Term, outcome bool) {
	operation, isOperation := test.(*term.Operation)
	switch {
	case !isOperation:
	case operation.Operator == term.Not:
		p.learn(operation.Operands[0], !outcome)
	case operation.Operator == term.And && outcome, operation.Operator == term.Or && !outcome:
		p.learn(operation.Operands[0], outcome)
		p.learn(operation.Operands[1], outcome)
	case operation.Operator == term.NotNull && outcome, operation.Operator == term.IsNull && !outcome:
		p.narrowed = append(p.narrowed, operation.Operands[0])
	}
}

// isNarrowed reports whether a checker lets a nullable term be used as if it were not.
func (p *printer) isNarrowed(t term.Term) bool {
	place := p.placeOf(t)
	return place != "" && slices.ContainsFunc(p.narrowed, func(known term.Term) bool { return p.placeOf(known) == place })
}

// placeOf identifies a name with attributes and literal subscripts after it, which is all that a checker narrows. It is empty for anything else.
func (p *printer) placeOf(t term.Term) string {
	var of term.Term
	var step string
	if read, isRead := t.(*term.Read); isRead {
		return p.bound[read.Binding].name + " " + p.bound[read.Binding].key
	} else if field, isField := t.(*term.Field); isField {
		of, step = field.Of, field.Property.Name
	} else if member, isMember := t.(*term.Member); isMember && !member.Field.Optional {
		of, step = member.Of, member.Field.Name
	} else if index, isIndex := t.(*term.Index); isIndex && literalKey(index.Key) != "" {
		of, step = index.Of, literalKey(index.Key)
	} else if convert, isConvert := t.(*term.Convert); isConvert && p.changesNothing(convert) {
		return p.placeOf(convert.Of)
	}
	if of == nil || p.placeOf(of) == "" {
		return ""
	}
	return p.placeOf(of) + strconv.Quote(step)
}

// literalKey is empty for a key that is computed, or a position that is negative.
func literalKey(key term.Term) string {
	if text, isText := key.(*term.String); isText {
		return strconv.Quote(text.Text)
	} else if number, isNumber := key.(*term.Numeral); isNumber && number.Text[0] != '-' {
		return number.Text
	}
	return ""
}

func isNull(t term.Term) bool {
	_, isNull := unwidened(t).(*term.Null)
	return isNull
}

// unwidened strips the conversions that only give a value a wider type.
func unwidened(t term.Term) term.Term {
	if convert, isConvert := t.(*term.Convert); isConvert && widens(convert) && !convert.Type().Deferred {
		return unwidened(convert.Of)
	}
	return t
}

func widens(convert *term.Convert) bool {
	from, to := convert.Of.Type(), convert.Type()
	keepsKind := from.Kind == to.Kind || from.Kind == term.IntegerKind && to.Kind == term.NumberKind
	return to.Kind == term.DynamicKind || keepsKind && (to.Nullable || !from.Nullable)
}
