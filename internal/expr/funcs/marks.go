package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

type mark string

const (
	// Sensitive is the cty mark of a value that Terraform keeps out of sight.
	Sensitive mark = "sensitive"
	// Ephemeral is the cty mark of a value that Terraform keeps out of plans and state.
	Ephemeral mark = "ephemeral"
)

// remark makes a function that changes a value's marks and keeps its type.
func remark(change func(cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{anything("value", true)},
		Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return change(args[0]) },
	})
}

func without(v cty.Value, dropped mark) cty.Value {
	v, marks := v.Unmark()
	delete(marks, dropped)
	return v.WithMarks(marks)
}

var sensitive = remark(func(v cty.Value) (cty.Value, error) { return v.Mark(Sensitive), nil })

var nonSensitive = remark(func(v cty.Value) (cty.Value, error) { return without(v, Sensitive), nil })

var ephemeralAsNull = remark(func(v cty.Value) (cty.Value, error) {
	return cty.Transform(v, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if part.HasMark(Ephemeral) && part.IsKnown() {
			part = cty.NullVal(part.Type()).WithSameMarks(part)
		}
		return without(part, Ephemeral), nil
	})
})

var isSensitive = define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
	if !args[0].IsKnown() {
		return cty.UnknownVal(cty.Bool), nil
	}
	return cty.BoolVal(args[0].HasMark(Sensitive)), nil
}, anything("value", true))
