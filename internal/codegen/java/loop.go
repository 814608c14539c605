package java

import (
	"slices"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/term"
)

// rounds starts the block of a loop. It returns a list with an item for each round, and the name of that item.
func (e *emitter) rounds(each *term.Each) (list code, round string, leave func()) {
	only, unread := each.Value, "item"
	if each.Count != nil {
		list, unread = call(e.helper("indexes"), e.value(each.Count)), "i"
	} else {
		list = e.exact(each.Over)
	}
	leave = e.enter()
	isMap := each.Over != nil && each.Over.Type().Kind == term.MapKind
	switch {
	case each.Key != nil && each.Value != nil:
		round = e.locals.Declare("entry", "")
		e.bound[each.Key], e.bound[each.Value] = word(round, ".getKey()"), word(round, ".getValue()")
		if isMap {
			return call(e.helper("entries"), list), round, leave
		}
		return call(e.helper("indexed"), list), round, leave
	case each.Key != nil && isMap:
		list, only = call(e.helper("keys"), list), each.Key
	case each.Key != nil:
		list, only = call(e.helper("indexes"), list.dot("size")), each.Key
	case isMap:
		list = call(e.helper("values"), list)
	}
	if only == nil {
		return list, e.locals.Declare(unread, ""), leave
	}
	return list, e.declare(only, ""), leave
}

// stream goes through the rounds that count, and ends with the steps that finish returns.
func (e *emitter) stream(each *term.Each, finish func(round string) []code) code {
	list, round, leave := e.rounds(each)
	defer leave()
	steps := slices.Clone(list.pipeline)
	if steps == nil {
		steps = []doc{list.dot("stream").doc}
	}
	if each.If != nil {
		steps = append(steps, call(".filter", lambda(round, e.value(each.If))).doc)
	}
	steps = append(steps, docs(finish(round))...)
	c := code{doc: layout.Concat(steps[0], layout.Group(layout.Indent(layout.SoftLine, layout.Join(layout.SoftLine, steps[1:]))))}
	if last := len(steps) - 1; steps[last] == toList.doc {
		c.pipeline = steps[:last]
	}
	return c
}

var toList = word(".toList()")

// subnets.stream().map(Subnet::id).toList()
func (e *emitter) loop(t *term.Loop) code {
	if t.IsOneRound() {
		return e.term(oneOrNone(t))
	}
	return e.stream(&t.Each, func(round string) []code {
		item := e.value(t.Item)
		switch {
		case t.ItemKey != nil:
			collector := "byKey"
			if t.Groups {
				collector = "groupedByKey"
			}
			return []code{call(".collect", call(e.helper(collector), lambda(round, e.value(t.ItemKey)), lambda(round, item.pinned())))}
		case needsPin(item):
			return []code{call(withTypes(".map", e.typeOf(t.Item.Type())), lambda(round, item)), toList}
		case isRound(t.Item, e.bound, round):
			return []code{toList}
		}
		return []code{call(".map", e.mapper(t.Item, item, round)), toList}
	})
}

func isRound(t term.Term, bound map[*term.Binding]code, round string) bool {
	read, isRead := unwidened(t).(*term.Read)
	return isRead && layout.Flat(bound[read.Binding].doc) == round
}

// mapper returns the function from a round to its item, which is a method reference where the item is only a getter.
func (e *emitter) mapper(t term.Term, item code, round string) code {
	if output, isOutput := t.(*term.Output); isOutput && output.Property.Required && isRound(output.Of, e.bound, round) && item.declared != nil {
		return word(e.typeOf(output.Of.Type()), "::", outputGetter(output.Property))
	}
	if member, isMember := t.(*term.Member); isMember && isRound(member.Of, e.bound, round) {
		return word(e.typeOf(member.Of.Type()), "::", e.members[member.Field])
	}
	return lambda(round, item)
}

// oneOrNone rewrites a loop that has only a condition.
func oneOrNone(t *term.Loop) term.Term {
	if t.ItemKey == nil {
		return &term.Conditional{Typed: t.Typed, If: t.If, Then: &term.List{Typed: t.Typed, Items: []term.Term{t.Item}}, Else: &term.List{Typed: t.Typed}}
	}
	item := t.Item
	if t.Groups {
		item = &term.List{Typed: term.Typed{Is: t.Is.Element}, Items: []term.Term{item}}
	}
	return &term.Conditional{Typed: t.Typed, If: t.If, Then: &term.Map{Typed: t.Typed, Entries: []term.Entry{{Key: t.ItemKey, Value: item}}}, Else: &term.Map{Typed: t.Typed}}
}
