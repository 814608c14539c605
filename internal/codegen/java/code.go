package java

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/model"
)

type doc = layout.Doc

// precedence says how tightly an expression holds together. The zero value is the tightest.
type precedence uint8

const (
	primary precedence = iota
	unary
	product
	sum
	comparison
	equality
	conjunction
	disjunction
	choice
)

// code is an expression, with what its term's type does not say about its type in Java.
type code struct {
	doc   doc
	binds precedence
	// pin is set where the expression has its term's type only in a place that declares it, as with null and
	// List.of(). It returns one that has the type anywhere.
	pin func() code
	// optional says that the value, or what the Output holds, is wrapped in an Optional.
	optional bool
	// unboxed is true only of an int, a double or a boolean, though not of each.
	unboxed bool
	// present is true of a nullable term that is never null in Java, where a getter gives an empty collection for an absent one.
	present bool
	// declared is the schema's type for what is read from an SDK.
	declared *model.Type
	// function is set where the expression only calls it on argument, so that a method reference can stand for that.
	function string
	argument doc
	isLambda bool
	// pipeline is set for a list that a stream collects. It holds the stream, and each step before the last.
	pipeline []doc
}

func word(parts ...string) code { return code{doc: layout.Text(parts...)} }

// within returns the expression for a place that takes none that is looser.
func (c code) within(place precedence) doc {
	if c.binds > place {
		return layout.Concat(layout.Text("("), c.doc, layout.Text(")"))
	}
	return c.doc
}

func (c code) pinned() code {
	if c.pin != nil {
		return c.pin()
	}
	return c
}

func (c code) asUnboxed() code {
	c.unboxed = true
	return c
}

// dot calls a method of the value.
func (c code) dot(method string, arguments ...code) code {
	return code{doc: layout.Concat(c.pinned().within(primary), call("."+method, arguments...).doc)}
}

// then is dot for a method that takes a lambda, which goes on a line of its own after a long expression.
func (c code) then(method string, function code) code {
	receiver := c.pinned().within(primary)
	if isWithin(receiver, width/3) {
		return c.dot(method, function)
	}
	return code{doc: layout.Concat(receiver, layout.Group(layout.Indent(layout.SoftLine, call("."+method, function).doc)))}
}

func isWithin(d doc, columns int) bool {
	return !layout.WillBreak(d) && layout.Columns(layout.Flat(d)) <= columns
}

// link is dot for a short step of a chain, which moves whole to the next line where it does not fit.
func (c code) link(method string, argument doc) code {
	step := layout.Text(".", method, "(", layout.Flat(argument), ")")
	return code{doc: layout.Concat(c.pinned().within(primary), layout.Group(layout.Indent(layout.SoftLine)), step)}
}

// call moves arguments that do not fit to the next line, and gives them a line each if they do not fit there either.
func call(function string, arguments ...code) code {
	switch {
	case len(arguments) == 0:
		return word(function, "()")
	case len(arguments) == 1 && arguments[0].isLambda:
		return code{doc: around(function, arguments[0].doc)}
	case len(arguments) == 1:
		return code{doc: around(function, hanging(layout.SoftLine, arguments[0].doc))}
	}
	return code{doc: layout.Group(around(function, layout.Indent(layout.SoftLine, layout.Group(separated(arguments)))))}
}

// table is a call whose arguments get a line each unless all fit on the first.
func table(function string, rows ...code) code {
	if len(rows) < 2 {
		return call(function, rows...)
	}
	return code{doc: layout.Group(around(function, layout.Indent(layout.SoftLine, separated(rows))))}
}

// row is a key and its value among a table's arguments.
func row(key, value code) code {
	return code{doc: layout.Concat(key.doc, layout.Text(", "), value.doc)}
}

func separated(codes []code) doc {
	return layout.Join(layout.Concat(layout.Text(","), layout.Line), docs(codes))
}

// passedTo calls a static method that a method reference can name without doubt.
func passedTo(method string, argument code) code {
	c := call(method, argument)
	c.function, c.argument = strings.Replace(method, ".", "::", 1), argument.doc
	return c
}

// hanging moves short contents to the next line whole. Long ones start on this line, if their beginning fits.
func hanging(line, contents doc) doc {
	if isWithin(contents, width*2/3) {
		return layout.Group(layout.Indent(line, contents))
	}
	id := new(layout.ID)
	return layout.Concat(layout.NamedGroup(id, layout.Indent(line)), layout.IndentIfBreaks(id, contents))
}

func docs(codes []code) []doc {
	all := make([]doc, len(codes))
	for i, c := range codes {
		all[i] = c.doc
	}
	return all
}

// around is a call that never moves its argument to another line.
func around(function string, argument doc) doc {
	return layout.Concat(layout.Text(function, "("), argument, layout.Text(")"))
}

// stacked is a call with a lone argument where it stands, and several on a line each.
func stacked(function string, arguments []doc) doc {
	return around(function, stackedArguments(arguments))
}

func stackedArguments(arguments []doc) doc {
	if len(arguments) < 2 {
		return layout.Concat(arguments...)
	}
	return layout.Indent(layout.HardLine, layout.Join(layout.Concat(layout.Text(","), layout.HardLine), arguments))
}

// chained puts each step on a line of its own after the start.
func chained(start string, steps []doc) doc {
	return layout.Concat(layout.Text(start), layout.Indent(layout.HardLine, lines(steps...)))
}

func lines(all ...doc) doc { return layout.Join(layout.HardLine, all) }

func paragraphs(all ...doc) doc {
	return layout.Join(layout.Concat(layout.HardLine, layout.HardLine), all)
}

// block puts statements between braces.
func block(head doc, statements ...doc) doc {
	body := layout.Indent(layout.HardLine, lines(statements...))
	if len(statements) == 0 {
		body = nil
	}
	return layout.Concat(head, layout.Text(" {"), body, layout.HardLine, layout.Text("}"))
}

func statement(start string, value doc) doc {
	return layout.Concat(layout.Text(start), value, layout.Text(";"))
}

func lambda(parameter string, body code) code {
	if body.function != "" && layout.Flat(body.argument) == parameter {
		return word(body.function)
	}
	return code{doc: layout.Concat(layout.Text(parameter, " ->"), hanging(layout.Line, body.doc)), isLambda: true}
}

// cast keeps a minus sign in parentheses, where Java would take it for a subtraction.
func cast(class string, c code) code {
	return code{doc: layout.Concat(layout.Text("(", class, ") "), c.within(primary)), binds: unary}
}

func prefixed(operator string, c code) code {
	return code{doc: layout.Concat(layout.Text(operator), c.within(primary)), binds: unary, unboxed: true}
}

func binary(left code, operator string, right code, binds precedence) code {
	rest := layout.Indent(layout.Line, layout.Text(operator, " "), right.within(binds-1))
	return code{doc: layout.Group(left.within(binds), rest), binds: binds, unboxed: true}
}

func ternary(condition, then, otherwise code) code {
	branches := layout.Indent(layout.Line, layout.Text("? "), then.within(disjunction), layout.Line, layout.Text(": "), otherwise.doc)
	return code{doc: layout.Group(condition.within(disjunction), branches), binds: choice}
}

func comment(text string) doc { return layout.Comment("//", withoutUnicodeEscapes(text)) }
