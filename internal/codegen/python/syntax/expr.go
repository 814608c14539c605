// Package syntax holds Python's expressions as trees, and lays them out as Ruff's formatter leaves them.
// It adds the parentheses that precedence asks for.
package syntax

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/codegen/layout"
	"formwork/internal/model"
)

// Expr is an expression. It never changes, so it may stand in several places.
type Expr = *node

type kind uint8

const (
	atomKind kind = iota
	stringKind
	parenthesesKind
	attributeKind
	callKind
	subscriptKind
	displayKind
	comprehensionKind
	unaryKind
	binaryKind
	conditionalKind
	lambdaKind
)

// precedence grows with how tightly an expression holds together.
type precedence uint8

const (
	ofLambda precedence = iota
	ofConditional
	ofOr
	ofAnd
	ofNot
	ofComparison
	ofUnion
	ofSum
	ofProduct
	ofSign
	ofPrimary
)

var operatorPrecedence = map[string]precedence{
	"or": ofOr, "and": ofAnd, "|": ofUnion, "+": ofSum, "-": ofSum, "*": ofProduct, "%": ofProduct,
	"==": ofComparison, "!=": ofComparison, "<": ofComparison, "<=": ofComparison, ">": ofComparison, ">=": ofComparison,
	"is": ofComparison, "is not": ofComparison, "in": ofComparison, "not in": ofComparison,
}

type node struct {
	kind kind
	// text is an atom, a raw string, an attribute's name, a unary operator, a lambda's parameters, or a pair of brackets.
	text string
	// operands are in the order of the source. What a dot or a bracket follows comes first.
	operands []Expr
	// between are a binary expression's operators, or the texts around the operands of a string.
	between []string
	items   []Item
	clause  Clause
	binds   precedence
	tall    bool
	// isLabel keeps a string on one line.
	isLabel bool
	path    model.Path
}

// Item stands between brackets.
type Item struct {
	// prefix is a keyword with its equals sign, or stars.
	prefix     string
	key, value Expr
}

// Plain returns each value as an item.
func Plain(values ...Expr) []Item {
	items := make([]Item, len(values))
	for i, value := range values {
		items[i] = Item{value: value}
	}
	return items
}

// Keyword is `name=value`.
func Keyword(name string, value Expr) Item { return Item{prefix: name + "=", value: value} }

// Pair is `key: value`.
func Pair(key, value Expr) Item { return Item{key: key.AsLabel(), value: value} }

// Name is code that is never broken, such as a name with dots in it.
func Name(parts ...string) Expr {
	return &node{kind: atomKind, text: strings.Join(parts, ""), binds: ofPrimary}
}

// Number takes JSON's notation.
func Number(text string) Expr { return Name(strings.ToLower(strings.ReplaceAll(text, "+", ""))) }

// None is null.
var None = Name("None")

// Bool is True or False.
func Bool(value bool) Expr {
	if value {
		return Name("True")
	}
	return Name("False")
}

// String is a literal, on several lines where that reads better.
func String(text string) Expr { return FString([]string{text}, nil) }

