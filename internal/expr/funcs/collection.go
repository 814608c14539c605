package funcs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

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
	}, typed("list", cty.List(cty.Bool)))
}

var length = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	switch v, t := args[0], args[0].Type(); {
	case t == cty.String:
		return stdlib.Strlen(v)
	case t.IsObjectType():
		return cty.NumberIntVal(int64(len(t.AttributeTypes()))).WithSameMarks(v), nil
	case t == anyType || t.IsMapType() || IsSequence(t):
		return v.Length(), nil
	}
	return cty.NilVal, errors.New("argument must be a string, a collection type, or a structural type")
}, function.Parameter{Name: "value", Type: anyType, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true})

// contains differs from cty's in refusing to look for null.
var contains = define(cty.Bool, stdlib.ContainsFunc.Call, typed("list", anyType), typed("value", anyType))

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
}, typed("list", anyType), typed("value", anyType))

var errNotOne = function.NewArgErrorf(0, "must be a list, set, or tuple value with either zero or one elements")

var one = function.New(&function.Spec{
	Params: []function.Parameter{typed("list", anyType)},
	Type: func(args []cty.Value) (cty.Type, error) {
		t := args[0].Type()
		if !IsSequence(t) || t.IsTupleType() && t.Length() > 1 {
			return cty.NilType, errNotOne
		}
		return element(cty.UnknownVal(t)), nil
	},
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		switch v := args[0]; {
		case !v.Length().IsKnown():
			return cty.UnknownVal(result), nil
		case v.LengthInt() == 0:
			return cty.NullVal(result), nil
		case v.LengthInt() == 1:
			return v.AsValueSlice()[0], nil
		}
		return cty.NilVal, errNotOne
	},
})

var sum = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	if !HasItems(args[0]) || args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("argument must be a list, set, or tuple that is not empty")
	}
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.Number), nil
	}
	var total cty.Value
	for i, item := range args[0].AsValueSlice() {
		addend, err := convert.Convert(item, cty.Number)
		if err != nil || addend.IsNull() {
			return cty.NilVal, errors.New("argument must hold only numbers")
		}
		if i > 0 {
			addend = total.Add(addend)
		}
		total = addend
	}
	return total, nil
}, typed("list", anyType))

// coalesce differs from cty's in passing over empty text too.
var coalesce = function.New(&function.Spec{
	VarParam:     new(anything("values", false)),
	Type:         stdlib.CoalesceFunc.ReturnTypeForValues,
	RefineResult: notNull,
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		for _, argument := range args {
			switch v, err := convert.Convert(argument, result); {
			case err != nil || !v.IsKnown():
				return cty.UnknownVal(result), err
			case !v.IsNull() && (result != cty.String || v.AsString() != ""):
				return v, nil
			}
		}
		return cty.NilVal, errors.New("every argument is null or empty text")
	},
})

// lookup differs from cty's in that its default may be null or left out, and that other elements may be unknown.
var lookup = function.New(&function.Spec{
	Params:   []function.Parameter{{Name: "map", Type: anyType, AllowMarked: true}, text("key")},
	VarParam: new(anything("default", true)),
	Type: func(args []cty.Value) (cty.Type, error) {
		switch t, key, fallback := args[0].Type(), args[1], args[2:]; {
		case len(fallback) > 1:
			return cty.NilType, function.NewArgErrorf(3, "there can be only one default")
		case t.IsMapType():
			if len(fallback) == 1 && !converts(fallback[0], t.ElementType()) {
				return cty.NilType, function.NewArgErrorf(2, "the default value must have the same type as the map elements")
			}
			return t.ElementType(), nil
		case !t.IsObjectType():
			return cty.NilType, function.NewArgErrorf(0, "a map or an object is required")
		case !key.IsKnown():
			return anyType, nil
		case t.HasAttribute(key.AsString()):
			return t.AttributeType(key.AsString()), nil
		case len(fallback) == 0:
			return cty.NilType, noKey(key)
		default:
			return fallback[0].Type(), nil
		}
	},
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		from, marks := args[0].Unmark()
		switch key := args[1]; {
		case from.Type().IsObjectType() && from.Type().HasAttribute(key.AsString()):
			return from.GetAttr(key.AsString()).WithMarks(marks), nil
		case from.Type().IsMapType() && from.HasIndex(key).True():
			return from.Index(key).WithMarks(marks), nil
		case len(args) == 2:
			return cty.NilVal, noKey(key)
		}
		fallback, err := convert.Convert(args[2], result)
		return fallback.WithMarks(marks), err
	},
})

