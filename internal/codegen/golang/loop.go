package golang

import (
	"slices"
	"strings"

	"formwork/internal/codegen/term"
)

// container is the Go type of a list or a map, with the way to print its items.
type container struct {
	goType string
	item   func(term.Term) string
}

// values holds a collection as a slice or a map.
func (p *printer) values(t *term.Type) container {
	return container{p.goType(t.WithNull(false)), func(item term.Term) string { return p.term(item).text }}
}

// inputs holds a collection as a pulumi.StringArray or its like.
func (p *printer) inputs(t *term.Type) container {
	stem, _ := builtInStem(t)
	return container{"pulumi." + stem, p.input}
}

// element prints an item inside a literal, whose type spares a literal in it its own.
func (c container) element(item term.Term) string {
	text := c.item(item)
	elementType := strings.TrimPrefix(c.goType, "map[string]")
	if elementType == c.goType {
		elementType = strings.TrimPrefix(c.goType, "[]")
	}
	if _, isRecord := item.(*term.Construct); (isRecord || isWrittenOut(item)) && elementType != c.goType && strings.HasPrefix(text, elementType+"{") {
		return text[len(elementType):]
	}
	return text
}

func isWrittenOut(t term.Term) bool {
	_, isList := t.(*term.List)
	_, isMap := t.(*term.Map)
	return isList || isMap
}

// needsFilling is true for a loop, and for a map whose keys may be equal, since a literal does not say which then wins.
func needsFilling(t term.Term) bool {
	if entries, isMap := t.(*term.Map); isMap {
		return len(entries.Entries) > 1 && slices.ContainsFunc(entries.Entries, func(entry term.Entry) bool {
			_, isLiteral := entry.Key.(*term.String)
			return !isLiteral
		})
	}
	_, isLoop := t.(*term.Loop)
	return isLoop
}

// filled prints a List, a Map or a Loop.
func (p *printer) filled(t term.Term, in container) code {
	if needsFilling(t) {
		kind := map[term.Kind]string{term.ListKind: "items", term.MapKind: "entries"}[t.Type().Kind]
		return p.hoisted(kind, func(name string) { p.fill(name, " := ", t, in) })
	}
	var elements []string
	entries, isMap := t.(*term.Map)
	if !isMap {
		for _, item := range term.Children(t) {
			elements = append(elements, in.element(item))
		}
		return braced(in.goType, elements, false)
	}
	for _, entry := range entries.Entries {
		hint := p.hint
		if key, isLiteral := entry.Key.(*term.String); isLiteral {
			hint = key.Text
		}
		p.hinted(hint, func() { elements = append(elements, p.term(entry.Key).text+": "+in.element(entry.Value)) })
	}
	return braced(in.goType, elements, true)
}

// fill writes this:
//
//	names := []string{}
//	for _, user := range users {
//		names = append(names, user.Name)
//	}
func (p *printer) fill(name, operator string, t term.Term, in container) {
	start := func() { p.Line(name, operator, in.goType, "{}") }
	loop, isLoop := t.(*term.Loop)
	if !isLoop {
		start()
		for _, entry := range t.(*term.Map).Entries {
			p.Line(name, "[", p.term(entry.Key).text, "] = ", in.item(entry.Value))
		}
		return
	}
	p.each(&loop.Each, loop.ItemKey == nil || loop.Groups, start, func() {
		switch {
		case loop.ItemKey == nil:
			p.Line(name, " = append(", name, ", ", in.item(loop.Item), ")")
		case loop.Groups:
			group := name + "[" + p.term(p.named(loop.ItemKey)).text + "]"
			p.Line(group, " = append(", group, ", ", in.item(loop.Item), ")")
		case loop.KeysDiffer:
			p.Line(name, "[", p.term(loop.ItemKey).text, "] = ", in.item(loop.Item))
		default:
			p.mayFail = true
			p.Line(call(p.need("putNew"), name, p.term(loop.ItemKey).text, p.inferable(loop.Item, in)))
		}
	})
}

// inferable prints an item from which a generic function infers the container's own element type.
func (p *printer) inferable(item term.Term, in container) string {
	if strings.HasPrefix(in.goType, "pulumi.") {
		return call(inputType(item.Type()), in.item(item))
	}
	return p.likeFirst(item)
}

// each writes a loop or a condition. start runs right before it, after whatever the header needs.
func (p *printer) each(e *term.Each, isOrdered bool, start, round func()) {
	p.needsGofmt = true
	if e.Count == nil && e.Over == nil {
		condition := p.term(e.If).text
		start()
		p.under("if "+condition, round)
		return
	}
	over := p.ranged(e, isOrdered)
	start()
	p.nested(func() {
		p.hint = ""
		p.under("for "+p.loopVariables(e)+"range "+over, func() {
			if e.If == nil {
				round()
			} else {
				p.under("if "+p.term(e.If).text, round)
			}
		})
	})
}

func (p *printer) ranged(e *term.Each, isOrdered bool) (over string) {
	if size, isCall := e.Count.(*term.Call); isCall && size.Function == "size" && size.Arguments[0].Type().Kind == term.ListKind {
		return p.ranged(&term.Each{Over: size.Arguments[0]}, true)
	} else if e.Count != nil {
		p.hinted(p.hint+" count", func() { over = p.term(e.Count).text })
		return over
	}
	over = p.exact(nilAsEmpty(e.Over)).text
	if strings.Contains(over, "\n") {
		over = p.hoisted("items", func(name string) { p.Line(name, " := ", over) }).text
	}
	if isOrdered && e.Over.Type().Kind == term.MapKind {
		return call(p.need("inOrder"), over)
	}
	return over
}

func (p *printer) loopVariables(e *term.Each) string {
	name := func(binding *term.Binding, hint string) string {
		if !p.isRead[binding] {
			return "_"
		}
		names := []string{binding.Name, "each " + binding.Name}
		if binding.IsPosition && binding.Name == "index" {
			names = []string{"i", "j", "k", "index"}
		}
		p.names[binding] = p.declareFirstFree(hint, names...)
		return p.names[binding]
	}
	var names string
	if e.Count != nil {
		names = name(e.Value, "index")
	} else {
		names = strings.TrimSuffix(name(e.Key, "key")+", "+name(e.Value, "item"), ", _")
	}
	if names == "_" {
		return ""
	}
	return names + " := "
}
