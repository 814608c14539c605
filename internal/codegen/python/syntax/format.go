package syntax

import (
	"strings"

	"formwork/internal/codegen/layout"
)

// surroundings holds what an expression's layout depends on outside it.
type surroundings struct {
	// isBare is true outside all brackets, where a line can end only inside the expression's own.
	isBare bool
	// isOutline leaves out what those brackets hold, to measure the lines that remain when all are broken.
	isOutline bool
	// mark is the quotation mark for strings inside an f-string.
	mark rune
}

func (p surroundings) inside() surroundings { return surroundings{mark: p.mark} }

func (p surroundings) line() layout.Doc {
	if p.isBare {
		return layout.Text(" ")
	}
	return layout.Line
}

func (p surroundings) group(parts ...layout.Doc) layout.Doc {
	if p.isBare {
		return layout.Concat(parts...)
	}
	return layout.Group(parts...)
}

func (p surroundings) format(e Expr) layout.Doc { return layout.Span(e.path, p.unspanned(e)) }

func (p surroundings) unspanned(e Expr) layout.Doc {
	switch e.kind {
	case atomKind:
		return layout.Text(e.text)
	case stringKind:
		if e.text != "" {
			return layout.Text(e.text)
		}
		return layout.Text(literal(e, p.mark))
	case parenthesesKind:
		return p.enclosed("()", func(p surroundings) layout.Doc { return p.format(e.operands[0]) })
	case attributeKind, callKind, subscriptKind:
		if !p.isBare && e.isFluent() {
			return layout.Group(p.chain(e, layout.SoftLine))
		}
		return p.chain(e, nil)
	case displayKind:
		return p.items(e)
	case comprehensionKind:
		return p.enclosed(e.text, func(p surroundings) layout.Doc { return p.comprehension(e) })
	case unaryKind:
		return layout.Concat(layout.Text(e.text), p.format(e.operands[0]))
	case binaryKind:
		parts := []layout.Doc{p.format(e.operands[0])}
		for i, operator := range e.between {
			parts = append(parts, p.line(), layout.Text(operator, " "), p.format(e.operands[i+1]))
		}
		return p.group(parts...)
	case conditionalKind:
		return p.group(p.branches(e))
	default:
		return p.lambda(e)
	}
}

func (p surroundings) enclosed(brackets string, contents func(surroundings) layout.Doc) layout.Doc {
	opening, closing := layout.Text(brackets[:1]), layout.Text(brackets[1:])
	if p.isOutline {
		return layout.Concat(opening, layout.HardLine, closing)
	}
	return layout.Group(opening, layout.Indent(layout.SoftLine, contents(p.inside())), layout.SoftLine, closing)
}

// items stand on one line, or each on its own with a comma after the last, which makes Ruff leave them so.
func (p surroundings) items(e Expr) layout.Doc {
	if len(e.items) == 0 {
		return layout.Text(e.text)
	}
	if only := e.items[0].value; only.kind == comprehensionKind && only.text == "()" {
		return p.format(only)
	}
	return p.enclosed(e.text, func(p surroundings) layout.Doc {
		items := make([]layout.Doc, len(e.items))
		for i, item := range e.items {
			items[i] = p.item(item, len(e.items) == 1)
		}
		list := layout.Join(layout.Concat(layout.Text(","), layout.Line), items)
		switch {
		case e.kind == subscriptKind && len(items) == 1:
			return list
		case e.tall:
			return layout.Concat(list, layout.IfBreak(layout.Text(","), nil), layout.BreakParent)
		}
		return layout.Concat(list, layout.IfBreak(layout.Text(","), nil))
	})
}

