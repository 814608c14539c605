package typescript

import (
	"cmp"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

func (p *printer) loop(loop *term.Loop, mustBeExact bool) *js.Expr {
	return p.loopOf(loop, p.resultOf(loop.Item, mustBeExact), p.term)
}

// loopOf prints each item with write. Its type, result, may be nil.
func (p *printer) loopOf(loop *term.Loop, result *js.Type, write func(term.Term) *js.Expr) *js.Expr {
	if loop.ItemKey == nil {
		if read, isRead := unconverted(loop.Item).(*term.Read); isRead && serves(read.Type(), loop.Item.Type()) && read.Binding == loop.Value && loop.Over != nil && loop.Key == nil {
			return p.filtered(&loop.Each)
		}
		return p.rounds(&loop.Each, result, func() *js.Expr { return write(loop.Item) })
	}
	// The compiler takes a pair for a list, unless it is all that a callback returns.
	if result != nil || loop.If != nil {
		result = js.Tuple(js.Named("string"), p.typeOf(loop.Item.Type()))
	}
	rows := p.rounds(&loop.Each, result, func() *js.Expr { return js.Array(p.term(loop.ItemKey), write(loop.Item)) })
	switch {
	case loop.Groups:
		return p.helper("groupsOf").Call(rows)
	case loop.KeysDiffer:
		return js.Name("Object").Method("fromEntries", rows)
	}
	return p.helper("mapOf").Call(rows)
}

// rounds makes a list of each round's item. Its type may be nil.
//
//	zones.filter((zone) => …).map((zone) => …)
//	Array.from({ length: 3 }, (_, index) => …)
func (p *printer) rounds(loop *term.Each, itemType *js.Type, item func() *js.Expr) (list *js.Expr) {
	if loop.Count == nil && loop.Over == nil {
		p.given(loop.If, true, func() { list = js.Array(item()) })
		return js.Conditional(p.term(loop.If), list, js.Array())
	}
	mapping := func(isFlat bool) (arrow *js.Expr) {
		p.inFunction(func() {
			if parameters := p.parameters(loop); !isFlat {
				arrow = js.Arrow(parameters, itemType, item())
			} else if once := p.rounds(&term.Each{If: loop.If}, nil, item); itemType != nil {
				arrow = js.Arrow(parameters, js.ArrayOf(itemType), once)
			} else {
				arrow = js.Arrow(parameters, nil, once)
			}
		})
		return arrow
	}
	switch {
	case loop.Count != nil && loop.If == nil:
		return js.Name("Array").Method("from", lengthOf(p.term(loop.Count)), mapping(false))
	case loop.Count != nil:
		return js.Name("Array").Method("from", lengthOf(p.term(loop.Count))).Method("flatMap", mapping(true))
	case loop.If != nil && (isCounted(loop) || narrows(loop.If)):
		return p.source(loop).Method("flatMap", mapping(true))
	}
	return p.filtered(loop).Method("map", mapping(false))
}

func lengthOf(count *js.Expr) *js.Expr { return js.Object(js.Property("length", count)) }

// isCounted reports whether a loop reads its position, which filtering would change.
func isCounted(loop *term.Each) bool {
	return loop.Count != nil || loop.Key != nil && loop.Over.Type().Kind == term.ListKind
}

// narrows reports whether the compiler learns from a condition that something is not null.
func narrows(condition term.Term) bool {
	return !all(factsOf(condition, true), func(f fact) bool { return f.is != isPresent || f.about.Type().Kind == term.DynamicKind })
}

func (p *printer) filtered(loop *term.Each) *js.Expr {
	list := p.source(loop)
	if loop.If != nil {
		p.inFunction(func() { list = list.Method("filter", js.Arrow(p.parameters(loop), nil, p.term(loop.If))) })
	}
	return list
}

// source is the list that a loop goes over. Of a map it holds keys, values or pairs, as the loop needs.
func (p *printer) source(loop *term.Each) *js.Expr {
	switch over := loop.Over; {
	case over.Type().Kind == term.ListKind:
		return p.exact(over)
	case loop.Value == nil:
		return p.helper("keys").Call(p.term(over))
	case loop.Key == nil:
		return p.generic("values", over.Type().Element, over)
	}
	return p.generic("pairs", loop.Over.Type().Element, loop.Over)
}

// parameters declares what a callback on a loop's source takes.
func (p *printer) parameters(loop *term.Each) []*js.Expr {
	value, key := js.Name("_"), (*js.Expr)(nil)
	if loop.Value != nil {
		value = p.declareInner(loop.Value, "each")
	}
	if loop.Key != nil {
		key = p.declareInner(loop.Key, "each")
	}
	switch {
	case loop.Key == nil && loop.Value == nil:
		return nil
	case loop.Count != nil:
		return []*js.Expr{js.Name("_"), value}
	case loop.Key == nil:
		return []*js.Expr{value}
	case loop.Over.Type().Kind == term.ListKind:
		return []*js.Expr{value, key}
	case loop.Value == nil:
		return []*js.Expr{key}
	}
	return []*js.Expr{js.Array(key, value)}
}

// repeat runs a statement in each round.
//
//	for (const [key, value] of tf.pairs(buckets)) { … }
func (p *printer) repeat(loop *term.Each, body func() js.Statement) (statement js.Statement) {
	if choice, isChoice := loop.Count.(*term.Conditional); isChoice && (isZero(choice.Then) || isZero(choice.Else)) {
		rest, test := *loop, choice.If
		if rest.Count = choice.Then; isZero(choice.Then) {
			rest.Count, test = choice.Else, term.Negated(test)
		}
		p.given(test, true, func() { statement = p.repeat(&rest, body) })
		return js.If(p.term(test), statement)
	}
	guarded := func() (inner js.Statement) {
		if loop.If == nil {
			return body()
		}
		p.given(loop.If, true, func() { inner = body() })
		return js.If(p.term(loop.If), inner)
	}
	p.inBlock(func() {
		switch {
		case loop.Count != nil:
			counter := cmp.Or(loop.Value, &term.Binding{Name: "index"})
			p.declareInner(counter, "each")
			statement = js.Count(p.names[counter], p.term(loop.Count), guarded())
		case loop.Over == nil:
			statement = guarded()
		default:
			over, item := p.source(loop), js.Name("_")
			if parameters := p.parameters(loop); len(parameters) == 2 && loop.Value == nil {
				over, item = over.Method("keys"), parameters[1]
			} else if len(parameters) == 2 {
				over, item = over.Method("entries"), js.Array(parameters[1], parameters[0])
			} else if len(parameters) == 1 {
				item = parameters[0]
			}
			statement = js.ForOf(item, over, guarded())
		}
	})
	return statement
}

func isZero(t term.Term) bool {
	number, isNumber := t.(*term.Numeral)
	return isNumber && number.Text == "0"
}
