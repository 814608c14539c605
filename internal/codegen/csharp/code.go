package csharp

import (
	"slices"

	"formwork/internal/codegen/layout"
	"formwork/internal/model"
)

// rank is C#'s precedence, tightest first.
type rank int

const (
	primary rank = iota
	// shortCircuit is a chain with `?.` in it, which would take in whatever is added to it.
	shortCircuit
	unary
	multiplicative
	additive
	relational
	equality
	conjunction
	disjunction
	coalescing
	conditional
)

// code is an expression.
type code struct {
	head layout.Doc
	// links are the method calls that follow the head, each of which may get a line of its own.
	links []link
	rank  rank
	// hugs is true where the code breaks into a block, so that it can start on the line of what holds it.
	hugs bool
	// sdk is set while the value has an SDK's type, whose collections are immutable. The program's own are
	// arrays and dictionaries. Of an output it describes what that holds.
	sdk *model.Type
	// optional is true where an SDK declares that the value may be null.
	optional bool
}

type link struct {
	doc          layout.Doc
	hasArguments bool
}

func text(parts ...string) code { return code{head: layout.Text(parts...)} }

// doc breaks a chain before each call, unless it fits or only the last call with arguments takes several lines.
func (c code) doc() layout.Doc {
	if len(c.links) == 0 {
		return c.head
	}
	var inRow, below []layout.Doc
	breaksEarly, breaks := false, layout.WillBreak(c.head)
	for _, l := range c.links {
		inRow, below = append(inRow, l.doc), append(below, layout.HardLine, l.doc)
		breaksEarly, breaks = breaksEarly || breaks && l.hasArguments, breaks || layout.WillBreak(l.doc)
	}
	row := layout.Concat(c.head, layout.Concat(inRow...))
	column := layout.Concat(c.head, layout.Indent(below...))
	switch {
	case len(c.links) < 2:
		return row
	case breaksEarly:
		return layout.Concat(layout.IfBreak(column, row), layout.BreakParent)
	case breaks:
		return layout.Concat(layout.ConditionalGroup(row, column), layout.BreakParent)
	}
	return layout.ConditionalGroup(row, column)
}

func (c code) flat() string { return layout.Flat(c.doc()) }

// at records the lines of the code as those of path.
func (c code) at(path model.Path) code {
	c.head, c.links = layout.Span(path, c.doc()), nil
	return c
}

// within puts the code in parentheses if it binds less tightly than limit.
func (c code) within(limit rank) code {
	if c.rank > limit {
		c.head, c.links, c.rank, c.hugs = layout.Concat(layout.Text("("), c.doc(), layout.Text(")")), nil, primary, false
	}
	return c
}

// then adds an operator that binds as a member does, such as `.Length` or `!`.
func (c code) then(suffix ...layout.Doc) code {
	c = c.within(primary)
	if last := len(c.links) - 1; last >= 0 {
		longer := link{layout.Concat(c.links[last].doc, layout.Concat(suffix...)), c.links[last].hasArguments}
		return code{head: c.head, links: append(slices.Clone(c.links[:last]), longer), hugs: c.hugs}
	}
	return code{head: layout.Concat(c.head, layout.Concat(suffix...)), hugs: c.hugs}
}

func (c code) member(name string) code { return c.then(layout.Text(".", name)) }

func (c code) index(key code) code { return c.then(layout.Text("["), key.doc(), layout.Text("]")) }

// forgiven tells the compiler not to mind null.
func (c code) forgiven() code {
	if c.rank == shortCircuit {
		c.rank = primary
		return c.then(layout.Text("!")).ranked(shortCircuit)
	}
	return c.then(layout.Text("!"))
}

// unlessNull is `c?` with what rest adds to it.
func (c code) unlessNull(rest func(code) code) code {
	if c.rank == shortCircuit {
		c.rank = primary
	}
	return rest(c.then(layout.Text("?"))).ranked(shortCircuit)
}

func (c code) ranked(r rank) code {
	c.rank = r
	return c
}

// as notes the SDK's type of the value, or that it has none.
func (c code) as(sdk *model.Type) code {
	c.sdk = sdk
	return c
}

func (c code) method(name string, arguments ...code) code {
	c = c.within(primary)
	called := call("."+name, arguments...)
	return code{head: c.head, links: append(slices.Clone(c.links), link{called.head, len(arguments) > 0}), hugs: called.hugs || c.hugs && len(arguments) == 0}
}

