package csharp

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// conversion writes the code that takes a value from the SDK's type for it to that of its place.
type conversion struct {
	*emitter
	path model.Path
	// source defines the tokens of the value's type, and is nil where that has none.
	source *model.Schema
}

func (e *emitter) conversionOf(x *program.Reference) conversion {
	if x.Resource == nil {
		return conversion{emitter: e, path: x.Path}
	}
	return conversion{emitter: e, path: x.Path, source: x.Resource.Schema}
}

// convert returns value, whose type is from, as a bare value of type to. Depth numbers nested lambdas.
func (c conversion) convert(value code, from, to *model.Type, depth int) code {
	switch to = either.Narrow(to); {
	case either.Key(from) == either.Key(to) && !from.Contains(model.ObjectType):
		return value
	case to.Kind == model.AnyType && from.Kind == model.UnionType:
		return value.member("Value")
	case to.Kind == model.AnyType:
		return cast("object", value)
	case from.Kind == model.UnionType:
		name := numbered("member", depth)
		first, second := c.convert(text(name), from.Members[0], to, depth+1), c.convert(text(name), from.Members[1], to, depth+1)
		return value.method("Match", lambda(name, first), lambda(name, second))
	case to.Kind == model.UnionType:
		fit := (&model.Referent{Schema: c.source, Type: from}).Fit(to)
		i := max(slices.Index(to.Members, fit), 0)
		return call(c.bareType(to)+".FromT"+strconv.Itoa(i), c.convert(value, from, to.Members[i], depth))
	case from.Kind == model.ObjectType, to.Kind == model.ObjectType, to.Kind == model.EnumType:
		c.errorf(c.path, "The .NET SDK cannot pass this output on whole, as a %s. Refer to the values inside it instead.", to)
		return value
	case from.Kind == model.EnumType:
		primitive := either.Underlying(c.source, from)
		return c.convert(cast(c.bareType(primitive), value), primitive, to, depth)
	case to.Kind == model.JSONType:
		return c.asElement(c.convert(value, from, c.jsonType(from), depth))
	case from.Kind == model.JSONType && to.IsPrimitive():
		c.use(jsonNamespace)
		return value.method("Deserialize<" + c.bareType(to) + ">").forgiven()
	case from.Kind == model.JSONType && to.Element != nil:
		return c.collection(value.method("Deserialize<"+c.bareType(&model.Type{Kind: to.Kind, Element: from})+">").forgiven(), from, to, depth)
	case to.Element != nil && from.Kind == model.AnyType:
		return c.collection(c.asCollection(value, to.Kind), from, to, depth)
	case to.Element != nil && from.Element != nil:
		return c.collection(value, from.Element, to, depth)
	case to.Kind == model.IntegerType:
		// An untyped output holds every number as a double.
		return cast("int", cast("double", value))
	}
	return cast(c.bareType(to), value)
}

// value.Select(item => (object)item).ToImmutableArray()
func (c conversion) collection(value code, element, to *model.Type, depth int) code {
	c.use(immutableNamespace)
	return c.mapped(value, to.Kind == model.MapType, "ToImmutable", depth, func(item code) code { return c.convert(item, element, to.Element, depth+1) })
}

// mapped copies a list or a map, with each item changed. Its method's name starts with prefix.
func (e *emitter) mapped(value code, isMap bool, prefix string, depth int, change func(code) code) code {
	if isMap {
		name := numbered("entry", depth)
		if changed := change(text(name, ".Value")); changed.flat() != name+".Value" {
			return value.method(prefix+"Dictionary", lambda(name, text(name, ".Key")), lambda(name, changed))
		}
		return value.method(prefix + "Dictionary")
	}
	name := numbered("item", depth)
	if changed := change(text(name)); changed.flat() != name {
		e.use(linqNamespace)
		value = value.method("Select", lambda(name, changed))
	}
	return value.method(prefix + "Array")
}

func numbered(name string, depth int) string {
	if depth == 1 {
		return name
	}
	return name + strconv.Itoa(depth)
}

// jsonType is what a value of type t must become for System.Text.Json to write it as Pulumi would.
func (c conversion) jsonType(t *model.Type) *model.Type {
	switch t.Kind {
	case model.EnumType:
		return either.Underlying(c.source, t)
	case model.UnionType:
		return model.Any
	case model.ListType, model.MapType:
		return &model.Type{Kind: t.Kind, Element: c.jsonType(t.Element)}
	}
	return t
}
