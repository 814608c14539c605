package syntax

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/source"
)

const (
	// Indent is one level of it.
	Indent    = "    "
	lineWidth = 88
)

var bare = place{isBare: true}

// Page writes statements.
type Page struct{ *source.Writer }

// NewPage returns an empty one.
func NewPage() Page { return Page{source.NewWriter(Indent)} }

func (p Page) print(parts ...layout.Doc) {
	layout.Print(p.Writer, lineWidth, layout.Concat(parts...))
	p.Line()
}

func (p Page) fits(parts ...layout.Doc) bool {
	return len(p.Indentation())+layout.Widest(layout.Concat(parts...), len(Indent)) <= lineWidth
}

// Do writes an expression as a statement.
func (p Page) Do(e Expr) { p.print(bare.format(e)) }

// Raise writes `raise exception`.
func (p Page) Raise(exception Expr) { p.print(layout.Text("raise "), bare.format(exception)) }

// If writes `if test:` and a block.
func (p Page) If(test Expr, body func()) { p.block("if ", test, body) }

// For writes a loop, whose body is under an `if` where the clause has one.
func (p Page) For(clause Clause, body func()) {
	p.block("for "+strings.Join(clause.Targets, ", ")+" in ", clause.Over, func() {
		if clause.If == nil {
			body()
		} else {
			p.If(clause.If, body)
		}
	})
}

func (p Page) block(opening string, e Expr, body func()) {
	start, end := layout.Text(opening), layout.Text(":")
	p.print(start, p.wrapped(start, e, end), end)
	p.Indented(body)
}

// Declare writes `name: annotation`.
func (p Page) Declare(name string, annotation Expr) {
	start := layout.Text(name, ": ")
	p.print(start, p.wrapped(start, annotation, nil))
}

// Assign writes `target: annotation = value`. The annotation may be nil.
func (p Page) Assign(target string, annotation, value Expr) {
	start := layout.Text(target)
	if annotation == nil || annotation.kind == atomKind {
		if annotation != nil {
			start = layout.Text(target, ": ", annotation.text)
		}
		start = layout.Concat(start, layout.Text(" = "))
		p.print(start, p.wrapped(start, value, nil))
		return
	}
	label := func(annotation layout.Doc) layout.Doc {
		return layout.Concat(start, layout.Text(": "), annotation, layout.Text(" = "))
	}
	declared := bare.format(annotation)
	if value.wrapping() == whenThatFits && value.kind != unaryKind {
		code := bare.format(value)
		p.print(firstThatFits(label(declared), code,
			layout.Concat(label(declared), brokenParentheses(code)), layout.Concat(label(layout.BrokenGroup(declared)), code)))
		return
	}
	before := label(layout.Text(layout.Flat(declared)))
	if !p.fits(before, layout.Text("(")) {
		before = label(place{isBare: true, isOutline: true}.format(annotation))
	}
	p.print(label(declared), p.wrapped(before, value, nil))
}

// wrapped is a statement's expression, in parentheses if it needs them to fit between before and after.
func (p Page) wrapped(before layout.Doc, e Expr, after layout.Doc) layout.Doc {
	outline := place{isBare: true, isOutline: true}.format(e)
	switch wrapping := e.wrapping(); {
	case wrapping == never:
	case wrapping == whenThatFits:
		if !p.fits(before, outline, after) {
			if enclosed := brokenParentheses(bare.format(e)); p.fits(before, enclosed, after) {
				return enclosed
			}
		}
	case !e.mayBreakAtBrackets() || !p.fits(before, outline, after):
		return parenthesesIfBroken(place{}.format(e))
	}
	return bare.format(e)
}

// Parameter is one of a function. Its Annotation and Default may be nil.
type Parameter struct {
	Name, Comment       string
	Annotation, Default Expr
}

// Define writes a function that returns nothing, with each parameter on its own line.
func (p Page) Define(name string, parameters []Parameter, body func()) {
	p.Line("def ", name, "(")
	p.Indented(func() {
		for _, parameter := range parameters {
			parts := []layout.Doc{layout.Text(parameter.Name)}
			if parameter.Annotation != nil {
				parts = append(parts, layout.Text(": "), place{}.format(parameter.Annotation))
			}
			if parameter.Default != nil {
				parts = append(parts, layout.Text(" = "), place{}.format(parameter.Default))
			}
			p.Comment("#", parameter.Comment)
			p.print(append(parts, layout.Text(","))...)
		}
	})
	p.Line(") -> None:")
	p.Indented(body)
}

// Import writes `from module import names`.
func (p Page) Import(module string, names []string) {
	docs := make([]layout.Doc, len(names))
	for i, name := range names {
		docs[i] = layout.Text(name)
	}
	list := layout.Join(layout.Concat(layout.Text(","), layout.Line), docs)
	p.print(layout.Text("from ", module, " import "), parenthesesIfBroken(layout.Concat(list, layout.IfBreak(layout.Text(","), nil))))
}
