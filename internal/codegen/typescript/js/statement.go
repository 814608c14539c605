package js

import (
	"regexp"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/model"
)

// Statement is a statement, or a member of a class or an interface.
type Statement func(*printer) layout.Doc

// Gap stands for an empty line between statements. Gaps in a row, and at the edges of a block, count for nothing.
var Gap Statement

// Line is a statement that is never broken.
func Line(parts ...string) Statement {
	return func(*printer) layout.Doc { return layout.Text(parts...) }
}

// Do is `e;`.
func Do(e *Expr) Statement {
	return func(p *printer) layout.Doc { return around("", p.expr(in(statementKind, e)), ";") }
}

// Throw is `throw e;`.
func Throw(e *Expr) Statement { return Do(e).after("throw ") }

// Return is `return e;`, for an object.
func Return(e *Expr) Statement { return Do(e).after("return ") }

// Main is `export = async () => { body };`.
func Main(body ...Statement) Statement {
	return func(p *printer) layout.Doc { return around("export = async () => ", p.block(body), ";") }
}

// Const is `const name: T = value;`. The type may be nil.
func Const(name string, t *Type, value *Expr) Statement {
	return func(p *printer) layout.Doc {
		left, right := around(name, t.asAnnotation(), ""), in(declarationKind, value)
		if t.isInvolved() {
			return around("const ", layout.Group(left, layout.Text(" = "), layout.Group(p.expr(right))), ";")
		}
		return around("const ", p.assignment(left, " =", right, false), ";")
	}
}

// Assign is `member = value;`.
func Assign(member, value *Expr) Statement {
	return func(p *printer) layout.Doc {
		return around("", p.assignment(p.expr(in(assignmentKind, member)), " =", in(assignmentKind, value), false), ";")
	}
}

// If is `if (test) { body }`.
func If(test *Expr, body ...Statement) Statement {
	return func(p *printer) layout.Doc {
		condition := p.expr(in(ifKind, test))
		if !test.is(unaryKind) || !test.parts[0].is(logicalKind) {
			condition = inset(condition)
		}
		return layout.Concat(layout.Group(around("if (", condition, ") ")), p.block(body))
	}
}

// Count is `for (let name = 0; name < limit; name++) { body }`.
func Count(name string, limit *Expr, body ...Statement) Statement {
	return func(p *printer) layout.Doc {
		test := p.expr(in(forKind, Binary(Name(name), "<", limit)))
		head := inset(layout.Text("let ", name, " = 0;"), layout.Line, test, layout.Text(";"), layout.Line, layout.Text(name, "++"))
		return layout.Concat(around("for (", head, ") "), p.block(body))
	}
}

// ForOf is `for (const item of over) { body }`.
func ForOf(item, over *Expr, body ...Statement) Statement {
	return func(p *printer) layout.Doc {
		return layout.Concat(around("for (const ", p.expr(in(forOfKind, item)), " of "), around("", p.expr(in(forOfKind, over)), ") "), p.block(body))
	}
}

// Import is `import { names } from "module";`.
func Import(names []string, module string) Statement {
	docs := make([]layout.Doc, len(names))
	for i, name := range names {
		docs[i] = layout.Text(name)
	}
	list := layout.Group(bracketed("{", layout.Line, docs, "}"))
	if len(names) == 1 {
		list = layout.Text("{ ", names[0], " }")
	}
	return func(*printer) layout.Doc { return around("import ", list, " from "+Quote(module)+";") }
}

// Field is `label: T;`, a member of an interface or a class.
func Field(label string, t *Type) Statement {
	return func(*printer) layout.Doc { return around(label, t.asAnnotation(), ";") }
}

// Interface is `interface name { fields }`.
func Interface(name string, fields ...Statement) Statement {
	return func(p *printer) layout.Doc { return around("interface "+name+" ", p.block(fields), "") }
}

// Class is `class name extends base { members }`.
func Class(name, base string, members ...Statement) Statement {
	return func(p *printer) layout.Doc {
		id := new(layout.ID)
		head := layout.NamedGroup(id, layout.Text("class ", name), layout.Indent(layout.Line, layout.Text("extends ", base)))
		return layout.Concat(head, layout.IfGroupBreaks(id, layout.HardLine, layout.Text(" ")), p.block(members))
	}
}

// Constructor is `constructor(parameters) { body }`.
func Constructor(parameters []string, body ...Statement) Statement {
	docs := make([]layout.Doc, len(parameters))
	for i, parameter := range parameters {
		docs[i] = layout.Text(parameter)
	}
	return func(p *printer) layout.Doc {
		return layout.Concat(around("constructor", layout.Group(bracketed("(", layout.SoftLine, docs, ")")), " "), p.block(body))
	}
}

// Sequence is statements that share a comment or a span.
func Sequence(statements ...Statement) Statement {
	return func(p *printer) layout.Doc { return layout.Concat(p.lines(statements)...) }
}

// Exported puts `export` before a declaration.
func (s Statement) Exported() Statement { return s.after("export ") }

func (s Statement) after(keyword string) Statement {
	return func(p *printer) layout.Doc { return around(keyword, s(p), "") }
}

// The compiler and the formatter obey a comment that starts with one of their directives.
var directive = regexp.MustCompile(`@ts-[a-z]|prettier-ignore`)

func lineComments(text string) layout.Doc {
	return layout.Comment("//", directive.ReplaceAllString(text, `\$0`))
}

// Commented puts line comments before the statement, if there is any text.
func (s Statement) Commented(text string) Statement {
	comment := lineComments(text)
	return func(p *printer) layout.Doc { return layout.Concat(comment, s(p)) }
}

// Documented puts a comment before a declaration that editors show where it is used, if there is any text.
func (s Statement) Documented(text string) Statement {
	comment := layout.Comment(" *", strings.ReplaceAll(directive.ReplaceAllString(strings.TrimSpace(text), `\$0`), "*/", `*\/`))
	switch lines := layout.Flat(comment); strings.Count(lines, "\n") {
	case 0:
	case 1:
		comment = layout.Concat(layout.Text("/*", strings.TrimSpace(lines), " */"), layout.HardLine)
	default:
		comment = layout.Concat(layout.Text("/**"), layout.HardLine, comment, layout.Text(" */"), layout.HardLine)
	}
	return func(p *printer) layout.Doc { return layout.Concat(comment, s(p)) }
}

// At gives the statement's lines a span.
func (s Statement) At(path model.Path) Statement {
	return func(p *printer) layout.Doc { return layout.Span(path, s(p)) }
}

func (p *printer) lines(statements []Statement) (docs []layout.Doc) {
	for i, statement := range statements {
		if statement == nil {
			continue
		}
		if len(docs) > 0 {
			if docs = append(docs, layout.HardLine); statements[i-1] == nil {
				docs = append(docs, layout.HardLine)
			}
		}
		docs = append(docs, statement(p))
	}
	return docs
}

func (p *printer) block(statements []Statement) layout.Doc {
	lines := p.lines(statements)
	if len(lines) == 0 {
		return layout.Text("{}")
	}
	return around("{", layout.Concat(layout.Indent(layout.HardLine, layout.Concat(lines...)), layout.HardLine), "}")
}
