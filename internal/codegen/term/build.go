package term

import (
	"strconv"

	"formwork/internal/model"
)

// NewString returns literal text.
func NewString(text string) *String { return &String{Typed{Text}, text} }

// NewInteger returns a literal integer.
func NewInteger(n int) *Numeral { return &Numeral{Typed{Integer}, strconv.Itoa(n)} }

// NewBool returns true or false.
func NewBool(value bool) *Bool { return &Bool{Typed{Boolean}, value} }

// NewRead returns the value of a binding.
func NewRead(binding *Binding) *Read { return &Read{Typed{binding.Type}, binding} }

// NewOperation returns an operation that gives a value of that type.
func NewOperation(result *Type, operator Operator, operands ...Term) *Operation {
	return &Operation{Typed{result}, operator, operands}
}

// NewCall returns a call that gives a value of that type.
func NewCall(result *Type, function string, arguments ...Term) *Call {
	return &Call{Typed{result}, function, arguments}
}

// NewOutput returns an output of a resource.
func NewOutput(resource Term, property *model.Property) *Output {
	return &Output{Typed{OfProperty(resource.Type().Schema, property).Later()}, resource, property}
}

var opposites = map[Operator]Operator{
	IsNull: NotNull, NotNull: IsNull, Equal: NotEqual, NotEqual: Equal, Less: AtLeast, AtLeast: Less, Greater: AtMost, AtMost: Greater,
}

// Negated returns the shortest term that is true where test is false.
func Negated(test Term) Term {
	operation, isOperation := test.(*Operation)
	switch literal, isLiteral := test.(*Bool); {
	case isLiteral:
		return NewBool(!literal.Value)
	case isOperation && operation.Operator == Not:
		return operation.Operands[0]
	case isOperation && opposites[operation.Operator] != "":
		return NewOperation(Boolean, opposites[operation.Operator], operation.Operands...)
	}
	return NewOperation(Boolean, Not, test)
}