// Raw is a string whose backslashes stand for themselves, where that can be written.
func Raw(text string) Expr {
	needsEscape := func(r rune) bool { return r == '"' || !unicode.IsPrint(r) }
	if !strings.Contains(text, `\`) || strings.ContainsFunc(text, needsEscape) || strings.HasSuffix(text, `\`) {
		return String(text).AsLabel()
	}
	return &node{kind: stringKind, text: `r"` + text + `"`, between: []string{text}, binds: ofPrimary}
}

// FString has each of values, which must be CanInterpolate, between two of texts.
func FString(texts []string, values []Expr) Expr {
	return &node{kind: stringKind, between: texts, operands: values, binds: ofPrimary}
}

// List is `[items]`.
func List(items ...Item) Expr { return display("[]", items) }

// Dict is `{items}`.
func Dict(items ...Item) Expr { return display("{}", items) }

// Tuple is `(first, second)`.
func Tuple(first, second Expr) Expr { return display("()", Plain(first, second)) }

func display(brackets string, items []Item) Expr {
	return &node{kind: displayKind, text: brackets, items: items, binds: ofPrimary}
}

// Clause is `for Targets in Over if If`.
type Clause struct {
	Targets  []string
	Over, If Expr
}

// ListOf is `[item for …]`.
func ListOf(item Expr, clause Clause) Expr { return comprehension("[]", Item{value: item}, clause) }

// DictOf is `{key: value for …}`.
func DictOf(key, value Expr, clause Clause) Expr {
	return comprehension("{}", Pair(key, value), clause)
}

func comprehension(brackets string, item Item, clause Clause) Expr {
	clause.Over = clause.Over.atLeast(ofOr)
	if clause.If != nil {
		clause.If = clause.If.atLeast(ofOr)
	}
	return &node{kind: comprehensionKind, text: brackets, items: []Item{item}, clause: clause, binds: ofPrimary}
}

// Lambda is `lambda parameters: body`.
func Lambda(body Expr, parameters ...string) Expr {
	return &node{kind: lambdaKind, text: strings.Join(parameters, ", "), operands: []Expr{body}}
}

// Conditional is `then if test else otherwise`.
func Conditional(then, test, otherwise Expr) Expr {
	return &node{kind: conditionalKind, operands: []Expr{then.atLeast(ofOr), test.atLeast(ofOr), otherwise}, binds: ofConditional}
}

// Binary is `left operator right`.
func Binary(left Expr, operator string, right Expr) Expr {
	binds := operatorPrecedence[operator]
	joined := &node{kind: binaryKind, binds: binds}
	add := func(operand Expr, joins bool) {
		if joins && operand.binds == binds {
			joined.operands, joined.between = append(joined.operands, operand.operands...), append(joined.between, operand.between...)
			return
		}
		// `and` inside `or` is easier to read in parentheses.
		joined.operands = append(joined.operands, operand.atLeast(max(binds+1, ofNot)))
	}
	add(left, binds != ofComparison)
	joined.between = append(joined.between, operator)
	add(right, binds <= ofAnd)
	return joined
}

var opposites = map[string]string{"==": "!=", "!=": "==", "is": "is not", "is not": "is", "in": "not in", "not in": "in"}

// Not is the opposite of a truth value.
func Not(operand Expr) Expr {
	if operand.binds == ofComparison && opposites[operand.between[0]] != "" {
		return Binary(operand.operands[0], opposites[operand.between[0]], operand.operands[1])
	}
	return &node{kind: unaryKind, text: "not ", operands: []Expr{operand.atLeast(ofUnion)}, binds: ofNot}
}

// Negative is `-operand`.
func Negative(operand Expr) Expr {
	return &node{kind: unaryKind, text: "-", operands: []Expr{operand.atLeast(ofPrimary)}, binds: ofSign}
}

func (e *node) atLeast(binds precedence) Expr {
	if e.binds >= binds {
		return e
	}
	return &node{kind: parenthesesKind, operands: []Expr{e}, binds: ofPrimary}
}

func (e *node) followedBy(kind kind, text string, items []Item) Expr {
	return &node{kind: kind, text: text, operands: []Expr{e.atLeast(ofPrimary)}, items: items, binds: ofPrimary}
}

// Dot is `e.name`.
func (e *node) Dot(name string) Expr { return e.followedBy(attributeKind, name, nil) }

// Call is `e(arguments)`.
func (e *node) Call(arguments ...Expr) Expr { return e.CallWith(Plain(arguments...)...) }

// CallWith is Call for arguments of any kind.
func (e *node) CallWith(arguments ...Item) Expr { return e.followedBy(callKind, "()", arguments) }

// Consume is Call for a function that goes over its argument once, so that a comprehension needs no brackets.
func (e *node) Consume(items Expr) Expr {
	if items.kind == comprehensionKind && items.text == "[]" {
		items = comprehension("()", items.items[0], items.clause)
	}
	return e.Call(items)
}

// Index is `e[keys]`.
func (e *node) Index(keys ...Expr) Expr { return e.followedBy(subscriptKind, "[]", Plain(keys...)) }

// Tall puts each item of a call or a display on its own line, even when all would fit on one.
func (e *node) Tall(tall bool) Expr {
	changed := *e
	changed.tall = tall
	return &changed
}

// AsLabel keeps a string on one line, as suits a name or a key.
func (e *node) AsLabel() Expr {
	changed := *e
	changed.isLabel = true
	return &changed
}

// At gives the expression's lines a span.
func (e *node) At(path model.Path) Expr {
	changed := *e
	changed.path = path
	return &changed
}

// Spread returns the items of a list as arguments, or as items of another.
func (e *node) Spread() []Item {
	if e.kind == displayKind && e.text == "[]" {
		return e.items
	}
	return []Item{{prefix: "*", value: e.atLeast(ofUnion)}}
}

// Concat is `[*first, item]`.
func Concat(lists ...Expr) Expr {
	var items []Item
	for _, list := range lists {
		items = append(items, list.Spread()...)
	}
	return List(items...)
}

// Merge is `{**first, key: value}`. No key stands twice between the same braces, which linters take for a mistake.
func Merge(dicts ...Expr) Expr {
	merged, keys := Dict(), map[string]bool{}
	spell := func(item Item) string { return layout.Flat(bare.format(cmp.Or(item.key, None))) }
	for _, dict := range dicts {
		if dict.kind != displayKind || slices.ContainsFunc(dict.items, func(item Item) bool { return item.key != nil && keys[spell(item)] }) {
			merged.items = append(merged.items, Item{prefix: "**", value: dict.atLeast(ofUnion)})
			continue
		}
		for _, item := range dict.items {
			keys[spell(item)] = true
		}
		merged.items, merged.tall = append(merged.items, dict.items...), merged.tall || dict.tall
	}
	return merged
}

// Shortened is the function that a lambda does no more than call with its parameter, or else the lambda.
func (e *node) Shortened() Expr {
	call := e.operands[0]
	if call.kind != callKind || len(call.items) != 1 || call.items[0].prefix != "" {
		return e
	}
	start := call.operands[0]
	for start.kind == attributeKind {
		start = start.operands[0]
	}
	isParameter := func(name Expr) bool { return name.kind == atomKind && name.text == e.text }
	if !isParameter(call.items[0].value) || isParameter(start) || len(start.operands)+len(start.items) > 0 {
		return e
	}
	return call.operands[0]
}

// WithoutCopy is the collection itself for `[v for v in list]` and `{k: v for k, v in dict.items()}`, and otherwise e.
func (e *node) WithoutCopy() Expr {
	if e.kind != comprehensionKind || e.clause.If != nil {
		return e
	}
	item, targets, over := e.items[0], e.clause.Targets, e.clause.Over
	is := func(name Expr, target string) bool { return name.kind == atomKind && name.text == target }
	switch {
	case item.key == nil && len(targets) == 1 && is(item.value, targets[0]):
		return over.unparenthesized()
	case item.key != nil && len(targets) == 2 && is(item.key, targets[0]) && is(item.value, targets[1]) && over.operands[0].kind == attributeKind:
		return over.operands[0].operands[0].unparenthesized()
	}
	return e
}

func (e *node) unparenthesized() Expr {
	if e.kind == parenthesesKind {
		return e.operands[0]
	}
	return e
}
