package js

import "formwork/internal/codegen/layout"

// endsInBrackets reports whether an operation's right side opens on the operator's line, as in `a ?? [`.
func endsInBrackets(e *Expr) bool { return e.is(logicalKind) && e.parts[1].isFilled() }

func (p *printer) operation(at *cursor) layout.Doc {
	parent, parts := at.parent, p.operands(at, at.parent.is(ifKind))
	switch {
	case parent.is(ifKind):
		return layout.Concat(parts...)
	case parent.is(unaryKind, memberKind), at.leads(callKind):
		return inset(parts...)
	case parent.is(arrowKind, forKind, templateKind),
		parent.is(conditionalKind) && !parent.parent.is(callKind, newKind),
		endsInBrackets(at.Expr) && !continues(at.Expr),
		!endsInBrackets(at.Expr) && parent.is(declarationKind, assignmentKind, propertyKind, computedKind):
		return layout.Group(parts...)
	}
	return layout.Group(parts[0], layout.Indent(parts[1:]...))
}

// operands lays out a row of operations of one precedence.
func (p *printer) operands(at *cursor, isTest bool) (parts []layout.Doc) {
	if continues(at.Expr) {
		parts = p.operands(at.part(0), isTest)
	} else {
		parts = []layout.Doc{layout.Group(p.expr(at.part(0)))}
	}
	gap := layout.Line
	if endsInBrackets(at.Expr) {
		gap = layout.Text(" ")
	}
	right := layout.Concat(layout.Text(at.text), gap, p.expr(at.part(1)))
	isAlone := !at.parent.is(at.kind) && !at.parts[0].is(at.kind) && !at.parts[1].is(at.kind)
	if isAlone && (!isTest || at.is(binaryKind)) {
		right = layout.Group(right)
	}
	return append(parts, layout.Text(" "), right)
}

func (p *printer) conditional(at *cursor) layout.Doc {
	isTest := at.leads(conditionalKind)
	isBranch := at.parent.is(conditionalKind) && !isTest
	test, then := p.expr(at.part(0)), layout.Indent(p.expr(at.part(1)))
	if isBranch && at.position == 2 {
		test = layout.Indent(test)
	}
	if at.parts[1].is(conditionalKind) {
		then = parenthesizedIfFlat(then)
	}
	branches := layout.Concat(layout.Line, layout.Text("? "), then, layout.Line, layout.Text(": "), layout.Indent(p.expr(at.part(2))))
	switch {
	case isBranch:
		return layout.Concat(test, branches)
	case isTest, at.startsAssignedChain():
		return inset(layout.Group(test, layout.Indent(branches)))
	case at.parent.is(memberKind):
		return layout.Group(test, layout.Indent(branches), layout.SoftLine)
	}
	return layout.Group(test, layout.Indent(branches))
}

func parenthesizedIfFlat(doc layout.Doc) layout.Doc {
	return layout.Concat(layout.IfBreak(nil, layout.Text("(")), doc, layout.IfBreak(nil, layout.Text(")")))
}

// startsAssignedChain is true of the conditional in `x = (a ? b : c).d`.
func (at *cursor) startsAssignedChain() bool {
	end := at
	for end.isReceiver() {
		end = end.parent
	}
	if end.leads(castKind) {
		end = end.parent
	}
	return end != at && end.parent.is(declarationKind, assignmentKind, unaryKind)
}
