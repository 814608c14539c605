package java

import (
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// conversion returns the change that gives a reference's value the type to, or nil if only a cast can.
func conversion(x *program.Reference, to *model.Type) change {
	from := either.SourceType(x)
	switch {
	case from.Contains(model.ObjectType):
		return nil
	case either.Key(from) == either.Key(to):
		return unchanged
	}
	read := unchanged
	if from.Kind == model.EnumType {
		from, read = either.Underlying(x.Resource.Schema, from), enumValue
	}
	switch {
	case either.Key(from) == either.Key(to):
		return read
	case from.Kind == model.IntegerType && to.Kind == model.NumberType:
		return func(c code) code { return cast("double", read(c)) }
	}
	return nil
}

func enumValue(c code) code { return c.dot("getValue") }

// reference returns x as a value of type to.
func (e *emitter) reference(x *program.Reference, to *model.Type) code {
	from := either.SourceType(x)
	switch {
	case from.Contains(model.ObjectType):
		// The runtime cannot send the classes that it returns outputs in.
		if !survivesJSON(x.Resource.Schema, from) {
			e.errorf(x.Path, "The Java SDK cannot pass this output on whole, as a %s. Refer to the values inside it instead.", from)
		}
		return e.read(x, e.jsonTree)
	case to.Kind != model.AnyType:
		return e.read(x, conversion(x, to))
	case from.Kind == model.EnumType:
		return e.read(x, enumValue)
	}
	return e.read(x, unchanged)
}

func (e *emitter) jsonTree(c code) code {
	return call("new "+e.library("Gson")+"().toJsonTree", c)
}

// survivesJSON reports whether Gson, which goes by the fields of an SDK's classes, writes an output as the provider did.
func survivesJSON(schema *model.Schema, t *model.Type) bool {
	isRenamed := func(property *model.Property) bool { return fieldName(property) != property.Name }
	return !outputReaches(schema, t, map[string]bool{}, func(inner *model.Type) bool {
		return slices.Contains([]model.TypeKind{model.EnumType, model.UnionType, model.AssetType, model.ArchiveType}, inner.Kind) ||
			inner.Kind == model.ObjectType && slices.ContainsFunc(schema.Definitions[inner.Token].Properties, isRenamed)
	})
}

// formatArgument returns x as something that %s writes as Pulumi's other languages do.
func (e *emitter) formatArgument(x *program.Reference) code {
	return e.read(x, func(c code) code {
		from := either.SourceType(x)
		if c = e.plainData(c, from); from.Kind == model.EnumType {
			from = either.Underlying(x.Resource.Schema, from)
		}
		if from.IsPrimitive() && from.Kind != model.NumberType {
			return c
		}
		return passedTo(e.helper("toText"), c)
	})
}

// yieldsText reports whether formatArgument returns a String, or an Output of one.
func yieldsText(x *program.Reference) bool {
	from := either.SourceType(x)
	if from.Kind == model.EnumType {
		from = either.Underlying(x.Resource.Schema, from)
	}
	return from.Kind == model.StringType || from.Kind == model.NumberType
}

// read gets at a reference's value and then applies last. It yields null where a step yields nothing.
//
//	web.configuration().applyValue(value -> value.flatMap(it -> it.ingress()).map(it -> it.fqdn()).orElse(null))
func (e *emitter) read(x *program.Reference, last change) code {
	if apply, isApply := x.Read.(*term.Apply); isApply {
		return e.apply(apply, func() code { return e.settled(apply.Body.Type(), e.term(apply.Body), last) })
	}
	return e.settled(x.Read.Type(), e.term(x.Read), last)
}
