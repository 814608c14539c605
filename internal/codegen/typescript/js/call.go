package js

import (
	"slices"

	"formwork/internal/codegen/layout"
)

func (p *printer) call(at *cursor) layout.Doc {
	prefix := ""
	if at.is(newKind) {
		prefix = "new "
	}
	switch {
	case len(at.parts) == 2 && at.parts[1].hasLines():
		return layout.Concat(layout.Text(prefix), p.expr(at.part(0)), at.typed.asArgument(), around("(", p.expr(at.part(1)), ")"))
	case at.is(callKind) && at.parts[0].isLookup():
		return p.chain(chainOf(at))
	}
	return layout.Concat(layout.Text(prefix), p.expr(at.part(0)), p.arguments(at))
}

// arguments lets the last one open on the line of the call, if it has brackets or a body of its own.
func (p *printer) arguments(at *cursor) layout.Doc {
	arguments, count := at.parts[1:], len(at.parts)-1
	if count == 0 {
		return around("", at.typed.asArgument(), "()")
	}
	docs := p.exprs(at, 1, count)
	var last, hugged layout.Doc
	if at.last().is(arrowKind) {
		last, hugged = p.arrow(at.part(count))
	} else {
		last = p.expr(at.part(count))
		hugged = last
	}
	listed := bracketed("(", layout.SoftLine, append(docs, last), ")")
	hugging := func(last layout.Doc) layout.Doc { return around("(", layout.Join(comma, append(docs, last)), ")") }
	var doc layout.Doc
	switch {
	case composesFunctions(arguments), slices.ContainsFunc(docs, layout.WillBreak), !hugsLast(arguments) && layout.WillBreak(last):
		doc = layout.BrokenGroup(listed)
	case !hugsLast(arguments):
		doc = layout.Group(listed)
	case layout.WillBreak(hugged):
		doc = layout.Concat(layout.BreakParent, layout.ConditionalGroup(hugging(layout.BrokenGroup(hugged)), layout.BrokenGroup(listed)))
	default:
		doc = layout.ConditionalGroup(hugging(hugged), hugging(layout.BrokenGroup(hugged)), layout.BrokenGroup(listed))
	}
	return layout.Concat(at.typed.asArgument(), doc)
}

func isArrow(e *Expr) bool { return e.is(arrowKind) }

func takesArrow(e *Expr) bool {
	return e.bare().is(callKind) && slices.ContainsFunc(e.bare().parts[1:], isArrow)
}

func composesFunctions(arguments []*Expr) bool {
	first := slices.IndexFunc(arguments, isArrow)
	return len(arguments) > 1 && (slices.ContainsFunc(arguments, takesArrow) || first >= 0 && slices.ContainsFunc(arguments[first+1:], isArrow))
}

func hugsLast(arguments []*Expr) bool {
	last := arguments[len(arguments)-1]
	if len(arguments) > 1 {
		before := arguments[len(arguments)-2]
		if before.kind == last.kind || isOfNumbers(last) || len(arguments) == 2 && before.is(arrowKind) && last.is(arrayKind) {
			return false
		}
	}
	for last.is(castKind) {
		last = last.parts[0]
	}
	if !last.is(arrowKind) {
		return last.isFilled()
	}
	return last.block != nil || last.last().is(arrayKind, objectKind, conditionalKind) || last.last().bare().is(callKind)
}

// arrow returns its layout among other arguments, and as the last one when that opens on the line of the call.
func (p *printer) arrow(at *cursor) (plain, hugged layout.Doc) {
	count := len(at.parts) - 1
	parameters := p.exprs(at, 0, count)
	signature := bracketed("(", layout.SoftLine, parameters, ")")
	if count == 1 && at.parts[0].is(arrayKind) {
		signature = around("(", parameters[0], ")")
	}
	signature = layout.Group(signature, at.typed.asAnnotation())
	body := p.body(at, at.part(count))
	return layout.Group(signature, layout.Text(" =>"), layout.Group(body(nil))),
		layout.Group(layout.Text(layout.Flat(signature), " =>"), layout.Group(body(layout.Concat(trailingComma, layout.SoftLine))))
}

// body returns what follows an arrow, given what ends a body that has lines of its own.
func (p *printer) body(arrow, at *cursor) func(end layout.Doc) layout.Doc {
	if arrow.block != nil {
		block := p.block(arrow.block)
		return func(layout.Doc) layout.Doc { return around(" ", block, "") }
	}
	doc, first := p.expr(at), at.Expr
	for first.is(conditionalKind, binaryKind, logicalKind, castKind, memberKind, indexKind, nonNullKind, callKind) {
		first = first.parts[0]
	}
	return func(end layout.Doc) layout.Doc {
		switch {
		case at.is(arrayKind, objectKind), at.hasLines():
			return around(" ", doc, "")
		case at.is(conditionalKind) && !first.is(objectKind):
			return around(" ", layout.Group(parenthesizedIfFlat(layout.Indent(layout.SoftLine, doc)), end), "")
		}
		return layout.Concat(layout.Indent(layout.Line, doc), end)
	}
}
