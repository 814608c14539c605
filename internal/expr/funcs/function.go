package funcs

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Function is a function with what the evaluator must know around a call.
// The arguments that its fields see are as they were written, without their marks.
type Function struct {
	function.Function
	// Bind is set for a function that needs more than its arguments, and gives the one to call.
	Bind func(Host) function.Function
	// Converts marks a function that unifies the types of its arguments' parts.
	Converts bool
	// Selects marks a function that moves its arguments' parts without reading them, so an unknown part cannot make it fail.
	Selects bool
	// Cost estimates the steps of a call from above, beyond reading its arguments once. It may stop counting past limit.
	Cost func(arguments []cty.Value, limit int) int
	// Numeric reports whether text in that argument is read as a number, although its parameter takes any type.
	Numeric func(arguments []cty.Value, i int) bool
	// Infer gives the type of an unknown result, for arguments that the function did not refuse.
	Infer func(arguments []cty.Value) cty.Type
	// Doubts reports whether the function may refuse that argument only because a type was inferred.
	Doubts func(arguments []cty.Value, i int) bool
}

// Parameter returns the parameter that takes argument i, or nil.
func (f Function) Parameter(i int) *function.Parameter {
	if fixed := f.Params(); i < len(fixed) {
		return &fixed[i]
	}
	return f.VarParam()
}

// Parameters spells the parameters as a call would, such as "prefix, newbits...".
func (f Function) Parameters() string {
	var names []string
	for _, parameter := range f.Params() {
		names = append(names, parameter.Name)
	}
	if rest := f.VarParam(); rest != nil {
		names = append(names, rest.Name+"...")
	}
	return strings.Join(names, ", ")
}

// callBody works out a call. Its arguments are neither null, unknown nor marked, unless their parameter allows that.
type callBody func(args []cty.Value) (cty.Value, error)

// define makes a function with one type of result. A last parameter whose name ends in "..." takes any number of arguments.
func define(result cty.Type, body callBody, parameters ...function.Parameter) function.Function {
	spec := &function.Spec{
		Params: parameters,
		Type:   function.StaticReturnType(result),
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return body(args) },
	}
	if last := len(parameters) - 1; last >= 0 && strings.HasSuffix(parameters[last].Name, "...") {
		rest := parameters[last]
		rest.Name = strings.TrimSuffix(rest.Name, "...")
		spec.Params, spec.VarParam = parameters[:last], &rest
	}
	if result != anyType {
		spec.RefineResult = notNull
	}
	return function.New(spec)
}

func notNull(b *cty.RefinementBuilder) *cty.RefinementBuilder { return b.NotNull() }

var anyType = cty.DynamicPseudoType

func typed(name string, t cty.Type) function.Parameter {
	return function.Parameter{Name: name, Type: t}
}
func text(name string) function.Parameter   { return typed(name, cty.String) }
func number(name string) function.Parameter { return typed(name, cty.Number) }

// anything is a parameter that takes null and unknown values too.
func anything(name string, seesMarks bool) function.Parameter {
	return function.Parameter{Name: name, Type: anyType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: seesMarks}
}

// HasItems reports whether v is a list, set or tuple whose items are at hand.
func HasItems(v cty.Value) bool { return v.IsKnown() && !v.IsNull() && IsSequence(v.Type()) }
