package java

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// mapOfLimit is the most entries that Map.of takes. Beyond it, element types are also spelled out,
// because javac's inference grows much faster than the number of arguments.
const mapOfLimit = 10

// elements returns the type of what a collection of type t holds, and the way to print that.
func (e *emitter) elements(t *model.Type) (*model.Type, func(program.Expr)) {
	if t.Kind == model.AnyType {
		return t, e.untyped
	}
	return t.Element, e.typed
}

// List.of("a", "b"), or Output.all(Output.of("a"), web.name())
func (e *emitter) list(x *program.List, t *model.Type, item func(program.Expr)) {
	element, _ := e.elements(t)
	class, factory := "List", "of"
	switch {
	case t.Kind != model.AnyType && isLifted(x):
		class, factory, item = "Output", "all", e.lifted
	case slices.ContainsFunc(x.Items, isNull):
		class, factory = "Arrays", "asList"
		if len(x.Items) == 1 {
			// A lone null would be taken for the array of items.
			item = func(program.Expr) { e.Write("(", e.typeName(element), ") null") }
		}
	}
	if len(x.Items) > mapOfLimit {
		factory = "<" + e.typeName(element) + ">" + factory
	}
	e.call(e.library(class)+"."+factory, func() { e.arguments(x.Items, item) })
}

// arguments prints a lone item where it stands, and several on a line each.
func (e *emitter) arguments(items []program.Expr, item func(program.Expr)) {
	e.lines(len(items), func(i int) { e.spanned(items[i], item) })
}

func (e *emitter) spanned(x program.Expr, write func(program.Expr)) {
	e.Span(x.Info().Path, func() { write(x) })
}

func (e *emitter) lines(count int, line func(i int)) {
	switch count {
	case 0:
	case 1:
		line(0)
	default:
		e.Line()
		e.Indented(func() {
			for i := range count {
				if line(i); i < count-1 {
					e.Line(",")
				}
			}
		})
	}
}

// Map.of("team", "web"), or Map.ofEntries(Map.entry("team", "web"), …)
func (e *emitter) entries(x *program.Map, t *model.Type) {
	element, value := e.elements(t)
	entries := slices.DeleteFunc(slices.Clone(x.Entries), func(entry program.Entry) bool {
		if isNull(entry.Value) {
			e.warnf(entry.Value.Info().Path, "The Java SDK leaves out a map's null values, so the provider does not receive %q.", entry.Key)
		}
		return isNull(entry.Value)
	})
	pair := func(open string, i int, end string) {
		e.Span(entries[i].Value.Info().Path, func() {
			e.Write(open, quote(entries[i].Key), ", ")
			value(entries[i].Value)
			e.Write(end)
		})
	}
	switch {
	case t.Kind != model.AnyType && isLifted(x):
		e.Line(e.library("Output"), ".<", e.typeName(element), ">mapBuilder()")
		e.Indented(func() {
			for i := range entries {
				pair(".put(", i, ")")
				e.Line()
			}
			e.Write(".build()")
		})
	case len(entries) > mapOfLimit:
		e.call(e.library("Map")+".<String, "+e.typeName(element)+">ofEntries", func() {
			e.lines(len(entries), func(i int) { pair("Map.entry(", i, ")") })
		})
	default:
		e.call(e.library("Map")+".of", func() {
			e.lines(len(entries), func(i int) { pair("", i, "") })
		})
	}
}
