package csharp

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// conversion writes the code that takes a reference's value from the SDK's type for it to that of its place.
type conversion struct {
	*emitter
	reference *program.Reference
}

// convert returns code, whose type is from, as a bare value of type to. Depth numbers nested lambdas.
func (c conversion) convert(code string, from, to *model.Type, depth int) string {
	switch to = either.Narrow(to); {
	case either.Key(from) == either.Key(to) && !from.Contains(model.ObjectType):
		return code
	case to.Kind == model.AnyType && from.Kind == model.UnionType:
		return code + ".Value"
	case to.Kind == model.AnyType:
		return "(object)" + code
	case from.Kind == model.UnionType:
		name := numbered("member", depth)
		first, second := c.convert(name, from.Members[0], to, depth+1), c.convert(name, from.Members[1], to, depth+1)
		return code + ".Match(" + name + " => " + first + ", " + name + " => " + second + ")"
	case to.Kind == model.UnionType:
		fit := (&model.Target{Schema: c.sourceSchema(), Type: from}).Fit(to)
		i := max(slices.Index(to.Members, fit), 0)
		return c.bareType(to) + ".FromT" + strconv.Itoa(i) + "(" + c.convert(code, from, to.Members[i], depth) + ")"
	case from.Kind == model.ObjectType, to.Kind == model.ObjectType, to.Kind == model.EnumType:
		c.errorf(c.reference.Path, "The .NET SDK cannot pass this output on whole, as a %s. Refer to the values inside it instead.", to)
		return code
	case from.Kind == model.EnumType:
		primitive := either.Underlying(c.sourceSchema(), from)
		return c.convert("("+c.bareType(primitive)+")"+code, primitive, to, depth)
	case to.Kind == model.JSONType:
		c.use(jsonNamespace)
		return "JsonSerializer.SerializeToElement(" + c.convert(code, from, jsonType(c.reference, from), depth) + ")"
	case from.Kind == model.JSONType && (to.IsPrimitive() || to.Element != nil):
		c.use(jsonNamespace)
		if to.IsPrimitive() {
			return code + ".Deserialize<" + c.bareType(to) + ">()!"
		}
		return c.collection(code+".Deserialize<"+c.bareType(&model.Type{Kind: to.Kind, Element: from})+">()!", from, to, depth)
	case to.Element != nil && from.Kind == model.AnyType:
		return c.collection(c.asCollection(code, to.Kind), from, to, depth)
	case to.Element != nil && from.Element != nil:
		return c.collection(code, from.Element, to, depth)
	case to.Kind == model.IntegerType:
		// An untyped output holds every number as a double.
		return "(int)(double)" + code
	}
	return "(" + c.bareType(to) + ")" + code
}

// value.Select(item => (object)item).ToImmutableArray()
func (c conversion) collection(code string, element, to *model.Type, depth int) string {
	c.use(immutableNamespace)
	if to.Kind == model.MapType {
		name := numbered("entry", depth)
		return code + ".ToImmutableDictionary(" + name + " => " + name + ".Key, " +
			name + " => " + c.convert(name+".Value", element, to.Element, depth+1) + ")"
	}
	c.use(linqNamespace)
	name := numbered("item", depth)
	return code + ".Select(" + name + " => " + c.convert(name, element, to.Element, depth+1) + ").ToImmutableArray()"
}

func (c conversion) sourceSchema() *model.Schema {
	if c.reference.Resource == nil {
		return nil
	}
	return c.reference.Resource.Schema
}

func numbered(name string, depth int) string {
	if depth == 1 {
		return name
	}
	return name + strconv.Itoa(depth)
}

// jsonType is what a value of type t must become for System.Text.Json to write it as Pulumi would.
func jsonType(x *program.Reference, t *model.Type) *model.Type {
	switch t.Kind {
	case model.EnumType:
		return either.Underlying(x.Resource.Schema, t)
	case model.UnionType:
		return model.Any
	case model.ListType, model.MapType:
		return &model.Type{Kind: t.Kind, Element: jsonType(x, t.Element)}
	}
	return t
}
