package csharp

import (
	"strings"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// parameter names an output's value inside an Apply that reads nothing else. C# lets it shadow a local of the same name.
const parameter = "value"

// reading is the code that reads a value, before any Apply is put around it.
type reading struct {
	// output is what code reads through parameter, or nil where nothing is deferred.
	output *code
	code
	// nullable is true when code may yield null.
	nullable bool
}

// web.Configuration.Apply(value => value?.Ingress?.Fqdn)
func (r reading) whole() code {
	switch {
	case r.output == nil:
		return r.code
	case r.flat() == parameter:
		return *r.output
	}
	applied := r.output.method("Apply", lambda(parameter, r.code))
	applied.sdk, applied.optional = r.sdk, r.nullable
	return applied
}

// read follows the fields and items that a term names. Where a step may yield nothing, the result is null if the
// caller can take that; otherwise the deployment stops there, rather than send a made-up zero.
func (e *emitter) read(t term.Term, takesNull bool) reading {
	var r reading
	if apply, ok := t.(*term.Apply); ok && apply.IsPath {
		output := e.term(apply.Awaits[0].Output, exactly)
		e.bound[apply.Awaits[0].Binding] = output.known(parameter)
		r = e.steps(apply.Body, takesNull)
		r.output = &output
	} else if t.Type().Deferred {
		output := e.term(t, exactly)
		r = reading{&output, output.known(parameter), output.optional && takesNull}
	} else {
		r = e.steps(t, takesNull)
	}
	if r.optional && !takesNull {
		r.code = present(r.code)
	}
	return r
}

// known is the value of an output, under a name.
func (c code) known(name string) code {
	value := text(name)
	value.sdk, value.optional = c.sdk, c.optional
	return value
}

func (e *emitter) steps(t term.Term, takesNull bool) reading {
	var of term.Term
	var step func(code) code
	if field, ok := t.(*term.Field); ok {
		of, step = field.Of, func(c code) code { return property(c, field.Of.Type().Schema, field.Property) }
	} else if index, ok := t.(*term.Index); ok {
		of, step = index.Of, func(c code) code { return e.item(c, index) }
	} else {
		start := e.receiver(t)
		return reading{code: start, nullable: start.optional && takesNull}
	}
	r := e.steps(of, takesNull)
	isAny := r.sdk != nil && r.sdk.Kind == model.AnyType
	switch {
	case r.optional && takesNull && !isAny:
		r.code = r.unlessNull(func(c code) code { return step(c.as(r.sdk)) })
	case r.optional, r.nullable && isAny:
		r.code = step(present(r.code))
	case r.rank == shortCircuit:
		r.code = step(r.ranked(primary)).ranked(shortCircuit)
	default:
		r.code = step(r.code)
	}
	r.nullable = r.nullable || r.optional && takesNull
	return r
}

func present(c code) code {
	if c.sdk != nil && isStruct(c.sdk) {
		return c.forgiven().member("Value").as(c.sdk)
	}
	return c.forgiven().as(c.sdk)
}

// property reads an output of a resource, or a field of one.
func property(of code, schema *model.Schema, p *model.Property) code {
	c := of.member(propertyName(p))
	c.sdk = either.OutputType(schema, p.Type)
	c.optional = !p.Required && c.sdk.Kind != model.ListType && !isKubernetesLayout(schema.Package)
	return c
}

func (e *emitter) item(of code, index *term.Index) code {
	key, isList := e.term(index.Key, exactly), index.Key.Type().Kind != term.TextKind
	switch t := of.sdk; {
	case t == nil && index.Of.Type().Kind == term.DynamicKind:
		return e.helper("Get", of, key)
	case isList && isNegative(index.Key) && index.Of.Type().Kind == term.ListKind:
		// The compiler objects to brackets that are sure to fail.
		e.use(linqNamespace)
		return of.method("ElementAt", key).as(elementOf(t))
	case t == nil:
		return of.index(key)
	case t.Kind == model.JSONType && !isList:
		return of.method("GetProperty", key).as(t)
	case t.Kind == model.AnyType && isList:
		return e.asCollection(of, model.ListType).index(key).as(t)
	case t.Kind == model.AnyType:
		return e.asCollection(of, model.MapType).index(key).as(t)
	}
	return of.index(key).as(elementOf(of.sdk))
}

// elementOf is nil where the items are the program's own.
func elementOf(sdk *model.Type) *model.Type {
	if sdk == nil {
		return nil
	} else if sdk.IsUntyped() {
		return sdk
	}
	return sdk.Element
}

func isNegative(t term.Term) bool {
	number, isNumber := t.(*term.Numeral)
	return isNumber && strings.HasPrefix(number.Text, "-")
}

// asCollection casts an untyped output to the list or map that it holds.
func (e *emitter) asCollection(c code, kind model.TypeKind) code {
	e.use(genericNamespace)
	if kind == model.ListType {
		return cast("IReadOnlyList<object>", c)
	}
	return cast("IReadOnlyDictionary<string, object>", c)
}
