package funcs

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// An inferred list stands for a tuple too, and an inferred map for an object. A list of dynamic may even be a set.
// Objects and tuples are exact: the value has just those attributes or items, or is null.

// IsSequence reports whether t is a list, a set or a tuple.
func IsSequence(t cty.Type) bool { return t.IsListType() || t.IsSetType() || t.IsTupleType() }

// IsMapping reports whether t is a map or an object.
func IsMapping(t cty.Type) bool { return t.IsMapType() || t.IsObjectType() }

// IsVague reports whether v holds an unknown collection whose elements may differ in type.
func IsVague(v cty.Value) bool {
	if !v.Type().HasDynamicTypes() {
		return false
	}
	for _, part := range cty.DeepValues(v) {
		if t := part.Type(); !part.IsKnown() && t != anyType && t.HasDynamicTypes() {
			return true
		}
	}
	return false
}

// Parts returns the items or attributes of the values. An unknown collection has one, which stands for all.
func Parts(values ...cty.Value) (parts []cty.Value) {
	for _, v := range values {
		v, _ = v.Unmark()
		switch t := v.Type(); {
		case v.IsNull():
		case v.IsKnown() && v.CanIterateElements():
			parts = append(parts, v.AsValueSlice()...)
		case t.IsCollectionType():
			parts = append(parts, cty.UnknownVal(t.ElementType()))
		case t.IsTupleType():
			for _, item := range t.TupleElementTypes() {
				parts = append(parts, cty.UnknownVal(item))
			}
		case t.IsObjectType():
			for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
				parts = append(parts, cty.UnknownVal(t.AttributeType(name)))
			}
		default:
			parts = append(parts, cty.DynamicVal)
		}
	}
	return parts
}

func all(values []cty.Value, test func(cty.Type) bool) bool {
	return !slices.ContainsFunc(values, func(v cty.Value) bool { return !test(v.Type()) })
}

// Common returns the narrowest type that each of the values has as it is. Null has every type.
func Common(values ...cty.Value) cty.Type {
	values = slices.DeleteFunc(slices.Clone(values), cty.Value.IsNull)
	if len(values) == 0 {
		return anyType
	}
	switch first := values[0].Type(); {
	case all(values, first.Equals):
		return first
	case all(values, func(t cty.Type) bool { return t.IsSetType() || t.Equals(cty.EmptyTuple) }):
		return cty.Set(Common(Parts(values...)...))
	case all(values, func(t cty.Type) bool { return t.IsListType() || t.IsTupleType() }):
		return cty.List(Common(Parts(values...)...))
	case all(values, IsSequence):
		return cty.List(anyType)
	case first.IsObjectType() && all(values, func(t cty.Type) bool { return hasSameAttributes(t, first) }):
		attributes := map[string]cty.Type{}
		for name := range first.AttributeTypes() {
			across := make([]cty.Value, len(values))
			for i, v := range values {
				across[i] = v.GetAttr(name)
			}
			attributes[name] = Common(across...)
		}
		return cty.Object(attributes)
	case all(values, IsMapping):
		return cty.Map(Common(Parts(values...)...))
	}
	return anyType
}

func hasSameAttributes(a, b cty.Type) bool {
	return a.IsObjectType() && maps.EqualFunc(a.AttributeTypes(), b.AttributeTypes(), func(_, _ cty.Type) bool { return true })
}

// Unified returns the type that Terraform converts all the values to. One value of a known type decides the kind of all.
func Unified(values ...cty.Value) cty.Type {
	values = slices.Clone(values)
	for i, v := range values {
		if v.IsNull() && v.Type() != anyType {
			values[i] = cty.UnknownVal(v.Type()) // the others are converted to suit it too
		}
	}
	if common := Common(values...); common != anyType {
		return common
	}
	for _, v := range values {
		switch t := v.Type(); {
		case v.IsNull():
		case t == cty.String:
			return t
		case IsSequence(t):
			return cty.List(anyType)
		case IsMapping(t):
			return cty.Map(anyType)
		}
	}
	return anyType
}

