package typescript

// The compiler infers types of its own, which may be narrower than the terms': `never[]` for an empty list, or
// `{ a: string }` for a map. This file foresees where, so that only those places get an annotation or a cast.

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// exact prints a term where nothing else tells the compiler its type.
func (p *printer) exact(t term.Term) *js.Expr {
	t = shortened(t)
	if loop, isLoop := t.(*term.Loop); isLoop {
		return p.loop(loop, true)
	} else if apply, isApply := t.(*term.Apply); isApply {
		return p.apply(apply, true)
	} else if choice, isChoice := t.(*term.Conditional); isChoice && t.Type().Deferred {
		return p.conditional(choice, p.exact)
	} else if p.isExact(t) {
		return p.term(t)
	}
	return p.term(t).As(p.typeOf(t.Type()))
}

// checked prints a term for a place of its own type. An Output of a narrower type would not always do there.
func (p *printer) checked(t term.Term) *js.Expr {
	if t.Type().Deferred {
		return p.exact(t)
	}
	return p.term(t)
}

// isExact reports whether the type that the compiler infers serves for all that the term's own does.
func (p *printer) isExact(t term.Term) bool {
	switch t := shortened(t).(type) {
	case *term.Null, *term.Map, *term.Construct:
		return false
	case *term.List:
		return p.areExact(t.Items...)
	case *term.Read:
		return !p.knows(t, isAbsent)
	case *term.Conditional:
		return p.areExact(t.Then, t.Else)
	case *term.Operation:
		return t.Operator != term.OrElse || p.isExact(t.Operands[0]) && t.Operands[0].Type().Kind == t.Type().Kind && p.fitsIn(t.Operands[1])
	case *term.Loop:
		return p.isExact(t.Item) || !p.isPlain(t.Item)
	case *term.Apply:
		return t.IsPath || p.isExact(t.Body) || !p.isPlain(t.Body)
	case *term.Convert:
		return !isSilent(t) || t.Type().Kind != term.DynamicKind && t.Of.Type().Kind != term.DynamicKind && p.isExact(t.Of)
	case *term.Call:
		return p.isExactCall(t)
	case *term.Unsecret:
		return p.isExact(t.Of)
	case *term.Bool, *term.Numeral, *term.String, *term.Pattern, *term.Template, *term.Output, *term.StackOutput, *term.Export,
		*term.Field, *term.Member, *term.Index, *term.Try, *term.Can, *term.All, *term.Secret:
	}
	return true
}

func (p *printer) isExactCall(call *term.Call) bool {
	switch call.Function {
	case "merge":
		return all(call.Arguments, p.isExact)
	case "concat":
		return p.areExact(call.Arguments...)
	case "reverse":
		return p.isExact(call.Arguments[0])
	}
	return true
}

// areExact reports whether terms of one type have an exact union.
func (p *printer) areExact(terms ...term.Term) bool {
	some := false
	for _, t := range terms {
		if isBlank(t) {
			continue
		}
		if some = true; !p.isExact(t) {
			return false
		}
	}
	return some
}

// fitsIn reports whether a term leaves an exact type as it is in a union with it.
func (p *printer) fitsIn(t term.Term) bool { return isBlank(t) || p.isExact(t) }

// isBlank is true of null and of an empty collection.
func isBlank(t term.Term) bool {
	if t.Type().Deferred {
		return false
	}
	inner := unconverted(t)
	_, isNull := inner.(*term.Null)
	_, isList := inner.(*term.List)
	_, isMap := inner.(*term.Map)
	return isNull || (isList || isMap) && len(term.Children(inner)) == 0
}

// isPlain reports whether the inferred type at least fits where the term's own is wanted. A union of object literals
// does not, since the compiler gives each the others' keys, as undefined.
func (p *printer) isPlain(t term.Term) bool {
	if !holdsTypedMap(t.Type()) || p.isExact(t) {
		return true
	}
	_, isChoice := t.(*term.Conditional)
	_, isOperation := t.(*term.Operation)
	list, isList := t.(*term.List)
	call, isCall := t.(*term.Call)
	isUnion := isChoice || isOperation || isList && len(list.Items) > 1 || isCall && call.Function != "merge"
	return !isUnion && all(term.Children(t), p.isPlain)
}

func holdsTypedMap(t *term.Type) bool {
	if t.Kind == term.RecordKind {
		return slices.ContainsFunc(t.Record.Fields, func(field *term.RecordField) bool { return holdsTypedMap(field.Type) })
	}
	return t.Kind == term.MapKind && t.Element.Kind != term.DynamicKind || t.Kind == term.ListKind && holdsTypedMap(t.Element)
}

// resultOf returns the annotation that a callback needs for its body, or nil.
func (p *printer) resultOf(body term.Term, mustBeExact bool) *js.Type {
	if p.isExact(body) || !mustBeExact && p.isPlain(body) {
		return nil
	}
	return p.typeOf(body.Type())
}

// hasLiteralType reports whether the compiler may take a term for certain values only. It refuses to compare two such.
func (p *printer) hasLiteralType(t term.Term) bool {
	if p.knows(t, isPinned) {
		return true
	}
	switch t := t.(type) {
	case *term.Null, *term.Bool, *term.Numeral, *term.String:
		return true
	case *term.Read:
		return p.literals[t.Binding]
	case *term.Conditional:
		return p.hasLiteralType(t.Then) && p.hasLiteralType(t.Else)
	case *term.Operation:
		if t.Operator == term.And || t.Operator == term.Or {
			return slices.ContainsFunc(t.Operands, p.hasLiteralType)
		}
		return slices.Contains([]term.Operator{term.Not, term.Negate, term.OrElse}, t.Operator) && all(t.Operands, p.hasLiteralType)
	case *term.Call:
		return t.Function == "coalesce" && all(t.Arguments, p.hasLiteralType)
	case *term.Template, *term.Convert, *term.Try:
		return t.Type().IsPrimitive() && all(term.Children(t), p.hasLiteralType)
	case *term.Pattern, *term.List, *term.Map, *term.Construct, *term.Output, *term.StackOutput, *term.Export, *term.Field,
		*term.Member, *term.Index, *term.Loop, *term.Can, *term.Apply, *term.All, *term.Secret, *term.Unsecret:
	}
	return false
}

// bindingsIn finds those that a program reads, and those that it compares with `===`.
func bindingsIn(body *program.Program) (used, compared map[*term.Binding]bool) {
	used, compared = map[*term.Binding]bool{}, map[*term.Binding]bool{}
	body.WalkTerms(func(t term.Term) {
		if read, isRead := t.(*term.Read); isRead {
			used[read.Binding] = true
		}
		if operation, isOperation := t.(*term.Operation); isOperation && (operation.Operator == term.Equal || operation.Operator == term.NotEqual) {
			for _, operand := range operation.Operands {
				if read, isRead := unconverted(operand).(*term.Read); isRead {
					compared[read.Binding] = true
				}
			}
		}
	})
	return used, compared
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
