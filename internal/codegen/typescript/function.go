package typescript

import (
	"slices"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// call writes the language's own idiom where that means the same, and otherwise calls the helper of the function's name.
func (p *printer) call(call *term.Call) *js.Expr {
	for _, idiom := range []func(*term.Call) *js.Expr{p.scalarIdiom, p.listIdiom, p.mapIdiom} {
		if written := idiom(call); written != nil {
			return written
		}
	}
	name, arguments := helperFor(call.Function), call.Arguments
	switch call.Function {
	case "range":
		if step, isLiteral := arguments[2].(*term.Numeral); isLiteral && step.Text == "1" {
			arguments = arguments[:2]
		}
	case "coalesce", "element", "lookup":
		return p.generic(name, call.Type(), arguments...)
	case "chunklist", "find", "one":
		return p.generic(name, arguments[0].Type().Element, arguments...)
	case "coalescelist", "distinct", "mergeall", "slice", "toset", "values", "zipmap":
		return p.generic(name, call.Type().Element, arguments...)
	}
	return p.helper(name).Call(each(arguments, p.term)...)
}

// generic calls a helper with one type parameter, which is given where the compiler would infer another.
func (p *printer) generic(name string, parameter *term.Type, arguments ...term.Term) *js.Expr {
	// Keys and positions say nothing about the type.
	deciding := slices.DeleteFunc(slices.Clone(arguments), func(t term.Term) bool { return t.Type().IsPrimitive() && t.Type().Kind != parameter.Kind })
	if name == "zipMap" {
		deciding = arguments[1:]
	} else if name != "coalesce" && name != "coalesceList" && isBlank(arguments[0]) {
		deciding = arguments[:1]
	}
	isEvident := func(t term.Term) bool {
		literal, isMap := t.(*term.Map)
		return p.isExact(t) || isMap && len(literal.Entries) > 0 && all(term.Children(t), p.isExact)
	}
	if parameter.IsPrimitive() && !parameter.Deferred && all(deciding, isEvident) || p.areExact(deciding...) && !parameter.Nullable {
		return p.helper(name).Call(each(arguments, p.term)...)
	}
	return p.helper(name).CallOf(p.typeOf(parameter), each(arguments, p.term)...)
}

// scalarIdiom is nil for a function of numbers or text that needs a helper.
func (p *printer) scalarIdiom(call *term.Call) *js.Expr {
	argument := func(i int) *js.Expr { return p.term(call.Arguments[i]) }
	switch call.Function {
	case "abs", "ceil", "floor", "max", "min":
		return js.Name("Math").Method(call.Function, each(call.Arguments, p.term)...)
	case "startswith":
		return p.exact(call.Arguments[0]).Method("startsWith", argument(1))
	case "endswith":
		return p.exact(call.Arguments[0]).Method("endsWith", argument(1))
	case "strcontains":
		return p.exact(call.Arguments[0]).Method("includes", argument(1))
	case "join":
		return p.term(call.Arguments[1]).Method("join", argument(0))
	case "matches":
		return argument(0).Method("test", argument(1))
	case "base64encode":
		return js.Name("Buffer").Method("from", argument(0)).Method("toString", js.String("base64"))
	case "jsondecode":
		return js.Name("JSON").Method("parse", argument(0))
	case "jsondocument":
		if holdsUndefined(call.Arguments[0]) {
			return p.helper("jsonEncode").Call(argument(0))
		}
		return js.Name("JSON").Method("stringify", argument(0))
	case "split":
		if isLiteralText(call.Arguments[0], isFilled) {
			return p.exact(call.Arguments[1]).Method("split", argument(0))
		}
	case "replace":
		if isLiteralText(call.Arguments[1], isFilled) && isLiteralText(call.Arguments[2], func(text string) bool { return !strings.Contains(text, "$") }) {
			return p.exact(call.Arguments[0]).Method("replaceAll", argument(1), argument(2))
		}
	}
	return nil
}

func isFilled(text string) bool { return text != "" }

func isLiteralText(t term.Term, holds func(string) bool) bool {
	literal, isLiteral := t.(*term.String)
	return isLiteral && holds(literal.Text)
}

// holdsUndefined reports whether a value may have a null that JSON.stringify would leave out.
func holdsUndefined(t term.Term) bool {
	t = unconverted(t)
	_, isList := t.(*term.List)
	if _, isMap := t.(*term.Map); isList || isMap {
		return slices.ContainsFunc(term.Children(t), holdsUndefined)
	}
	leaf := t.Type()
	for leaf.Element != nil && !leaf.Nullable {
		leaf = leaf.Element
	}
	return leaf.Nullable || !leaf.IsPrimitive()
}

func (p *printer) listIdiom(call *term.Call) *js.Expr {
	if len(call.Arguments) == 0 || call.Arguments[0].Type().Kind != term.ListKind {
		return nil
	}
	list := call.Arguments[0]
	comparesByValue := list.Type().Element.IsPrimitive() && !list.Type().Element.Nullable
	switch name := call.Function; {
	case name == "size":
		if keys, isCall := list.(*term.Call); isCall && keys.Function == "keys" {
			return js.Name("Object").Method("keys", p.term(keys.Arguments[0])).Dot("length")
		}
		return p.term(list).Dot("length")
	case name == "at":
		return p.exact(list).Index(p.term(call.Arguments[1]))
	case name == "alltrue":
		return p.term(list).Method("every", js.Name("Boolean"))
	case name == "anytrue":
		return p.term(list).Method("some", js.Name("Boolean"))
	case name == "concatall":
		return p.exact(list).Method("flat")
	case name == "concat":
		return js.Array(p.itemsOf(call.Arguments...)...)
	case name == "reverse":
		return js.Array(p.itemsOf(list)...).Method("reverse")
	case name == "contains" && comparesByValue && !p.hasLiteralItems(list):
		return p.exact(list).Method("includes", p.term(call.Arguments[1]))
	case name == "distinct" && comparesByValue:
		return js.Array(js.Spread(js.Name("Set").New(p.exact(list))))
	}
	return nil
}

// hasLiteralItems reports whether a list's type may hold only the literals that its items were narrowed to.
func (p *printer) hasLiteralItems(list term.Term) bool {
	return slices.ContainsFunc(term.Children(list), func(item term.Term) bool { return p.knows(item, isPinned) })
}

// itemsOf writes lists out inside one.
func (p *printer) itemsOf(lists ...term.Term) (items []*js.Expr) {
	for _, list := range lists {
		if literal, isLiteral := list.(*term.List); isLiteral {
			items = append(items, each(literal.Items, p.term)...)
		} else {
			items = append(items, js.Spread(p.term(list)))
		}
	}
	return items
}

func (p *printer) mapIdiom(call *term.Call) *js.Expr {
	if len(call.Arguments) == 0 || call.Arguments[0].Type().Kind != term.MapKind {
		return nil
	}
	m := call.Arguments[0]
	switch call.Function {
	case "size":
		return js.Name("Object").Method("keys", p.term(m)).Dot("length")
	case "has":
		return js.Name("Object").Method("hasOwn", p.term(m), p.term(call.Arguments[1]))
	case "merge":
		return p.merge(call.Arguments)
	case "find":
		if key, isOwn := ownKey(call.Arguments[1]); isOwn {
			return p.exact(m).Dot(key)
		}
	case "lookup":
		key, isOwn := ownKey(call.Arguments[1])
		if fallback := call.Arguments[2]; isOwn && !m.Type().Element.MayBeNull() && !term.MayFail(fallback) && p.isExact(m) && p.fitsIn(fallback) {
			return js.Binary(p.term(m).Dot(key), "??", p.term(fallback))
		}
	}
	return nil
}

// { ...tags, Name: "web" }
func (p *printer) merge(maps []term.Term) *js.Expr {
	var members []*js.Expr
	var keys []string
	for _, m := range maps {
		literal, isLiteral := m.(*term.Map)
		var own []string
		for i := 0; isLiteral && i < len(literal.Entries); i++ {
			if key, isText := literal.Entries[i].Key.(*term.String); isText {
				own = append(own, key.Text)
			}
		}
		switch {
		case isLiteral && !slices.ContainsFunc(own, func(key string) bool { return slices.Contains(keys, key) }):
			members, keys = append(members, p.entriesOf(literal, p.term)...), append(keys, own...)
		case len(keys) > 0 && !mayBeEmpty(m): // the compiler refuses a key that it sees to be overwritten
			members = append(members, js.Spread(p.exact(m)))
		default:
			members = append(members, js.Spread(p.term(m)))
		}
	}
	return js.Object(members...)
}

func mayBeEmpty(m term.Term) bool {
	choice, isChoice := m.(*term.Conditional)
	return isChoice && (isBlank(choice.Then) || isBlank(choice.Else))
}
