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

var bare, outline = surroundings{isBare: true}, surroundings{isBare: true, isOutline: true}

// Page writes statements.
type Page struct {
	*source.Writer
	startsWithClass bool
	// owesGap is true after a class, which has two empty lines after it.
	owesGap bool
}

// NewPage returns an empty one.
func NewPage() *Page { return &Page{Writer: source.NewWriter(Indent)} }

// StartsWithClass reports whether imports need two empty lines after them.
func (p *Page) StartsWithClass() bool { return p.startsWithClass }

// Gap writes the empty lines between two paragraphs.
func (p *Page) Gap() {
	p.Writer.Gap()
	if p.owesGap {
		p.Line()
	}
	p.owesGap = false
}

// Class writes a class at the top level. Its description is a docstring if Ruff would leave it as it is, and else a comment.
func (p *Page) Class(description, name string, base Expr, body func()) {
	if p.IsEmpty() {
		p.startsWithClass = true
	} else {
		p.owesGap = true
		p.Gap()
	}
	isDocstring := description != "" && description == strings.TrimSpace(description) && escape(description, `"`, true) == description
	if !isDocstring {
		p.Comment("#", description)
	}
	p.print(layout.Text("class ", name), bare.format(&node{kind: parenthesesKind, operands: []Expr{base}}), layout.Text(":"))
	p.Indented(func() {
		if isDocstring {
			p.Line(`"""`, description, `"""`)
			p.Gap()
		}
		body()
	})
	p.owesGap = true
}

func (p *Page) print(parts ...layout.Doc) {
	layout.Print(p.Writer, lineWidth, layout.Concat(parts...))
	p.Line()
}

func (p *Page) fits(parts ...layout.Doc) bool {
	return len(p.Indentation())+layout.Widest(layout.Concat(parts...), len(Indent)) <= lineWidth
}

// Do writes an expression as a statement.
func (p *Page) Do(e Expr) { p.print(bare.format(e)) }

// Raise writes `raise exception`.
func (p *Page) Raise(exception Expr) { p.print(layout.Text("raise "), bare.format(exception)) }

// If writes `if test:` and a block.
func (p *Page) If(test Expr, body func()) { p.block(layout.Text("if "), test, body) }

// For writes a loop, whose body is under an `if` where the clause has one.
func (p *Page) For(clause Clause, body func()) {
	targets := layout.Text(strings.Join(clause.Targets, ", "))
	start := func() layout.Doc { return layout.Concat(layout.Text("for "), targets, layout.Text(" in ")) }
	if clause.Over.wrapping() != whenBroken && !p.fits(start(), clause.Over.opening(":")) {
		if len(clause.Targets) > 1 {
			targets = layout.Concat(layout.Text(clause.Targets[0], ","), layout.Line, layout.Text(clause.Targets[1], ","))
		}
		targets = brokenParentheses(targets)
	}
	p.block(start(), clause.Over, func() {
		if clause.If == nil {
			body()
		} else {
			p.If(clause.If, body)
		}
	})
}

func (p *Page) block(start layout.Doc, e Expr, body func()) {
	end := layout.Text(":")
	p.print(start, p.wrapped(start, e, end), end)
	p.Indented(body)
}

// opening is the code up to the first place where its line can end. Where there is none, it is all of it and then end.
func (e *node) opening(end string) layout.Doc {
	first, _, _ := strings.Cut(layout.Flat(outline.format(e))+end, "\n")
	return layout.Text(first)
}

// Declare writes `name: annotation`.
func (p *Page) Declare(name string, annotation Expr) {
	start := layout.Text(name, ": ")
	p.print(start, p.wrapped(start, annotation, nil))
}

// Assign writes `target: annotation = value`. The annotation may be nil.
func (p *Page) Assign(target string, annotation, value Expr) {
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
	declared, declaredOutline := bare.format(annotation), outline.format(annotation)
	if !annotation.hasBrackets() {
		declared = parenthesesIfBroken(surroundings{}.format(annotation))
		declaredOutline = declared
	}
	if value.wrapping() == whenThatFits && value.kind != unaryKind {
		code := bare.format(value)
		p.print(firstThatFits(label(declared), code,
			layout.Concat(label(declared), brokenParentheses(code)), layout.Concat(label(layout.BrokenGroup(declared)), code)))
		return
	}
	before := label(layout.Text(layout.Flat(declared)))
	if !p.fits(before, layout.Text("(")) || value.wrapping() == whenThatFits && !p.fits(before, value.opening("")) {
		before = label(declaredOutline)
	}
	p.print(label(declared), p.wrapped(before, value, nil))
}

// wrapped is a statement's expression, in parentheses if it needs them to fit between before and after.
func (p *Page) wrapped(before layout.Doc, e Expr, after layout.Doc) layout.Doc {
	switch wrapping := e.wrapping(); {
	case wrapping == never:
	case wrapping == whenThatFits:
		if !p.fits(before, outline.format(e), after) {
			if enclosed := brokenParentheses(bare.format(e)); p.fits(before, enclosed, after) {
				return enclosed
			}
		}
	case !e.mayBreakAtBrackets() || !p.fits(before, outline.format(e), after):
		return parenthesesIfBroken(surroundings{}.format(e))
	}
	return bare.format(e)
}

// Parameter is one of a function. Its Annotation and Default may be nil.
type Parameter struct {
	Name, Comment       string
	Annotation, Default Expr
}

// Define writes a function that returns nothing, with each parameter on its own line.
func (p *Page) Define(name string, parameters []Parameter, body func()) {
	p.Line("def ", name, "(")
	p.Indented(func() {
		for _, parameter := range parameters {
			parts := []layout.Doc{layout.Text(parameter.Name)}
			if parameter.Annotation != nil {
				parts = append(parts, layout.Text(": "), surroundings{}.format(parameter.Annotation))
			}
			if parameter.Default != nil {
				parts = append(parts, layout.Text(" = "), surroundings{}.format(parameter.Default))
			}
			p.Comment("#", parameter.Comment)
			p.print(append(parts, layout.Text(","))...)
		}
	})
	p.Line(") -> None:")
	p.Indented(body)
}

// Import writes `from module import names`.
func (p *Page) Import(module string, names []string) {
	docs := make([]layout.Doc, len(names))
	for i, name := range names {
		docs[i] = layout.Text(name)
	}
	list := layout.Join(layout.Concat(layout.Text(","), layout.Line), docs)
	p.print(layout.Text("from ", module, " import "), parenthesesIfBroken(layout.Concat(list, layout.IfBreak(layout.Text(","), nil))))
}
