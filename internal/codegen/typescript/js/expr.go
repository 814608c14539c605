// Package js holds the part of TypeScript's syntax that generated programs use, and lays it out as Prettier does.
// It adds the parentheses too, so a tree means what its shape says.
package js

import (
	"regexp"
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/model"
)

type kind uint8

const (
	nameKind kind = iota
	keywordKind
	numberKind
	stringKind
	regexKind
	templateKind
	arrayKind
	objectKind
	propertyKind
	computedKind
	spreadKind
	memberKind
	indexKind
	nonNullKind
	callKind
	newKind
	arrowKind
	unaryKind
	binaryKind
	logicalKind
	conditionalKind
	castKind

	// These stand for the statement around an expression.
	statementKind
	declarationKind
	assignmentKind
	ifKind
	forKind
	forOfKind
)

// Expr is an expression, or a member of an array or an object. It never changes.
type Expr struct {
	kind kind
	// text is a name, a literal, a key, an operator or a template's tag.
	text string
	// parts are the operands in the order of the code. A call's start with its function, and an arrow's end with its body.
	parts []*Expr
	// texts surround a template's parts.
	texts []string
	// typed is a call's type argument, an arrow's result or a cast's type.
	typed *Type
	block []Statement
	// optional makes a lookup `?.`, and tall gives each member of an object its own line.
	optional, tall bool
	path           model.Path
	// comment stands above a member of a tall object.
	comment string
}

// The literals that are words.
var (
	Null      = &Expr{kind: keywordKind, text: "null"}
	Undefined = Name("undefined")
	This      = Name("this")
)

// Name is an identifier.
func Name(identifier string) *Expr { return &Expr{kind: nameKind, text: identifier} }

// Bool is true or false.
func Bool(value bool) *Expr {
	if value {
		return &Expr{kind: keywordKind, text: "true"}
	}
	return &Expr{kind: keywordKind, text: "false"}
}

var (
	exponentPadding = regexp.MustCompile(`e\+?(-?)0*([0-9])`)
	fractionPadding = regexp.MustCompile(`(?:(\.[0-9]*[1-9])0+|\.0+)(e|$)`)
	zeroExponent    = regexp.MustCompile(`e-?0$`)
)

// Number takes JSON's notation. It keeps every digit that matters, and drops the padding.
func Number(text string) *Expr {
	if digits, isNegative := strings.CutPrefix(text, "-"); isNegative {
		return Unary("-", Number(digits))
	}
	if !strings.ContainsAny(text, ".eE") {
		return &Expr{kind: numberKind, text: text}
	}
	text = exponentPadding.ReplaceAllString(strings.ToLower(text), "e$1$2")
	return &Expr{kind: numberKind, text: zeroExponent.ReplaceAllString(fractionPadding.ReplaceAllString(text, "$1$2"), "")}
}

// String is a literal on one line.
func String(text string) *Expr { return &Expr{kind: stringKind, text: Quote(text)} }

// Text is a literal, on several lines if it reads better so.
func Text(text string) *Expr {
	if layout.ReadsAsLines(text) {
		return Template("", []string{text}, nil)
	}
	return String(text)
}

// Regex is a regular expression that matches code points.
func Regex(pattern string) *Expr { return &Expr{kind: regexKind, text: pattern} }

// Template has one more text than it has parts. The tag may be empty.
func Template(tag string, texts []string, parts []*Expr) *Expr {
	lines, escaped := layout.ReadsAsLines(strings.Join(texts, "${}")), make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = escape(text, '`', lines)
	}
	return &Expr{kind: templateKind, text: tag, texts: escaped, parts: parts}
}

// Array is `[a, ...b]`, also among an arrow's parameters.
func Array(items ...*Expr) *Expr { return &Expr{kind: arrayKind, parts: items} }

// Object is `{ a: 1, [b]: 2, ...c }`, on one line if it fits.
func Object(members ...*Expr) *Expr { return &Expr{kind: objectKind, parts: members} }

// TallObject is an Object with each member on its own line.
func TallObject(members ...*Expr) *Expr { return &Expr{kind: objectKind, parts: members, tall: true} }

// Property is `key: value`, and takes the value's path.
func Property(key string, value *Expr) *Expr {
	if key == "__proto__" { // written plainly, it would set the prototype
		return Computed(String(key), value)
	}
	return &Expr{kind: propertyKind, text: Key(key), parts: []*Expr{value}, path: value.path}
}

// Computed is `[key]: value`.
func Computed(key, value *Expr) *Expr {
	return &Expr{kind: computedKind, parts: []*Expr{key, value}, path: value.path}
}

// Spread is `...of`.
func Spread(of *Expr) *Expr { return &Expr{kind: spreadKind, parts: []*Expr{of}} }

// Arrow is `(parameters) => body`. The result's type may be nil.
func Arrow(parameters []*Expr, result *Type, body *Expr) *Expr {
	return &Expr{kind: arrowKind, parts: append(slices.Clip(parameters), body), typed: result}
}

// Procedure is `(parameters) => { body }`.
func Procedure(parameters []*Expr, body ...Statement) *Expr {
	return &Expr{kind: arrowKind, parts: append(slices.Clip(parameters), nil), block: body}
}

