package csharp

import (
	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// reference returns x as a value of type to.
func (e *emitter) reference(x *program.Reference, to *model.Type, at slotKind) code {
	from, convert := either.SourceType(x), e.conversionOf(x)
	if at == asJSON {
		to = convert.jsonType(from)
	}
	asItIs := at == asObject || either.Key(from) == either.Key(to) && !from.Contains(model.ObjectType)
	if x.Resource != nil && (at == asObject || to.Contains(model.AnyType)) {
		e.warnOfRenamedFields(x, from, map[string]bool{})
	}
	r := e.read(x.Read, asItIs && (at.isUntyped() || !isStruct(from)))
	if !asItIs {
		r.code = convert.convert(r.code, from, to, 1)
	}
	switch {
	case at == asJSON && r.output != nil && to.Kind == model.AnyType:
		r.code, r.nullable = e.asElement(r.code), false
	case at.isUntyped(), to.Kind != model.ListType:
	case to.Plain && at == asProperty:
		r.code = e.plainList(r.code, to)
	case asItIs && x.Variable != nil && at != asProperty:
		e.use(immutableNamespace)
		r.code = r.method("ToImmutableArray")
	}
	if r.nullable && !isStruct(from) && (!at.isUntyped() || from.Kind == model.AnyType) {
		return r.whole().forgiven()
	}
	return r.whole()
}

// asElement is for Output.JsonSerialize, which goes by an output's declared type, and writes any object as {}.
func (e *emitter) asElement(value code) code {
	e.use(jsonNamespace)
	return call("JsonSerializer.SerializeToElement", value)
}

// plainList makes the List<T> of an input that takes no output.
func (e *emitter) plainList(items code, to *model.Type) code {
	if !to.Element.Plain {
		items = items.method("Select", lambda("item", cast(e.inputType(to.Element), text("item"))))
	}
	e.use(linqNamespace)
	return items.method("ToList")
}

// warnOfRenamedFields reports the fields that change their names when an output object is sent on as it is.
func (e *emitter) warnOfRenamedFields(x *program.Reference, t *model.Type, seen map[string]bool) {
	for _, member := range t.Alternatives() {
		if member.Element != nil {
			e.warnOfRenamedFields(x, member.Element, seen)
		}
		if member.Kind != model.ObjectType || seen[member.Token] {
			continue
		}
		seen[member.Token] = true
		for _, property := range x.Resource.Schema.Definitions[member.Token].Properties {
			if sent := exportedKey(property); sent != property.Name {
				e.warnf(x.Path, "The .NET SDK passes this output's field %q on as %q.", property.Name, sent)
			}
			e.warnOfRenamedFields(x, property.Type, seen)
		}
	}
}

// hole returns x as the expression in an interpolated string.
func (e *emitter) hole(x *program.Reference) code {
	from := either.SourceType(x)
	r := e.read(x.Read, from.Kind == model.StringType || from.Kind == model.IntegerType || from.Kind == model.NumberType)
	anyAsText := layout.Text(` switch { true => "true", false => "false", var other => other }`)
	switch from.Kind {
	case model.BooleanType:
		// Left to itself, .NET writes True and False.
		r.code = r.then(layout.Text(` ? "true" : "false"`)).ranked(conditional)
	case model.AnyType:
		if x.Resource != nil {
			r.code = r.then(anyAsText)
		}
	case model.UnionType:
		r.code = r.member("Value").then(anyAsText)
	case model.JSONType:
		e.use(jsonNamespace)
		r.code = r.then(layout.Text(" switch { { ValueKind: JsonValueKind.String } text => text.GetString(), var other => other.GetRawText() }"))
	case model.EnumType:
		r.code = cast(e.bareType(either.Underlying(x.Resource.Schema, from)), r.code)
	}
	return r.whole()
}
