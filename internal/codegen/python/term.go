package python

import (
	"fmt"
	"slices"

	"formwork/internal/codegen/pattern"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// term prints a term as a value of just its type.
func (p *printer) term(t term.Term) syntax.Expr {
	switch t := t.(type) {
	case *term.Null:
		return syntax.None
	case *term.Bool:
		return syntax.Bool(t.Value)
	case *term.Numeral:
		return syntax.Number(t.Text)
	case *term.String:
		return syntax.String(t.Text)
	case *term.Pattern:
		return syntax.Raw(pattern.Spell(t.Syntax, pattern.Python))
	case *term.Conditional:
		return p.choice(t)
	case *term.List, *term.Map, *term.Loop, *term.Try:
		return p.composite(t, p.term)
	case *term.Construct:
		return p.construct(t)
	case *term.Template:
		return p.template(t)
	case *term.Read:
		return p.read(t.Binding)
	case *term.Output:
		return p.term(t.Of).Dot(fieldName(t.Property.Name))
	case *term.StackOutput:
		return p.term(t.Of).Dot("get_output").Call(syntax.String(t.Name).AsLabel())
	case *term.Export:
		return p.term(t.Of).Dot(p.members[t.Output])
	case *term.Field:
		return p.term(t.Of).Dot(fieldName(t.Property.Name))
	case *term.Member:
		return p.recordField(t)
	case *term.Index:
		return p.index(t)
	case *term.Operation:
		return p.operation(t, p.term)
	case *term.Call:
		return p.call(t)
	case *term.Convert:
		return p.convert(t)
	case *term.Can:
		return p.helper("can").Call(p.thunk(t.Of, p.term))
	case *term.Apply:
		return p.apply(t)
	case *term.All:
		return p.all(t)
	case *term.Secret:
		return p.secret(t)
	case *term.Unsecret:
		return p.pulumi("Output.unsecret").Call(p.term(t.Of))
	}
	panic(fmt.Sprintf("unexpected %T", t))
}

func printEach(terms []term.Term, emit func(term.Term) syntax.Expr) []syntax.Expr {
	printed := make([]syntax.Expr, len(terms))
	for i, t := range terms {
		printed[i] = emit(t)
	}
	return printed
}

// composite prints a term that holds values or chooses among them, each with emit. It returns nil for any other.
func (p *printer) composite(t term.Term, emit func(term.Term) syntax.Expr) syntax.Expr {
	if list, isList := t.(*term.List); isList {
		return listOf(printEach(list.Items, emit)...)
	} else if mapping, isMap := t.(*term.Map); isMap {
		return p.mapping(mapping, emit)
	} else if loop, isLoop := t.(*term.Loop); isLoop {
		return p.loop(loop, emit)
	} else if try, isTry := t.(*term.Try); isTry {
		return p.try(try, emit)
	} else if choice, isChoice := t.(*term.Conditional); isChoice {
		return p.conditional(choice, emit)
	}
	return nil
}

func (p *printer) conditional(t *term.Conditional, emit func(term.Term) syntax.Expr) syntax.Expr {
	test := p.test(t.If)
	then := p.knowing(t.If, true, func() syntax.Expr { return emit(t.Then) })
	return p.knowing(t.If, false, func() syntax.Expr {
		otherwise := emit(t.Else)
		// `None if x is None else x` is all that is left of a conversion that needs no code.
		if tested, isTest := t.If.(*term.Operation); isTest && tested.Operator == term.IsNull && isNull(t.Then) {
			if place := p.placeOf(t.Else); place != "" && place == p.placeOf(tested.Operands[0]) {
				return otherwise
			}
		}
		return syntax.Conditional(then, test, otherwise)
	})
}

func (p *printer) mapping(t *term.Map, emit func(term.Term) syntax.Expr) syntax.Expr {
	var dicts []syntax.Expr
	for _, entry := range t.Entries {
		dicts = append(dicts, syntax.Dict(syntax.Pair(p.term(entry.Key), emit(entry.Value))))
	}
	return syntax.Merge(dicts...).Tall(len(dicts) > 1)
}

func (p *printer) recordField(t *term.Member) syntax.Expr {
	key := syntax.String(t.Field.Name).AsLabel()
	if t.Field.Optional {
		return p.term(t.Of).Dot("get").Call(key)
	}
	return p.term(t.Of).Index(key)
}

func (p *printer) index(t *term.Index) syntax.Expr {
	of, key := p.term(t.Of), p.term(t.Key)
	if mayCountFromEnd(t) {
		return p.helper("item_at").Call(of, key)
	}
	return of.Index(key.AsLabel())
}

func mayCountFromEnd(t *term.Index) bool {
	return t.Of.Type().Kind == term.ListKind && !t.Exists && mayBeNegative(t.Key)
}

func mayBeNegative(t term.Term) bool {
	if read, isRead := t.(*term.Read); isRead {
		return !read.Binding.IsPosition
	} else if operation, isOperation := t.(*term.Operation); isOperation {
		return !slices.Contains([]term.Operator{term.Plus, term.Times, term.Rest}, operation.Operator) || slices.ContainsFunc(operation.Operands, mayBeNegative)
	}
	return literalKey(t) == "" && callOf(t, "size", "length", "strlen", "index") == nil
}

// helpers.attempt(lambda: int(text), default=0)
func (p *printer) try(t *term.Try, emit func(term.Term) syntax.Expr) syntax.Expr {
	var arguments []syntax.Item
	for i, attempt := range t.Attempts {
		if i == len(t.Attempts)-1 && !term.MayFail(attempt) {
			arguments = append(arguments, syntax.Keyword("default", emit(attempt)))
		} else {
			arguments = append(arguments, syntax.Plain(p.thunk(attempt, emit))...)
		}
	}
	return p.helper("attempt").CallWith(arguments...)
}
