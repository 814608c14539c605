package java

import (
	"fmt"
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// change rewrites the code for a value that is present.
type change func(code string) string

func unchanged(code string) string { return code }

// sourceType is the type that the SDK gives the reference's value.
func sourceType(x *program.Reference) *model.Type {
	if x.Resource == nil {
		return x.From
	}
	return either.OutputType(x.Resource.Schema, x.From)
}

// conversion returns the change that gives a reference's value the type to, or nil if only a cast can.
func conversion(x *program.Reference, to *model.Type) change {
	from := sourceType(x)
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
		return func(code string) string { return "(double) " + read(code) }
	}
	return nil
}

func enumValue(code string) string { return code + ".getValue()" }

// reference returns x as a value of type to.
func (e *emitter) reference(x *program.Reference, to *model.Type) string {
	from := sourceType(x)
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

func (e *emitter) jsonTree(code string) string {
	return "new " + e.library("Gson") + "().toJsonTree(" + code + ")"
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
func (e *emitter) formatArgument(x *program.Reference) string {
	return e.read(x, func(code string) string {
		from := sourceType(x)
		if from.Kind == model.EnumType {
			from, code = either.Underlying(x.Resource.Schema, from), enumValue(code)
		}
		switch from.Kind {
		case model.NumberType, model.AnyType:
			return e.helper(textHelper) + "(" + code + ")"
		case model.UnionType:
			asText := mainClass + "::" + e.helper(textHelper)
			return code + ".either(" + asText + ", " + asText + ")"
		case model.JSONType:
			return e.helper(textHelper) + "(new " + e.library("Gson") + "().fromJson(" + code + ", Object.class))"
		}
		return code
	})
}

// yieldsText reports whether formatArgument returns a String, or an Output of one.
func yieldsText(x *program.Reference) bool {
	from := sourceType(x)
	if from.Kind == model.EnumType {
		from = either.Underlying(x.Resource.Schema, from)
	}
	return from.Kind == model.StringType || from.Kind == model.NumberType
}

// reading is the code for a term that leads to a value.
type reading struct {
	code string
	// optional says that the code gives an Optional, or an Output of one, and isJSON that it gives a JsonElement.
	optional, isJSON bool
	declared         *model.Type
}

// read gets at a reference's value and then applies last. It yields null where a step yields nothing.
//
//	web.configuration().applyValue(value -> value.flatMap(it -> it.ingress()).map(it -> it.fqdn()).orElse(null))
func (e *emitter) read(x *program.Reference, last change) string {
	finish := func(r reading) string {
		if r = e.step(r, last, false); r.optional {
			return r.code + ".orElse(null)"
		}
		return r.code
	}
	if !x.Read.Type().Deferred {
		return finish(e.follow(x.Read, reading{}))
	}
	start, body := x.Read, term.Term(nil)
	if apply, isApply := start.(*term.Apply); isApply {
		start, body = apply.Awaits[0].Output, apply.Body
	}
	known := e.follow(start, reading{})
	output := known.code
	if known.code = e.outer; body != nil {
		known = e.follow(body, known)
	}
	if code := finish(known); code != e.outer {
		return output + ".applyValue(" + e.outer + " -> " + code + ")"
	}
	return output
}

// follow prints a path, in which a binding that has no name stands for what is known.
func (e *emitter) follow(t term.Term, known reading) reading {
	switch t := t.(type) {
	case *term.Read:
		if name := e.names[t.Binding]; name != "" {
			return reading{code: name}
		}
		return known
	case *term.Output:
		return reading{e.follow(t.Of, known).code + "." + outputGetter(t.Property) + "()", !t.Property.Required, t.Property.Type.Kind == model.JSONType, t.Property.Type}
	case *term.StackOutput:
		return reading{code: e.follow(t.Of, known).code + ".output(" + quote(t.Name) + ")"}
	case *term.Field:
		// An object's getter gives an empty collection for an absent one.
		getter := func(code string) string { return code + "." + methodName(t.Property) + "()" }
		r := e.step(e.follow(t.Of, known), getter, !t.Property.Required && t.Property.Type.Element == nil)
		r.declared, r.isJSON = t.Property.Type, t.Property.Type.Kind == model.JSONType
		return r
	case *term.Index:
		r := e.follow(t.Of, known)
		r = e.step(r, e.index(t, r.isJSON), false)
		if r.declared != nil && r.declared.Element != nil {
			r.declared, r.isJSON = r.declared.Element, r.declared.Element.Kind == model.JSONType
		}
		return r
	}
	panic(fmt.Errorf("unexpected %T in a path", t))
}

func (e *emitter) step(r reading, next change, yieldsOptional bool) reading {
	switch body := next(e.inner); {
	case body == e.inner:
	case r.optional && yieldsOptional:
		r.code += ".flatMap(" + e.inner + " -> " + body + ")"
	case r.optional:
		r.code += ".map(" + e.inner + " -> " + body + ")"
	default:
		r.code, r.optional = next(r.code), yieldsOptional
	}
	return r
}

func (e *emitter) index(t *term.Index, inJSON bool) change {
	var get string
	position, isPosition := t.Key.(*term.Numeral)
	if isPosition {
		get = ".get(" + position.Text + ")"
	} else {
		get = ".get(" + quote(t.Key.(*term.String).Text) + ")"
	}
	isUntyped := t.Of.Type().Kind == term.DynamicKind
	return func(code string) string {
		switch {
		case inJSON && isPosition:
			return code + ".getAsJsonArray()" + get
		case inJSON:
			return code + ".getAsJsonObject()" + get
		case isUntyped && isPosition:
			return "((" + e.library("List") + "<?>) " + code + ")" + get
		case isUntyped:
			return "((" + e.library("Map") + "<?, ?>) " + code + ")" + get
		}
		return code + get
	}
}