// Unary is `!of` or `-of`.
func Unary(operator string, of *Expr) *Expr {
	return &Expr{kind: unaryKind, text: operator, parts: []*Expr{of}}
}

// Await is `await of`, as all of a value or an argument.
func Await(of *Expr) *Expr { return Unary("await ", of) }

// Binary is `left operator right`.
func Binary(left *Expr, operator string, right *Expr) *Expr {
	if precedence[operator] > precedence["&&"] {
		return &Expr{kind: binaryKind, text: operator, parts: []*Expr{left, right}}
	}
	if right.kind == logicalKind && right.text == operator {
		return Binary(Binary(left, operator, right.parts[0]), operator, right.parts[1])
	}
	return &Expr{kind: logicalKind, text: operator, parts: []*Expr{left, right}}
}

// Conditional is `test ? then : otherwise`.
func Conditional(test, then, otherwise *Expr) *Expr {
	return &Expr{kind: conditionalKind, parts: []*Expr{test, then, otherwise}}
}

// Dot reads members, each as `.name` or `["any text"]`.
func (e *Expr) Dot(names ...string) *Expr {
	for _, name := range names {
		if IsIdentifier(name) {
			e = &Expr{kind: memberKind, text: name, parts: []*Expr{e}}
		} else {
			e = e.Index(String(name))
		}
	}
	return e
}

// Index is `e[key]`.
func (e *Expr) Index(key *Expr) *Expr { return &Expr{kind: indexKind, parts: []*Expr{e, key}} }

// Optional turns the last Dot or Index into `?.`.
func (e *Expr) Optional() *Expr {
	changed := *e
	changed.optional = true
	return &changed
}

// NonNull is `e!`.
func (e *Expr) NonNull() *Expr { return &Expr{kind: nonNullKind, parts: []*Expr{e}} }

// As is `e as T`.
func (e *Expr) As(t *Type) *Expr { return &Expr{kind: castKind, parts: []*Expr{e}, typed: t} }

// Call is `e(arguments)`.
func (e *Expr) Call(arguments ...*Expr) *Expr { return e.CallOf(nil, arguments...) }

// CallOf is `e<T>(arguments)`. The type may be nil.
func (e *Expr) CallOf(t *Type, arguments ...*Expr) *Expr {
	return &Expr{kind: callKind, parts: append([]*Expr{e}, arguments...), typed: t}
}

// Method is `e.name(arguments)`.
func (e *Expr) Method(name string, arguments ...*Expr) *Expr { return e.Dot(name).Call(arguments...) }

// New is `new e(arguments)`.
func (e *Expr) New(arguments ...*Expr) *Expr {
	return &Expr{kind: newKind, parts: append([]*Expr{e}, arguments...)}
}

// At gives the expression's lines a span.
func (e *Expr) At(path model.Path) *Expr {
	if path == nil && e.path == nil {
		return e
	}
	changed := *e
	changed.path = path
	return &changed
}

// Commented puts line comments above a member of a TallObject, if there is any text.
func (e *Expr) Commented(text string) *Expr {
	changed := *e
	changed.comment = text
	return &changed
}

// Items returns the members of an array or an object that is written out.
func (e *Expr) Items() []*Expr {
	if e.is(arrayKind, objectKind) {
		return e.parts
	}
	return nil
}

// IsChain reports whether something can follow the expression without parentheses around it.
func (e *Expr) IsChain() bool { return e.is(nameKind, memberKind, indexKind, callKind) }

// IsUndefined reports whether the expression is that word.
func (e *Expr) IsUndefined() bool { return e.is(nameKind) && e.text == Undefined.text }

// NeverNull reports whether the compiler sees from the syntax alone that the value is there.
func (e *Expr) NeverNull() bool {
	switch {
	case e.is(conditionalKind):
		return e.parts[1].NeverNull() && e.parts[2].NeverNull()
	case e.is(castKind, nonNullKind):
		return e.parts[0].NeverNull()
	case e.is(logicalKind):
		return e.parts[1].NeverNull()
	}
	return !e.IsChain() && !e.AlwaysNull()
}

// AlwaysNull reports whether the compiler sees from the syntax alone that the value is null or undefined.
func (e *Expr) AlwaysNull() bool {
	switch {
	case e.is(conditionalKind):
		return e.parts[1].AlwaysNull() && e.parts[2].AlwaysNull()
	case e.is(castKind, nonNullKind):
		return e.parts[0].AlwaysNull()
	}
	return e.is(keywordKind) && e.text == Null.text || e.IsUndefined()
}

func (e *Expr) is(kinds ...kind) bool { return e != nil && slices.Contains(kinds, e.kind) }

func (e *Expr) isLookup() bool { return e.is(memberKind, indexKind) }

func (e *Expr) isOperation() bool { return e.is(binaryKind, logicalKind) }

func (e *Expr) isFilled() bool { return len(e.Items()) > 0 }

func (e *Expr) last() *Expr { return e.parts[len(e.parts)-1] }

// bare is the expression without the `!` after it.
func (e *Expr) bare() *Expr {
	for e.is(nonNullKind) {
		e = e.parts[0]
	}
	return e
}

func (e *Expr) hasLines() bool {
	return e.is(templateKind) && slices.ContainsFunc(e.texts, func(text string) bool { return strings.Contains(text, "\n") })
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
