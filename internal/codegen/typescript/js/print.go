package js

import (
	"fmt"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/source"
)

// Indent is one level of indentation.
const Indent = "  "

const lineWidth = 80

var (
	comma         = layout.Concat(layout.Text(","), layout.Line)
	trailingComma = layout.IfBreak(layout.Text(","), nil)
)

type printer struct {
	// Prettier keeps an object tall once it is, and that can change the layout around it. So a statement is laid out
	// again, with the objects that broke as tall ones, until no other breaks.
	tall    map[*Expr]bool
	objects map[*layout.ID]*Expr
	// inTemplate keeps objects on one line.
	inTemplate bool
}

// Write prints the statements of a file.
func Write(w *source.Writer, statements ...Statement) {
	for i, statement := range statements {
		if statement == nil {
			continue
		}
		if i > 0 && statements[i-1] == nil {
			w.Gap()
		}
		w.Append(settled(w, statement))
		w.Line()
	}
}

// settled prints a statement into a fork of w, again and again until no other object breaks.
func settled(w *source.Writer, statement Statement) *source.Writer {
	p := &printer{tall: map[*Expr]bool{}}
	for {
		p.objects = map[*layout.ID]*Expr{}
		trial, known := w.Fork(), len(p.tall)
		for id := range layout.Print(trial, lineWidth, statement(p)) {
			if object := p.objects[id]; object != nil {
				p.tall[object] = true
			}
		}
		if len(p.tall) == known {
			return trial
		}
	}
}

func (p *printer) expr(at *cursor) layout.Doc {
	doc := p.bareExpr(at)
	if at.needsParentheses() {
		doc = around("(", doc, ")")
	}
	if at.comment != "" {
		doc = layout.Concat(lineComments(at.comment), doc)
	}
	return layout.Span(at.spanned(), doc)
}

func (p *printer) exprs(at *cursor, from, to int) []layout.Doc {
	docs := make([]layout.Doc, 0, to-from)
	for i := from; i < to; i++ {
		docs = append(docs, p.expr(at.part(i)))
	}
	return docs
}

func (p *printer) bareExpr(at *cursor) layout.Doc {
	switch at.kind {
	case nameKind, keywordKind, numberKind, stringKind:
		return layout.Text(at.text)
	case regexKind:
		return layout.Text("/", at.text, "/u")
	case templateKind:
		return p.template(at)
	case arrayKind:
		return p.array(at)
	case objectKind:
		return p.object(at)
	case propertyKind, computedKind:
		return p.property(at)
	case spreadKind:
		return around("...", p.expr(at.part(0)), "")
	case memberKind, indexKind:
		return p.member(at)
	case nonNullKind:
		return around("", p.expr(at.part(0)), "!")
	case callKind, newKind:
		return p.call(at)
	case arrowKind:
		plain, _ := p.arrow(at)
		return plain
	case unaryKind:
		return around(at.text, p.expr(at.part(0)), "")
	case binaryKind, logicalKind:
		return p.operation(at)
	case conditionalKind:
		return p.conditional(at)
	case castKind:
		cast := layout.Concat(p.expr(at.part(0)), layout.Text(" as "), at.typed.doc())
		if at.leads(memberKind, indexKind, callKind) {
			return inset(cast)
		}
		return cast
	case statementKind, declarationKind, assignmentKind, ifKind, forKind, forOfKind:
	}
	panic(fmt.Sprintf("kind %d is no expression", at.kind))
}

func around(open string, doc layout.Doc, end string) layout.Doc {
	return layout.Concat(layout.Text(open), doc, layout.Text(end))
}

// inset gives what stands between brackets lines of its own, unless it fits.
func inset(parts ...layout.Doc) layout.Doc {
	return layout.Group(layout.Indent(layout.SoftLine, layout.Concat(parts...)), layout.SoftLine)
}

// bracketed is items with commas, for a group to break.
func bracketed(open string, edge layout.Doc, items []layout.Doc, end string) layout.Doc {
	if len(items) == 0 {
		return layout.Text(open, end)
	}
	return around(open, layout.Concat(layout.Indent(edge, layout.Join(comma, items), trailingComma), edge), end)
}

func (p *printer) array(at *cursor) layout.Doc {
	items := p.exprs(at, 0, len(at.parts))
	if isOfNumbers(at.Expr) {
		id, last := new(layout.ID), len(items)-1
		for i := range last {
			items[i] = around("", items[i], ",")
		}
		items[last] = layout.Concat(items[last], layout.IfGroupBreaks(id, layout.Text(","), nil))
		return layout.NamedGroup(id, layout.Text("["), layout.Indent(layout.SoftLine, layout.Fill(layout.Line, items)), layout.SoftLine, layout.Text("]"))
	}
	for i, item := range items {
		items[i] = layout.Group(item)
	}
	isRow := func(item *Expr) bool { return item.kind == at.parts[0].kind && len(item.Items()) > 1 }
	if len(items) > 1 && all(at.parts, isRow) {
		return layout.BrokenGroup(bracketed("[", layout.SoftLine, items, "]"))
	}
	return layout.Group(bracketed("[", layout.SoftLine, items, "]"))
}

func isOfNumbers(e *Expr) bool {
	return e.is(arrayKind) && e.isFilled() && all(e.parts, func(item *Expr) bool {
		return item.is(numberKind) || item.is(unaryKind) && item.text == "-" && item.parts[0].is(numberKind)
	})
}

func (p *printer) object(at *cursor) layout.Doc {
	members := bracketed("{", layout.Line, p.exprs(at, 0, len(at.parts)), "}")
	switch {
	case !at.isFilled():
		return members
	case at.tall && !p.inTemplate, p.tall[at.Expr]:
		return layout.BrokenGroup(members)
	}
	id := new(layout.ID)
	p.objects[id] = at.Expr
	return layout.NamedGroup(id, members)
}

func (p *printer) template(at *cursor) layout.Doc {
	defer func(was bool) { p.inTemplate = was }(p.inTemplate)
	p.inTemplate = true
	parts, lines := []layout.Doc{layout.Text(at.text, "`")}, ""
	for i := range at.parts {
		if strings.Contains(at.texts[i], "\n") {
			lines = at.texts[i]
		}
		parts = append(parts, layout.Text(at.texts[i]), p.placeholder(at.part(i), lines))
	}
	return layout.Concat(append(parts, layout.Text(at.texts[len(at.parts)], "`"))...)
}

// placeholder stays on one line however long it is, unless it must break. Then it is indented like the last of the
// template's lines before it.
func (p *printer) placeholder(at *cursor, lines string) layout.Doc {
	doc := p.expr(at)
	if !layout.WillBreak(doc) {
		return layout.Span(at.path, layout.Text("${", layout.Flat(doc), "}"))
	}
	if at.bare().isLookup() || at.isOperation() || at.is(conditionalKind, castKind) {
		doc = layout.Concat(layout.Indent(layout.SoftLine, doc), layout.SoftLine)
	}
	switch depth := indentation(lines[strings.LastIndexByte(lines, '\n')+1:]); {
	case depth > 0:
		doc = layout.AtMargin(layout.Align(depth, doc))
	case strings.HasSuffix(at.parent.texts[at.position], "\n"):
		doc = layout.AtMargin(doc)
	}
	return layout.Group(around("${", doc, "}"))
}

func indentation(line string) (columns int) {
	for _, r := range line {
		switch r {
		case ' ':
			columns++
		case '\t':
			columns += len(Indent) - columns%len(Indent)
		default:
			return columns
		}
	}
	return columns
}
