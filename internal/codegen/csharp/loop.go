package csharp

import (
	"cmp"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// Loops are LINQ, which gives each round its own variables. Each ends in a call that runs it at once, so that it fails in its own place.

func (e *emitter) loop(t *term.Loop) code {
	item := func() code { return e.own(t.Item, exactly) }
	switch {
	case t.ItemKey == nil:
		return e.array(&t.Each, item)
	case !t.Groups:
		return e.keyed(&t.Each, t.ItemKey, item)
	}
	groups := e.rounds(&t.Each, inOrder, "GroupBy", func() code { return e.term(t.ItemKey, exactly) }, item)
	return groups.method("ToDictionary", lambda("group", text("group.Key")), lambda("group", text("group.ToArray()")))
}

// sequence prints a list for a place that goes through all of it at once.
func (e *emitter) sequence(t term.Term) code {
	if loop, ok := t.(*term.Loop); ok && loop.ItemKey == nil && !loop.IsOneRound() {
		return e.rounds(&loop.Each, inOrder, "Select", func() code { return e.own(loop.Item, exactly) })
	} else if function, ok := t.(*term.Call); ok && function.Function == "concat" {
		return e.concatenated(function)
	}
	return e.readable(t)
}

// zones.Select(zone => …).ToArray(), or enabled ? new[] { … } : []
func (e *emitter) array(each *term.Each, item func() code) code {
	if each.IsOneRound() {
		test := e.term(each.If, exactly)
		return ternary(test, inBraces("new[]", []layout.Doc{e.given(each.If, true, item).doc()}, false), text("[]"))
	}
	e.use(linqNamespace)
	return e.rounds(each, inOrder, "Select", item).method("ToArray")
}

// zones.ToDictionary(zone => zone, zone => …)
func (e *emitter) keyed(each *term.Each, key term.Term, item func() code) code {
	return e.rounds(each, inAnyOrder, "ToDictionary", func() code { return e.term(key, exactly) }, item)
}

// order says whether a map's entries must come as Terraform has them.
type order bool

const (
	inOrder    order = true
	inAnyOrder order = false
)

// rounds calls a LINQ method on the rounds that count, with a lambda for each body.
func (e *emitter) rounds(each *term.Each, o order, method string, bodies ...func() code) code {
	c := e.source(each, o)
	e.inBlock(func() {
		var round string
		c, round = e.bindRound(each, c, method == "Select" && each.If == nil)
		if each.If != nil {
			c = c.method("Where", lambda(round, e.term(each.If, exactly)))
		}
		lambdas := make([]code, len(bodies))
		for i, body := range bodies {
			lambdas[i] = lambda(round, body())
		}
		if method != "Select" || lambdas[0].flat() != round+" => "+round {
			c = c.method(method, lambdas...)
		}
	})
	e.use(linqNamespace)
	return c.as(nil)
}

// source returns what a loop goes through. Of a map that is its entries, or only the keys or the values where those will do.
func (e *emitter) source(each *term.Each, o order) code {
	switch {
	case each.Over == nil:
		e.use(linqNamespace)
		return call("Enumerable.Range", text("0"), e.term(cmp.Or[term.Term](each.Count, term.NewInteger(1)), targeted))
	case each.Over.Type().Kind == term.ListKind:
		if _, isLoop := each.Over.(*term.Loop); isLoop && !term.MayFail(each.Over) {
			return e.sequence(each.Over)
		}
		return e.term(each.Over, exactly)
	}
	entries := e.term(each.Over, exactly)
	part := "Values"
	if each.Key != nil && each.Value != nil {
		part = "ByKey"
	} else if each.Key != nil {
		part = "Keys"
	}
	switch {
	case o == inOrder && (each.Key != nil || each.Value != nil):
		return e.helper(part, entries).as(entries.sdk)
	case part == "ByKey":
		return entries
	}
	return entries.member(part).as(entries.sdk)
}

// bindRound names a round's key and value, and returns the parameter of its lambdas.
func (e *emitter) bindRound(each *term.Each, source code, takesPosition bool) (code, string) {
	isMap := each.Over != nil && each.Over.Type().Kind == term.MapKind
	element := elementOf(source.sdk)
	if isMap && each.Key != nil && each.Value != nil {
		entry := e.locals.Declare("entry", each.Value.Name)
		e.bound[each.Key], e.bound[each.Value] = text(entry, ".Key"), text(entry, ".Value").as(element)
		return source, entry
	}
	value := e.declareItem(each.Value, element)
	if each.Key == nil {
		return source, value
	}
	key := e.declareItem(each.Key, nil)
	pair := "(" + value + ", " + key + ")"
	switch {
	case isMap:
		return source, key
	case takesPosition:
		return source, pair
	case each.Value == nil:
		return source.method("Select", lambda(pair, text(key))), key
	}
	entry := e.locals.Declare("entry", each.Value.Name)
	e.bound[each.Key], e.bound[each.Value] = text(entry, ".", key), text(entry, ".", value).as(element)
	return source.method("Select", lambda(pair, text(pair))), entry
}

// declareItem names an item that may have an SDK's type, unless nothing reads it.
func (e *emitter) declareItem(binding *term.Binding, sdk *model.Type) string {
	if binding == nil {
		return "_"
	}
	name := binding.Name
	if e.locals.Has(naming.Camel(name)) {
		name = "each " + name
	}
	name = e.locals.Declare(name, "")
	e.bound[binding] = text(name).as(sdk)
	return name
}

// foreach (var (name, size) in sizes) { … }
func (e *emitter) foreach(each *term.Each, body func() layout.Doc) layout.Doc {
	guarded := func() layout.Doc {
		if each.If == nil {
			return body()
		}
		heading := line("if (", e.term(each.If, exactly), ")")
		return braces(heading, []layout.Doc{e.given(each.If, true, func() code { return code{head: body()} }).doc()})
	}
	if each.IsOneRound() {
		return guarded()
	}
	c := e.source(each, inAnyOrder)
	var statement layout.Doc
	e.inBlock(func() {
		round := e.declareItem(each.Value, elementOf(c.sdk))
		if each.Key != nil {
			switch key := e.declareItem(each.Key, nil); {
			case each.Over.Type().Kind == term.ListKind:
				e.use(linqNamespace)
				c, round = c.method("Select", text("(item, index) => (index, item)")), "("+key+", "+round+")"
			case each.Value == nil:
				round = key
			default:
				round = "(" + key + ", " + round + ")"
			}
		}
		statement = braces(line("foreach (var "+round+" in ", c, ")"), []layout.Doc{guarded()})
	})
	return statement
}
