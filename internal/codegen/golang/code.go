package golang

import "strings"

// level says how loosely an expression holds together.
type level int

const (
	primary level = iota
	unary
	product
	sum
	comparison
	conjunction
	disjunction
)

// code is an expression that can be assigned to a variable of its term's type.
type code struct {
	text  string
	level level
	// isLoose means that Go would infer another type from it, or none, as from nil.
	isLoose bool
	// isConstant means that the compiler works it out.
	isConstant bool
	// unasserted, when set, is an output without the assertion of its type.
	unasserted string
}

// within returns the text for a place that takes nothing looser than that level.
func (c code) within(limit level) string {
	if c.level > limit {
		return "(" + c.text + ")"
	}
	return c.text
}

func called(function string, arguments ...string) code {
	return code{text: call(function, arguments...)}
}

func call(function string, arguments ...string) string {
	return function + "(" + strings.Join(arguments, ", ") + ")"
}

func dereferenced(pointer code) code { return code{text: "*" + pointer.within(unary), level: unary} }

// binary leaves the spaces around the operator to gofmt.
func (p *printer) binary(left code, operator string, right code, at level) code {
	p.needsGofmt = true
	rightLimit := at - 1
	if at >= conjunction {
		rightLimit = at
	}
	return code{
		text: left.within(at) + " " + operator + " " + right.within(rightLimit), level: at,
		isConstant: left.isConstant && right.isConstant, isLoose: at < comparison && left.isLoose && right.isLoose,
	}
}

// shortLiteral is how long the elements of a composite literal may be to share one line.
const shortLiteral = 60

// braced writes a composite literal. Keyed elements get a line each, unless there is only one.
func braced(goType string, elements []string, areKeyed bool) code {
	joined := strings.Join(elements, ", ")
	if len(joined) > shortLiteral || strings.Contains(joined, "\n") || areKeyed && len(elements) > 1 {
		joined = "\n" + strings.Join(elements, ",\n") + ",\n"
	}
	return code{text: goType + "{" + joined + "}"}
}