func converts(v cty.Value, to cty.Type) bool {
	_, err := convert.Convert(v, to)
	return err == nil
}

func noKey(key cty.Value) error { return fmt.Errorf("there is no key %q", key.AsString()) }

var matchKeys = function.New(&function.Spec{
	Params:       []function.Parameter{typed("values", cty.List(anyType)), typed("keys", cty.List(anyType)), typed("searchset", cty.List(anyType))},
	RefineResult: notNull,
	Type: func(args []cty.Value) (cty.Type, error) {
		if keyListType(args) == cty.NilType {
			return cty.NilType, errors.New("keys and searchset must have the same type")
		}
		return args[0].Type(), nil
	},
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		if args[0].LengthInt() != args[1].LengthInt() {
			return cty.NilVal, errors.New("there must be as many keys as values")
		}
		keys, keysErr := convert.Convert(args[1], keyListType(args))
		wanted, wantedErr := convert.Convert(args[2], keyListType(args))
		if err := errors.Join(keysErr, wantedErr); err != nil || !keys.IsWhollyKnown() || !wanted.IsWhollyKnown() {
			return cty.UnknownVal(result), err
		}
		var found []cty.Value
		values, searched := args[0].AsValueSlice(), wanted.AsValueSlice()
		for i, key := range keys.AsValueSlice() {
			if slices.ContainsFunc(searched, func(v cty.Value) bool { return v.Equals(key).True() }) {
				found = append(found, values[i])
			}
		}
		return listOf(result.ElementType(), found), nil
	},
})

func keyListType(args []cty.Value) cty.Type {
	t, _ := convert.UnifyUnsafe([]cty.Type{args[1].Type(), args[2].Type()})
	return t
}

func listOf(element cty.Type, items []cty.Value) cty.Value {
	if len(items) == 0 {
		return cty.ListValEmpty(element)
	}
	return cty.ListVal(items)
}

var listsByText = cty.Map(cty.List(cty.String))

var transpose = define(listsByText, func(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(listsByText), nil
	}
	keysOf := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() || slices.ContainsFunc(list.AsValueSlice(), cty.Value.IsNull) {
			return cty.NilVal, function.NewArgErrorf(0, "there is a null under the key %q", key.AsString())
		}
		for _, item := range list.Elements() {
			keysOf[item.AsString()] = append(keysOf[item.AsString()], key)
		}
	}
	if len(keysOf) == 0 {
		return cty.MapValEmpty(cty.List(cty.String)), nil
	}
	lists := map[string]cty.Value{}
	for item, keys := range keysOf {
		lists[item] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
}, typed("map", listsByText))

// to differs from cty's conversions in leaving each mark on its part.
func to(want cty.Type) function.Function {
	plain := stdlib.MakeToFunc(want)
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: "value", Type: anyType, AllowNull: true, AllowDynamicType: true, AllowMarked: true}},
		Type:   plain.ReturnTypeForValues,
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if converted, err := convert.Convert(args[0], want); err == nil {
				return converted, nil
			}
			return plain.Call(args) // for its message
		},
	})
}

// The evaluator runs can and try itself, since they take expressions. These two serve the calls
// with a wrong number of arguments, or with a list that is expanded.
var (
	can = define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		if !args[0].IsWhollyKnown() {
			return cty.UnknownVal(cty.Bool), nil
		}
		return cty.True, nil
	}, anything("expression", true))
	try = define(anyType, func(args []cty.Value) (cty.Value, error) { return args[0], nil },
		anything("expression", true), anything("fallbacks...", true))
)
