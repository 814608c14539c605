package hcl

import (
	"slices"

	"formwork/internal/model"
)

// syntax is a piece of HCL: one of code, text, tuple, *object, *block and blocks.
type syntax any

// code is written as it is.
type code string

// text is a string literal or a template.
type text struct {
	parts []textPart
	// constant is true where Terraform allows no function calls.
	constant bool
}

// textPart is literal text, or an expression to interpolate.
type textPart struct {
	literal    string
	expression code
}

// tuple is `[a, b]`. Its members have no names.
type tuple []*member

// object is `{ a = 1 }`.
type object struct{ members []*member }

// block is `header { a = 1 }`.
type block struct {
	header string
	object
}

// blocks are the repeated blocks of one field.
type blocks []*member

// member is an attribute, a block, an item of a tuple or an entry of an object.
type member struct {
	// path is the place in the project that the member was made from, if any.
	path    model.Path
	comment string
	// name is as HCL spells it, and empty for what is not written as `name = value`.
	name string
	// value is nil for a comment that stands alone.
	value syntax
	// leftOut members are written as comments.
	leftOut bool
	// endsGroup asks for an empty line before the block's next member.
	endsGroup bool
}

func literal(s string) text { return text{parts: []textPart{{literal: s}}} }

func constant(s string) text { return text{parts: []textPart{{literal: s}}, constant: true} }

func newBlock(kind string, labels ...string) *block {
	for _, label := range labels {
		kind += " " + quote(label)
	}
	return &block{header: kind}
}

func (o *object) add(members ...*member) { o.members = append(o.members, members...) }

func (o *object) set(name string, value syntax) { o.add(&member{name: name, value: value}) }

// at returns the object at a path of keys inside o, adding those on the way that are missing.
func (o *object) at(path model.Path) *object {
	if len(path) == 0 {
		return o
	}
	for _, m := range o.members {
		if inner, ok := m.value.(*object); ok && m.name == key(path[0].Key) && !m.leftOut {
			return inner.at(path[1:])
		}
	}
	inner := &object{}
	o.set(key(path[0].Key), inner)
	return inner.at(path[1:])
}

// The forms that a member takes, in the order in which a block lists them.
const (
	oneLine = iota
	manyLines
	nestedBlock
)

// maxInlineWidth bounds the items of a tuple that stays on one line.
const maxInlineWidth = 60

func formOf(value syntax) int {
	switch value := value.(type) {
	case *block, blocks:
		return nestedBlock
	case *object:
		if len(value.members) > 0 {
			return manyLines
		}
	case text:
		if value.suitsHeredoc() {
			return manyLines
		}
	case tuple:
		if !value.fitsOneLine() {
			return manyLines
		}
	}
	return oneLine
}

func (t tuple) fitsOneLine() bool {
	if slices.ContainsFunc(t, func(item *member) bool { return formOf(item.value) != oneLine }) {
		return false
	}
	width := 0
	for _, item := range t {
		width += len(render(item.value)) + len(", ")
	}
	return len(t) == 1 || width <= maxInlineWidth
}