// call keeps its arguments in a row where they end in blocks, and otherwise gives each a line if they do not fit.
func call(function string, arguments ...code) code {
	docs := docsOf(arguments)
	blocks := slices.IndexFunc(arguments, func(c code) bool { return c.hugs })
	hugs := blocks >= 0 && !slices.ContainsFunc(arguments[blocks:], func(c code) bool { return !c.hugs })
	if hugs || len(docs) == 0 || len(docs) == 1 && !layout.CanBreak(docs[0]) {
		return code{head: layout.Concat(layout.Text(function, "("), layout.Join(layout.Text(", "), docs), layout.Text(")")), hugs: hugs}
	}
	return code{head: layout.Group(layout.Text(function, "("), layout.Indent(layout.SoftLine, commas(docs)), layout.Text(")"))}
}

func docsOf(codes []code) []layout.Doc {
	docs := make([]layout.Doc, len(codes))
	for i, c := range codes {
		docs[i] = c.doc()
	}
	return docs
}

func commas(docs []layout.Doc) layout.Doc {
	return layout.Join(layout.Concat(layout.Text(","), layout.Line), docs)
}

func prefixed(operator string, operand code) code {
	operand = operand.within(unary)
	return code{head: layout.Concat(layout.Text(operator), operand.doc()), rank: unary, hugs: operand.hugs}
}

func cast(to string, value code) code {
	if flat := value.flat(); flat[0] == '-' || flat[0] == '!' {
		value = value.within(primary) // or it could be read as a subtraction
	}
	return prefixed("("+to+")", value)
}

func lambda(parameters string, body code) code {
	if body.hugs || !layout.CanBreak(body.doc()) {
		return code{head: layout.Concat(layout.Text(parameters, " => "), body.doc()), rank: conditional, hugs: body.hugs}
	}
	return code{head: layout.Group(layout.Text(parameters, " =>"), layout.Indent(layout.Line, body.doc())), rank: conditional, hugs: true}
}

// braces is a block below its heading. Each of lines ends as it must.
func braces(heading layout.Doc, lines []layout.Doc) layout.Doc {
	return layout.BrokenGroup(heading, layout.HardLine, layout.Text("{"),
		layout.Indent(before(layout.HardLine, lines)), layout.HardLine, layout.Text("}"))
}

func before(separator layout.Doc, docs []layout.Doc) layout.Doc {
	if len(docs) == 0 {
		return nil
	}
	return layout.Concat(separator, layout.Join(separator, docs))
}

// line is code with text before and after it.
func line(start string, c code, end string) layout.Doc {
	return layout.Concat(layout.Text(start), c.doc(), layout.Text(end))
}

var ranks = map[string]rank{
	"*": multiplicative, "%": multiplicative, "+": additive, "-": additive, "<": relational, "<=": relational, ">": relational, ">=": relational,
	"==": equality, "!=": equality, "&&": conjunction, "||": disjunction, "??": coalescing,
}

// binary breaks before the operator.
func binary(left code, operator string, right code) code {
	r := ranks[operator]
	leftLimit, rightLimit := r, r-1
	switch r {
	case coalescing:
		leftLimit, rightLimit = unary, r
	case disjunction:
		// Few readers are sure that && binds more tightly.
		if rightLimit = equality; left.rank == conjunction {
			leftLimit = equality
		}
	case equality:
		leftLimit, rightLimit = additive, additive
	}
	left, right = left.within(leftLimit), right.within(rightLimit)
	if right.hugs && r == coalescing && len(left.flat()) < width*2/3 {
		return code{head: layout.Concat(left.doc(), layout.Text(" ?? "), right.doc()), rank: r, hugs: true}
	}
	return code{head: layout.Concat(left.doc(), layout.Group(layout.Indent(layout.Line, line(operator+" ", right, "")))), rank: r}
}

func ternary(test, then, otherwise code) code {
	branches := layout.Indent(layout.Line, layout.Text("? "), then.within(coalescing).doc(), layout.Line, layout.Text(": "), otherwise.doc())
	return code{head: layout.Group(test.within(disjunction).doc(), branches), rank: conditional}
}

// brackets is a collection expression.
func brackets(items []code) code {
	if len(items) == 0 {
		return text("[]")
	} else if len(items) == 1 && items[0].hugs {
		return code{head: line("[", items[0], "]"), hugs: true}
	}
	rows := layout.Indent(layout.SoftLine, commas(docsOf(items)), layout.IfBreak(layout.Text(","), nil))
	return code{head: layout.Group(layout.Text("["), rows, layout.SoftLine, layout.Text("]")), hugs: true}
}

// inBraces is an initializer that stays on one line if it fits there, unless it is tall.
func inBraces(creation string, rows []layout.Doc, isTall bool) code {
	if len(rows) == 0 {
		return initializer(creation, nil)
	}
	inner := layout.Indent(layout.Line, commas(rows), layout.IfBreak(layout.Text(","), nil))
	whole := layout.Concat(layout.Text(creation), layout.Line, layout.Text("{"), inner, layout.Line, layout.Text("}"))
	if isTall {
		return code{head: layout.BrokenGroup(whole), hugs: true}
	}
	return code{head: layout.Group(whole), hugs: true}
}
