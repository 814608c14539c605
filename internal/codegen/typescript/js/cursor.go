package js

import "formwork/internal/model"

// cursor is an expression with the chain of those around it, on which its layout depends.
type cursor struct {
	*Expr
	parent *cursor
	// position is among the parent's parts.
	position int
}

// in puts an expression into a statement.
func in(statement kind, e *Expr) *cursor {
	return &cursor{Expr: e, parent: &cursor{Expr: &Expr{kind: statement}, parent: &cursor{}}}
}

func (at *cursor) part(position int) *cursor { return &cursor{at.parts[position], at, position} }

// spanned returns the path that the expression's own lines belong to. A member's value leaves that to the member.
func (at *cursor) spanned() model.Path {
	if at.parent.is(propertyKind, computedKind) && at.position == len(at.parent.parts)-1 {
		return nil
	}
	return at.path
}

// leads reports whether the expression is the first part of a parent of one of the kinds.
func (at *cursor) leads(kinds ...kind) bool { return at.position == 0 && at.parent.is(kinds...) }

func (at *cursor) isReceiver() bool {
	return at.leads(memberKind, indexKind, nonNullKind, callKind, newKind)
}

// outside is the nearest place around this one that is of none of the kinds.
func (at *cursor) outside(kinds ...kind) *cursor {
	for at = at.parent; at.is(kinds...); {
		at = at.parent
	}
	return at
}

var precedence = map[string]int{
	"??": 1, "||": 2, "&&": 3, "==": 4, "!=": 4, "===": 4, "!==": 4, "<": 5, "<=": 5, ">": 5, ">=": 5, "+": 6, "-": 6, "*": 7, "%": 7,
}

// continues reports whether an operation reads as one row with its left operand.
func continues(e *Expr) bool {
	left, level := e.parts[0], precedence[e.text]
	return left.isOperation() && precedence[left.text] == level && level != precedence["=="] &&
		e.text != "%" && left.text != "%"
}

func (at *cursor) needsParentheses() bool {
	parent := at.parent
	switch {
	case at.is(objectKind):
		for at.isReceiver() || at.leads(binaryKind, logicalKind, conditionalKind, castKind) {
			at = at.parent
		}
		return at.parent.is(arrowKind)
	case at.is(numberKind):
		return at.isReceiver()
	case at.is(unaryKind):
		return at.isReceiver() || parent.is(unaryKind) && parent.text == "-" && at.text == "-"
	case !at.is(binaryKind, logicalKind, conditionalKind, castKind):
		return false
	case at.isReceiver(), parent.is(unaryKind, spreadKind):
		return true
	case parent.is(castKind):
		return !at.is(castKind)
	case parent.is(conditionalKind):
		return at.is(castKind) || at.text == "??" || at.is(conditionalKind) && at.position == 0
	}
	return parent.isOperation() && at.needsParenthesesAsOperand()
}

func (at *cursor) needsParenthesesAsOperand() bool {
	switch parent := at.parent; {
	case !at.isOperation():
		return true
	case at.is(logicalKind) && parent.is(logicalKind):
		return at.text != parent.text
	case precedence[at.text] == precedence[parent.text]:
		return at.position > 0 || !continues(parent.Expr)
	}
	return precedence[at.text] < precedence[at.parent.text] || at.text == "%" && precedence[at.parent.text] == precedence["+"]
}