// item puts a value that is broken at its operators in parentheses, so that its lines do not look like further items.
func (p surroundings) item(item Item, isAlone bool) layout.Doc {
	label, value := layout.Text(item.prefix), p.unspanned(item.value)
	if item.key != nil {
		label = layout.Concat(p.format(item.key), layout.Text(": "))
	}
	if isLabelled := item.key != nil || item.prefix != ""; (isLabelled || !isAlone) && item.value.wrapping() == whenBroken {
		value = parenthesesIfBroken(value)
	}
	return layout.Span(item.value.path, layout.Concat(label, value))
}

func parenthesesIfBroken(d layout.Doc) layout.Doc {
	return layout.Group(layout.IfBreak(layout.Text("("), nil), layout.Indent(layout.SoftLine, d), layout.SoftLine, layout.IfBreak(layout.Text(")"), nil))
}

func brokenParentheses(d layout.Doc) layout.Doc {
	return layout.BrokenGroup(layout.Text("("), layout.Indent(layout.SoftLine, d), layout.SoftLine, layout.Text(")"))
}

func (e *node) isLink() bool {
	return e.kind == attributeKind || e.kind == callKind || e.kind == subscriptKind
}

func (e *node) isDotAfterBracket() bool {
	return e.kind == attributeKind && (e.operands[0].kind == parenthesesKind || e.operands[0].isLink() && e.operands[0].kind != attributeKind)
}

// isFluent reports whether a chain that is too long breaks before its dots.
func (e *node) isFluent() bool {
	dots := 0
	for ; e.isLink(); e = e.operands[0] {
		if e.isDotAfterBracket() {
			dots++
		}
	}
	return dots > 1
}

func (p surroundings) chain(e Expr, beforeDot layout.Doc) layout.Doc {
	if !e.isLink() {
		return p.format(e)
	}
	start := p.chain(e.operands[0], beforeDot)
	switch {
	case e.isDotAfterBracket():
		return layout.Concat(start, beforeDot, layout.Text(".", e.text))
	case e.kind == attributeKind:
		return layout.Concat(start, layout.Text(".", e.text))
	}
	return layout.Concat(start, p.items(e))
}

func (p surroundings) comprehension(e Expr) layout.Doc {
	item, clause := e.items[0], e.clause
	parts := []layout.Doc{p.item(item, true), layout.Line, layout.Text("for ", strings.Join(clause.Targets, ", "), " in "), p.format(clause.Over)}
	if clause.If != nil {
		parts = append(parts, layout.Line, layout.Text("if "), p.format(clause.If))
	}
	return layout.Group(parts...)
}

// branches of a conditional break together with those of one after its `else`.
func (p surroundings) branches(e Expr) layout.Doc {
	var otherwise layout.Doc
	if last := e.operands[2]; last.kind == conditionalKind {
		otherwise = p.branches(last)
	} else {
		otherwise = p.group(p.format(last))
	}
	return layout.Concat(p.format(e.operands[0]), p.line(), layout.Text("if "), p.format(e.operands[1]), p.line(), layout.Text("else "), otherwise)
}

func (p surroundings) lambda(e Expr) layout.Doc {
	header, body := layout.Text(strings.TrimSpace("lambda "+e.text), ": "), e.operands[0]
	code := p.format(body)
	switch {
	case body.kind == displayKind, body.kind == comprehensionKind:
		return layout.Concat(header, code)
	case body.wrapping() == whenBroken, body.kind != callKind && body.kind != subscriptKind:
		return layout.Concat(header, parenthesesIfBroken(code))
	}
	return layout.Concat(header, firstThatFits(nil, code, brokenParentheses(code)))
}

// firstThatFits tries the value after start on one line, then broken at its brackets, and then the other layouts.
func firstThatFits(start, value layout.Doc, others ...layout.Doc) layout.Doc {
	layouts := append([]layout.Doc{layout.Concat(start, layout.BrokenGroup(value))}, others...)
	if layout.WillBreak(value) {
		return layout.Concat(layout.ConditionalGroup(layouts[0], others...), layout.BreakParent)
	}
	return layout.ConditionalGroup(layout.Concat(start, value), layouts...)
}
