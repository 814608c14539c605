package js

import (
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
)

// member is a lookup that no call follows.
func (p *printer) member(at *cursor) layout.Doc {
	object, lookup, parent := p.expr(at.part(0)), p.lookup(at), at.outside(nonNullKind)
	end := at
	for end.leads(memberKind, indexKind, nonNullKind) {
		end = end.parent
	}
	if of := at.parts[0]; at.is(indexKind) || end.leads(newKind) || at.outside(memberKind, indexKind, nonNullKind).is(assignmentKind) ||
		of.is(nameKind) && of.text != This.text && !parent.isLookup() ||
		parent.is(declarationKind) && (of.bare().is(callKind) && len(of.bare().parts) > 1 || followsLongChain(at)) {
		return layout.Concat(object, lookup)
	}
	return layout.Concat(object, layout.Group(layout.Indent(layout.SoftLine, lookup)))
}

func followsLongChain(at *cursor) bool {
	for at.isLookup() {
		at = at.part(0)
	}
	return at.is(callKind) && at.parts[0].isLookup() && chainOf(at).isLong()
}

func (p *printer) lookup(at *cursor) layout.Doc {
	open := "["
	switch {
	case at.is(memberKind) && at.optional:
		return layout.Text("?.", at.text)
	case at.is(memberKind):
		return layout.Text(".", at.text)
	case at.optional:
		open = "?.["
	}
	if at.isNumberedLookup() {
		return around(open, p.expr(at.part(1)), "]")
	}
	return layout.Group(around(open, layout.Concat(layout.Indent(layout.SoftLine, p.expr(at.part(1))), layout.SoftLine), "]"))
}

func (e *Expr) isNumberedLookup() bool { return e.is(indexKind) && e.parts[1].is(numberKind) }

// chain is the links of `a.b(c).d(e)`, in the rows that they get when it breaks.
type chain struct {
	rows [][]*cursor
	// merged keeps the second row on the line of the first.
	merged bool
}

func chainOf(call *cursor) chain {
	links := []*cursor{call}
	for at := call; at.isLookup() || at.is(nonNullKind) || at.is(callKind) && (at.parts[0].isLookup() || at.parts[0].is(callKind)); {
		at = at.part(0)
		links = append(links, at)
	}
	slices.Reverse(links)
	next := 1
	for next < len(links) && (links[next].is(nonNullKind, callKind) || links[next].isNumberedLookup()) {
		next++
	}
	for !links[0].is(callKind) && next+1 < len(links) && links[next].isLookup() && links[next+1].isLookup() {
		next++
	}
	c := chain{rows: [][]*cursor{links[:next]}}
	start, called := next, false
	for i := next; i <= len(links); i++ {
		if i == len(links) && i > start || i < len(links) && called && links[i].isLookup() && !links[i].isNumberedLookup() {
			c.rows, start, called = append(c.rows, links[start:i]), i, false
		}
		called = called || i < len(links) && links[i].is(callKind)
	}
	c.merged = len(c.rows) > 1 && c.merges(call.parent.is(statementKind))
	return c
}

// merges keeps a method beside a start that is short, or that looks like a class.
func (c chain) merges(isStatement bool) bool {
	start := c.rows[0][len(c.rows[0])-1]
	isClass := start.text != "" && (start.text[0] >= 'A' && start.text[0] <= 'Z' || strings.Trim(start.text, "$_") == "")
	if len(c.rows[0]) > 1 {
		return start.is(memberKind) && (isClass || c.rows[1][0].is(indexKind))
	}
	return start.is(nameKind) && (start.text == This.text || isClass || isStatement && len(start.text) <= len(Indent) || c.rows[1][0].is(indexKind))
}

// firstLine counts the rows that stay on it.
func (c chain) firstLine() int {
	if c.merged {
		return 2
	}
	return 1
}

func (c chain) isLong() bool { return len(c.rows) > c.firstLine()+1 }

func (p *printer) chain(c chain) layout.Doc {
	var calls []*Expr
	rows, end := make([]layout.Doc, len(c.rows)), c.rows[len(c.rows)-1]
	for i, row := range c.rows {
		for _, link := range row {
			if link.is(callKind) {
				calls = append(calls, link.Expr)
			}
			rows[i] = layout.Concat(rows[i], p.link(link, link == c.rows[0][0]))
			if link != c.rows[0][0] && link != end[len(end)-1] {
				rows[i] = layout.Span(link.path, rows[i])
			}
		}
	}
	oneLine, last := layout.Concat(rows...), len(rows)-1
	if !c.isLong() {
		return layout.Group(oneLine)
	}
	stacked := layout.Concat(layout.Concat(rows[:c.firstLine()]...), layout.Indent(layout.HardLine, layout.Join(layout.HardLine, rows[c.firstLine():])))
	hasSimpleArguments := func(call *Expr) bool { return areSimple(call.parts[1:], 2) }
	switch {
	case len(calls) > 2 && !all(calls, hasSimpleArguments), slices.ContainsFunc(rows[:last], layout.WillBreak),
		layout.WillBreak(rows[last]) && slices.ContainsFunc(calls[:len(calls)-1], takesArrow):
		return layout.Group(stacked)
	case layout.WillBreak(oneLine):
		return layout.Concat(layout.BreakParent, layout.ConditionalGroup(oneLine, stacked))
	}
	return layout.ConditionalGroup(oneLine, stacked)
}

func (p *printer) link(at *cursor, isFirst bool) layout.Doc {
	switch {
	case isFirst:
		return p.expr(at)
	case at.is(callKind):
		return p.arguments(at)
	case at.is(nonNullKind):
		return layout.Text("!")
	}
	return p.lookup(at)
}

// areSimple reports whether expressions are only names, literals and calls, nested no deeper than depth.
func areSimple(parts []*Expr, depth int) bool {
	return all(parts, func(e *Expr) bool {
		switch e = e.bare(); {
		case depth <= 0:
			return false
		case e.is(regexKind):
			return layout.Columns(e.text) <= 5
		case e.is(templateKind):
			return e.text == "" && !e.hasLines() && areSimple(e.parts, depth-1)
		case e.is(arrayKind):
			return areSimple(e.parts, depth-1)
		case e.is(objectKind):
			return all(e.parts, func(member *Expr) bool {
				return member.is(propertyKind) && (member.parts[0].is(nameKind) && member.parts[0].text == member.text || areSimple(member.parts, depth-1))
			})
		case e.is(callKind, newKind):
			return areSimple(e.parts[:1], depth) && len(e.parts)-1 <= depth && areSimple(e.parts[1:], depth-1)
		case e.is(memberKind, indexKind, unaryKind):
			return areSimple(e.parts, depth)
		}
		return e.is(nameKind, keywordKind, numberKind, stringKind)
	})
}