// Loosen returns the list or map that a tuple or an object is one case of.
func Loosen(t cty.Type) cty.Type {
	switch {
	case t.IsTupleType():
		return cty.List(element(cty.UnknownVal(t)))
	case t.IsObjectType():
		return cty.Map(element(cty.UnknownVal(t)))
	}
	return t
}

func element(values ...cty.Value) cty.Type { return Common(Parts(values...)...) }

func always(t cty.Type) func([]cty.Value) cty.Type { return func([]cty.Value) cty.Type { return t } }

func anyElement(args []cty.Value) cty.Type  { return element(args[0]) }
func listOfFirst(args []cty.Value) cty.Type { return cty.List(element(args[0])) }
func mapOfFirst(args []cty.Value) cty.Type  { return cty.Map(element(args[0])) }
func listOfAll(args []cty.Value) cty.Type   { return cty.List(element(args...)) }
func setOfAll(args []cty.Value) cty.Type    { return cty.Set(element(args...)) }
func oneOfAll(args []cty.Value) cty.Type    { return Unified(args...) }
func listOfLists(args []cty.Value) cty.Type { return cty.List(listOfFirst(args)) }
func mapOfSecond(args []cty.Value) cty.Type { return cty.Map(element(args[1])) }

func flattened(args []cty.Value) cty.Type { return cty.List(Common(leaves(args[0])...)) }

func leaves(v cty.Value) (found []cty.Value) {
	for _, part := range Parts(v) {
		if IsSequence(part.Type()) {
			found = append(found, leaves(part)...)
		} else {
			found = append(found, part)
		}
	}
	return found
}

// merged is an object only when no argument can lack a key of its type, as an unknown one that turns out null does.
func merged(args []cty.Value) cty.Type {
	attributes, sure := map[string][]cty.Value{}, map[string]bool{}
	for _, argument := range args {
		switch t := argument.Type(); {
		case argument.IsNull():
		case argument.IsKnown() && IsMapping(t):
			for name, v := range argument.AsValueMap() {
				attributes[name], sure[name] = []cty.Value{v}, true
			}
		case t.IsObjectType():
			for name := range t.AttributeTypes() {
				attributes[name] = append(attributes[name], argument.GetAttr(name))
				sure[name] = sure[name] || argument.Range().DefinitelyNotNull()
			}
		default:
			return cty.Map(element(args...))
		}
	}
	types := map[string]cty.Type{}
	for name, candidates := range attributes {
		if types[name] = Common(candidates...); !sure[name] {
			return cty.Map(element(args...))
		}
	}
	return cty.Object(types)
}

func lookedUp(args []cty.Value) cty.Type {
	if len(args) < 2 {
		return anyType
	}
	t, candidates := args[0].Type(), Parts(args[0])
	switch key := args[1]; {
	case t.IsObjectType() && key.IsKnown() && t.HasAttribute(textAt(args, 1)):
		return t.AttributeType(textAt(args, 1))
	case t.IsObjectType() && key.IsKnown():
		candidates = nil
	case t.IsMapType() && t.ElementType() == cty.String && all(args[2:], cty.Type.IsPrimitiveType):
		return cty.String
	case t.IsMapType():
		// A real map converts the default to its elements' type, even when it is empty.
		candidates = []cty.Value{cty.UnknownVal(t.ElementType())}
	}
	return Common(append(candidates, args[2:]...)...)
}

func product(args []cty.Value) cty.Type {
	items := make([]cty.Type, len(args))
	for i, argument := range args {
		items[i] = element(argument)
	}
	if !all(args, func(t cty.Type) bool { return !t.IsSetType() }) {
		return cty.Set(cty.Tuple(items))
	}
	return cty.List(cty.Tuple(items))
}

func anyVague(args []cty.Value, i int) bool { return IsVague(args[i]) }

// defaultOfUnknown is for lookup. An object takes any default, and an unknown map may stand for one.
func defaultOfUnknown(args []cty.Value, i int) bool { return i == 2 && !args[0].IsKnown() }
