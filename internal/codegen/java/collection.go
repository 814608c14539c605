package java

import (
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// mapOfLimit is the most entries that Map.of takes. Beyond it, element types are also spelled out,
// because javac's inference grows much faster than the number of arguments.
const mapOfLimit = 10

// printer is a way to print an expression.
type printer func(program.Expr) doc

// elements returns the type of what a collection of type t holds, and the way to print that.
func (e *emitter) elements(t *model.Type) (*model.Type, printer) {
	if t.Kind == model.AnyType {
		return t, e.untyped
	}
	return t.Element, e.typed
}

// List.of("a", "b"), or Output.all(Output.of("a"), web.name())
func (e *emitter) list(x *program.List, t *model.Type, item printer) doc {
	element, _ := e.elements(t)
	class, repeats := func() string { return e.typeName(element) }, slices.ContainsFunc(x.Items, program.IsRepeated)
	switch isLifted := t.Kind != model.AnyType && isLifted(x); {
	case isLifted && repeats:
		return around(e.library("Output")+".all", e.concatenation(x.Items, func() string { return "Output<" + class() + ">" }, e.lifted, false))
	case isLifted:
		return e.factory(e.library("Output")+".all", x.Items, class, e.lifted)
	case repeats:
		kind := either.Narrow(element).Kind
		return e.concatenation(x.Items, class, item, kind == model.ObjectType || kind == model.StringType)
	}
	return e.plainList(x.Items, class, item)
}

func (e *emitter) plainList(items []program.Expr, class func() string, item printer) doc {
	if len(items) == 1 && isNull(items[0]) {
		// A lone null would be taken for the array of items.
		item = func(program.Expr) doc { return cast(class(), word("null")).doc }
	}
	return e.factory(e.listFactory(slices.ContainsFunc(items, mayBeNull)), items, class, item)
}

func (e *emitter) factory(method string, items []program.Expr, class func() string, item printer) doc {
	if len(items) > mapOfLimit {
		method = withTypes(method, class())
	}
	return stacked(method, e.items(items, item))
}

func (e *emitter) items(items []program.Expr, item printer) []doc {
	all := make([]doc, len(items))
	for i, x := range items {
		all[i] = layout.Span(x.Info().Path, item(x))
	}
	return all
}

// concatenation prints items of which some repeat. With infers, each has the list's element type by itself.
//
//	Fn.concat(List.of(first), rules.stream().map(rule -> …).toList())
func (e *emitter) concatenation(items []program.Expr, class func() string, item printer, infers bool) doc {
	var parts []doc
	for len(items) > 0 {
		count := slices.IndexFunc(items, program.IsRepeated)
		if count < 0 {
			count = len(items)
		}
		if count > 0 {
			parts = append(parts, e.plainList(items[:count], class, item))
		} else {
			parts, count = append(parts, e.repeatedItem(items[0].(*program.Repeated), class, item, infers)), 1
		}
		items = items[count:]
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return stacked(e.helper("concat"), parts)
}

func (e *emitter) repeatedItem(x *program.Repeated, class func() string, item printer, infers bool) doc {
	if e.path = x.Path; x.Each.IsOneRound() {
		return layout.Span(x.Path, ternary(e.value(x.Each.If), code{doc: e.plainList([]program.Expr{x.Item}, class, item)}, call(e.library("List")+".of")).doc)
	}
	method := ".map"
	if !infers {
		method = withTypes(method, class())
	}
	return layout.Span(x.Path, e.stream(&x.Each, func(round string) []code {
		return []code{call(method, lambda(round, code{doc: item(x.Item)})), toList}
	}).doc)
}

// Map.of("team", "web"), or Map.ofEntries(Map.entry("team", "web"), …)
func (e *emitter) entries(x *program.Map, t *model.Type) doc {
	element, value := e.elements(t)
	entries := slices.DeleteFunc(slices.Clone(x.Entries), func(entry program.Entry) bool {
		if isNull(entry.Value) {
			e.warnf(entry.Value.Info().Path, "The Java SDK leaves out a map's null values, so the provider does not receive %q.", entry.Key)
		}
		return isNull(entry.Value)
	})
	switch {
	case t.Kind != model.AnyType && isLifted(x):
		return chained(withTypes(e.library("Output")+".mapBuilder", e.typeName(element))+"()", append(pairs(entries, ".put", value), layout.Text(".build()")))
	case slices.ContainsFunc(entries, func(entry program.Entry) bool { return mayBeNull(entry.Value) }):
		return stacked(withTypes(e.helper("mapOf"), e.typeName(element)), pairs(entries, e.helper("entry"), value))
	case len(entries) > mapOfLimit:
		return stacked(withTypes(e.library("Map")+".ofEntries", "String, "+e.typeName(element)), pairs(entries, "Map.entry", value))
	}
	return stacked(e.library("Map")+".of", pairs(entries, "", value))
}

// pairs prints each key with its value, as the arguments of function if there is one.
func pairs(entries []program.Entry, function string, value printer) []doc {
	all := make([]doc, len(entries))
	for i, entry := range entries {
		pair := layout.Concat(layout.Text(quote(entry.Key), ", "), value(entry.Value))
		if function != "" {
			pair = around(function, pair)
		}
		all[i] = layout.Span(entry.Value.Info().Path, pair)
	}
	return all
}
