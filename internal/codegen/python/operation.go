package python

import (
	"slices"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// operation prints the operands of `not`, `and` and `or` with truth.
func (p *printer) operation(t *term.Operation, truth func(term.Term) syntax.Expr) syntax.Expr {
	first, last := t.Operands[0], t.Operands[len(t.Operands)-1]
	switch t.Operator {
	case term.Not:
		return syntax.Not(truth(first))
	case term.Negate:
		return syntax.Negative(p.term(first))
	case term.IsNull:
		return p.isNone(first)
	case term.NotNull:
		return syntax.Not(p.isNone(first))
	case term.And:
		return syntax.Binary(truth(first), "and", p.knowing(first, true, func() syntax.Expr { return truth(last) }))
	case term.Or:
		return syntax.Binary(truth(first), "or", p.knowing(first, false, func() syntax.Expr { return truth(last) }))
	case term.OrElse:
		return p.orElse(first, last)
	case term.Equal:
		return p.equals(first, last)
	case term.NotEqual:
		return syntax.Not(p.equals(first, last))
	case term.Less, term.AtMost, term.Greater, term.AtLeast, term.Plus, term.Minus, term.Times, term.Rest:
		return syntax.Binary(p.term(first), string(t.Operator), p.term(last))
	}
	panic("unexpected operator " + t.Operator)
}

func (p *printer) isNone(t term.Term) syntax.Expr {
	// Python warns of `is` after a literal.
	if isLiteral(unwidened(t)) {
		return syntax.Bool(isNull(t))
	}
	return syntax.Binary(p.term(t), "is", syntax.None)
}

// isLiteral reports whether a term is made of nothing else.
func isLiteral(t term.Term) bool {
	_, isList := t.(*term.List)
	_, isMap := t.(*term.Map)
	_, isRead := t.(*term.Read)
	_, isCall := t.(*term.Call)
	children := term.Children(t)
	return (isList || isMap || len(children) == 0 && !isRead && !isCall) &&
		!slices.ContainsFunc(children, func(child term.Term) bool { return !isLiteral(unwidened(child)) })
}

func (p *printer) equals(left, right term.Term) syntax.Expr {
	truth, isTruth := right.(*term.Bool)
	switch {
	case !isTruth:
		return syntax.Binary(p.term(left), "==", p.term(right))
	case unwidened(left).Type().MayBeNull():
		return syntax.Binary(p.term(left), "is", p.term(right))
	case truth.Value:
		return p.term(left)
	}
	return syntax.Not(p.term(left))
}

// test prints a condition, where an empty collection or no match counts as false.
func (p *printer) test(t term.Term) syntax.Expr {
	if matches := callOf(t, "matches"); matches != nil {
		return p.search(matches)
	}
	operation, isOperation := t.(*term.Operation)
	if !isOperation {
		return p.term(t)
	}
	if size := callOf(operation.Operands[0], "size"); size != nil && len(operation.Operands) == 2 && literalKey(operation.Operands[1]) == "0" {
		if operation.Operator == term.Equal {
			return syntax.Not(p.hasItems(size.Arguments[0]))
		}
		if operation.Operator == term.Greater || operation.Operator == term.NotEqual {
			return p.hasItems(size.Arguments[0])
		}
	}
	return p.operation(operation, p.test)
}

func (p *printer) hasItems(collection term.Term) syntax.Expr {
	if matches := callOf(collection, "allmatches"); matches != nil {
		return p.search(matches)
	} else if listed := callOf(collection, "keys", "values", "toset"); listed != nil {
		return p.term(listed.Arguments[0])
	}
	return p.term(collection)
}

func (p *printer) search(call *term.Call) syntax.Expr {
	return p.use("re").Dot("search").Call(printEach(call.Arguments, p.term)...)
}

// callOf returns nil unless a term calls one of the functions.
func callOf(t term.Term, functions ...string) *term.Call {
	if call, isCall := unwidened(t).(*term.Call); isCall && slices.Contains(functions, call.Function) {
		return call
	}
	return nil
}

// zones or []
// tags.get("Name", "none")
// port if port is not None else 80
func (p *printer) orElse(value, fallback term.Term) syntax.Expr {
	if find := callOf(value, "find"); find != nil && !find.Arguments[0].Type().Element.MayBeNull() && !term.MayFail(fallback) {
		return p.term(find.Arguments[0]).Dot("get").Call(p.term(find.Arguments[1]), p.term(fallback))
	}
	switch code := p.term(value); {
	case isEmpty(unwidened(fallback)) && value.Type().Kind != term.DynamicKind:
		return syntax.Binary(code, "or", p.term(fallback))
	case p.placeOf(value) != "":
		return syntax.Conditional(code, syntax.Binary(code, "is not", syntax.None), p.term(fallback))
	case term.MayFail(fallback):
		return p.helper("or_compute").Call(code, p.thunk(fallback, p.term))
	default:
		return p.helper("or_else").Call(code, p.term(fallback))
	}
}

// isEmpty reports whether a term is the one value of its type that Python takes for false.
func isEmpty(t term.Term) bool {
	if truth, isTruth := t.(*term.Bool); isTruth {
		return !truth.Value
	}
	return isLiteral(t) && t.Type().Element != nil && len(term.Children(t)) == 0 || literalKey(t) == `""` || literalKey(t) == "0"
}
