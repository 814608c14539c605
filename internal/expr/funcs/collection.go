package funcs

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

var anyType = cty.DynamicPseudoType

var allTrue, anyTrue = decidedBy(false), decidedBy(true)

// decidedBy makes the function that returns decisive as soon as one item is that. Null counts as false.
func decidedBy(decisive bool) function.Function {
	return define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		result := cty.BoolVal(!decisive)
		for _, item := range args[0].AsValueSlice() {
			if !item.IsKnown() {
				result = cty.UnknownVal(cty.Bool)
			} else if item.RawEquals(cty.True) == decisive {
				return cty.BoolVal(decisive), nil
			}
		}
		return result, nil
	}, cty.List(cty.Bool))
}

var length = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case v.Type() == cty.String:
		return stdlib.Strlen(v)
	case v.Type().IsObjectType():
		return cty.NumberIntVal(int64(v.LengthInt())), nil
	case v.CanIterateElements():
		return v.Length(), nil
	}
	return cty.NilVal, errors.New("argument must be a string, a collection type, or a structural type")
}, anyType)

// contains differs from cty's in refusing to look for null.
var contains = define(cty.Bool, stdlib.ContainsFunc.Call, anyType, anyType)

var index = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	if !HasItems(args[0]) || args[0].Type().IsSetType() {
		return cty.NilVal, errors.New("argument must be a list or tuple")
	}
	for i, item := range args[0].AsValueSlice() {
		if equal := item.Equals(args[1]); !equal.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		} else if equal.True() {
			return cty.NumberIntVal(int64(i)), nil
		}
	}
	return cty.NilVal, errors.New("item not found")
}, anyType, anyType)

var one = define(anyType, func(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case !HasItems(v):
	case !v.Length().IsKnown():
		return cty.DynamicVal, nil
	case v.LengthInt() == 1:
		return v.AsValueSlice()[0], nil
	case v.LengthInt() == 0 && v.Type().IsTupleType():
		return cty.NullVal(anyType), nil
	case v.LengthInt() == 0:
		return cty.NullVal(v.Type().ElementType()), nil
	}
	return cty.NilVal, errors.New("must be a list, set, or tuple value with either zero or one elements")
}, anyType)

var sum = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	if !HasItems(args[0]) || args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("argument must be a list, set, or tuple that is not empty")
	}
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.Number), nil
	}
	total := cty.Zero
	for _, item := range args[0].AsValueSlice() {
		number, err := convert.Convert(item, cty.Number)
		if err != nil || number.IsNull() {
			return cty.NilVal, errors.New("argument must hold only numbers")
		}
		total = total.Add(number)
	}
	return total, nil
}, anyType)

var anyArgument = &function.Parameter{Name: "value", Type: anyType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true}

var identity = function.New(&function.Spec{
	Params: []function.Parameter{*anyArgument},
	Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
	Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return args[0], nil },
})

// coalesce differs from cty's in passing over empty text too.
var coalesce = function.New(&function.Spec{
	VarParam: anyArgument,
	Type:     stdlib.CoalesceFunc.ReturnTypeForValues,
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		for _, argument := range args {
			v, err := convert.Convert(argument, result)
			if err != nil || !v.IsNull() && !v.RawEquals(cty.StringVal("")) {
				return v, err
			}
		}
		return cty.NilVal, errors.New("no non-null, non-empty-string arguments")
	},
})

// lookup differs from cty's in that its default may be null or left out.
var lookup = function.New(&function.Spec{
	Params:   []function.Parameter{{Name: "map", Type: anyType}, {Name: "key", Type: cty.String}},
	VarParam: anyArgument,
	Type:     function.StaticReturnType(anyType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		t, fallback := args[0].Type(), args[2:]
		if !t.IsMapType() && !t.IsObjectType() || len(fallback) > 1 {
			return cty.NilVal, errors.New("lookup takes a map, a key and at most one default")
		}
		if t.IsMapType() && len(fallback) == 1 {
			converted, err := convert.Convert(fallback[0], t.ElementType())
			if err != nil {
				return cty.NilVal, errors.New("the default value must have the same type as the map elements")
			}
			fallback = []cty.Value{converted}
		}
		if found, has := args[0].AsValueMap()[args[1].AsString()]; has {
			return found, nil
		}
		if len(fallback) == 0 {
			return cty.NilVal, fmt.Errorf("there is no key %q", args[1].AsString())
		}
		return fallback[0], nil
	},
})
