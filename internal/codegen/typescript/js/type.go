package js

import (
	"slices"

	"formwork/internal/codegen/layout"
)

// Type is a type as it is written.
type Type struct {
	// name is one of the shapes below where the type has none.
	name  string
	parts []*Type
}

const (
	arrayShape = "[]"
	tupleShape = "[,]"
	unionShape = "|"
)

// Named is `name` or `name<A, B>`.
func Named(name string, arguments ...*Type) *Type { return &Type{name, arguments} }

// ArrayOf is `T[]`.
func ArrayOf(element *Type) *Type { return &Type{arrayShape, []*Type{element}} }

// Tuple is `[A, B]`.
func Tuple(items ...*Type) *Type { return &Type{tupleShape, items} }

// Union is `A | B`.
func Union(first *Type, others ...*Type) *Type {
	if first.isUnion() {
		return &Type{unionShape, slices.Concat(first.parts, others)}
	}
	return &Type{unionShape, append([]*Type{first}, others...)}
}

func (t *Type) isUnion() bool { return t.name == unionShape }

func (t *Type) isGeneric() bool {
	return len(t.parts) > 0 && t.name != arrayShape && t.name != tupleShape && !t.isUnion()
}

// isInvolved is true of a type that breaks before the value that it is declared with does.
func (t *Type) isInvolved() bool {
	return t != nil && t.isGeneric() && len(t.parts) > 1 && slices.ContainsFunc(t.parts, (*Type).isGeneric)
}

func (t *Type) doc() layout.Doc {
	if t.isUnion() {
		return layout.Group(layout.Indent(layout.SoftLine, t.inBrackets()))
	}
	return t.inBrackets()
}

func (t *Type) inBrackets() layout.Doc {
	parts := make([]layout.Doc, len(t.parts))
	for i, part := range t.parts {
		parts[i] = part.inBrackets()
	}
	switch {
	case t.name == arrayShape && t.parts[0].isUnion():
		return around("(", inset(parts[0]), ")[]")
	case t.name == arrayShape:
		return around("", parts[0], "[]")
	case t.name == tupleShape:
		for i, part := range t.parts {
			if part.isUnion() {
				parts[i] = layout.Group(layout.Indent(layout.IfBreak(around("(", layout.SoftLine, ""), nil), parts[i]), layout.SoftLine, layout.IfBreak(layout.Text(")"), nil))
			}
		}
		return layout.Group(bracketed("[", layout.SoftLine, parts, "]"))
	case t.isUnion():
		for i, part := range parts {
			parts[i] = layout.Indent(part)
		}
		return layout.Group(layout.IfBreak(layout.Text("| "), nil), layout.Join(around("", layout.Line, "| "), parts))
	case len(parts) == 0:
		return layout.Text(t.name)
	case len(parts) == 1 && len(t.parts[0].parts) == 0:
		return around(t.name+"<", parts[0], ">")
	}
	return layout.Concat(layout.Text(t.name), layout.Group(around("<", layout.Concat(layout.Indent(layout.SoftLine, layout.Join(comma, parts)), layout.SoftLine), ">")))
}

func (t *Type) asArgument() layout.Doc {
	if t == nil {
		return nil
	}
	return Named("", t).inBrackets()
}

func (t *Type) asAnnotation() layout.Doc {
	if t == nil {
		return nil
	}
	return around(": ", t.doc(), "")
}

// TypeNamed is the type that has the qualified name which e spells.
func TypeNamed(e *Expr) *Type {
	return Named(layout.Flat(new(printer).expr(in(statementKind, e))))
}
