package python

import (
	"slices"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// clause prints what a loop goes over, and binds its variables in the current scope. Its Over is nil for one round or none.
func (p *printer) clause(each *term.Each, isOrdered bool) (clause syntax.Clause) {
	variable := func(binding *term.Binding, hint string) string {
		if binding == nil {
			return "_"
		}
		p.loopVariables = append(p.loopVariables, binding)
		return p.bindTo(binding, each.Over, hint)
	}
	ordered := func(over syntax.Expr) syntax.Expr {
		if isOrdered {
			return p.use("sorted").Call(over)
		}
		return over
	}
	switch {
	case each.Count != nil:
		clause.Over = p.use("range").Call(p.term(each.Count))
		clause.Targets = []string{variable(each.Value, "index")}
	case each.Over == nil:
	case each.Over.Type().Kind == term.ListKind && each.Key == nil:
		clause.Over = p.term(each.Over)
		clause.Targets = []string{variable(each.Value, "item")}
	case each.Over.Type().Kind == term.ListKind && each.Value == nil:
		clause.Over = p.use("range").Call(p.use("len").Call(p.term(each.Over)))
		clause.Targets = []string{variable(each.Key, "index")}
	case each.Over.Type().Kind == term.ListKind:
		clause.Over = p.use("enumerate").Call(p.term(each.Over))
		clause.Targets = []string{variable(each.Key, "index"), variable(each.Value, "item")}
	case each.Value == nil:
		clause.Over = ordered(p.term(each.Over))
		clause.Targets = []string{variable(each.Key, "key")}
	default:
		clause.Over = ordered(p.term(each.Over).Dot("items").Call())
		clause.Targets = []string{variable(each.Key, "key"), variable(each.Value, "value")}
	}
	if each.If != nil {
		clause.If = p.test(each.If)
		p.learn(each.If, true)
	}
	return clause
}

// [item for zone in zones]
// [item] if enabled else []
func (p *printer) listOfRounds(each *term.Each, item func() syntax.Expr) (code syntax.Expr) {
	p.inBlock(func() {
		if clause := p.clause(each, true); clause.Over == nil {
			code = syntax.Conditional(listOf(item()), clause.If, listOf())
		} else {
			code = syntax.ListOf(item(), clause)
		}
	})
	return code
}

// mapOfRounds needs no order, since whatever goes over a map sorts it.
func (p *printer) mapOfRounds(each *term.Each, key term.Term, item func() syntax.Expr) (code syntax.Expr) {
	p.inBlock(func() {
		if clause := p.clause(each, false); clause.Over == nil {
			code = syntax.Conditional(syntax.Dict(syntax.Pair(p.term(key), item())), clause.If, syntax.Dict())
		} else {
			code = syntax.DictOf(p.term(key), item(), clause)
		}
	})
	return code
}

func (p *printer) loop(t *term.Loop, emit func(term.Term) syntax.Expr) syntax.Expr {
	item := func() syntax.Expr { return emit(t.Item) }
	collect := "unique_map"
	switch {
	case t.ItemKey == nil && t.Over != nil && t.Over.Type().Kind == term.ListKind && t.Key == nil:
		return p.listOfRounds(&t.Each, item).WithoutCopy()
	case t.ItemKey == nil:
		return p.listOfRounds(&t.Each, item)
	case t.Groups:
		collect = "group_by_key"
	case t.KeysDiffer:
		return p.mapOfRounds(&t.Each, t.ItemKey, item).WithoutCopy()
	}
	return p.helper(collect).Consume(p.listOfRounds(&t.Each, func() syntax.Expr { return syntax.Tuple(p.term(t.ItemKey), item()) }))
}

// forEach writes a statement for each round.
func (p *printer) forEach(each *term.Each, statement func()) {
	p.inBlock(func() {
		// The variables of a `for` statement outlive it, and in a lambda a checker gives one every type that it ever has.
		variables := slices.DeleteFunc([]*term.Binding{each.Key, each.Value}, func(binding *term.Binding) bool { return binding == nil })
		for name, held := range p.leaked {
			if !slices.ContainsFunc(variables, func(v *term.Binding) bool { return naming.Snake(v.Name) == name && v.Type.Equal(held) }) {
				p.scope.Reserve(name)
			}
		}
		clause := p.clause(each, false)
		for _, variable := range variables {
			p.leaked[p.bound[variable].name] = variable.Type
		}
		if clause.Over == nil {
			p.page.If(clause.If, statement)
		} else {
			p.page.For(clause, statement)
		}
	})
}
