package csharp

import (
	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

var listOfText = &model.Type{Kind: model.ListType, Element: &model.Type{Kind: model.StringType}}

// JsonSerializer.SerializeToElement(new Dictionary<string, object?> { … })
func (e *emitter) json(x program.Expr) code {
	if !program.IsDeferred(x) {
		return e.serialize("SerializeToElement", x)
	}
	e.use(jsonNamespace)
	return e.jsonText(x).then(layout.Text(".Apply(json => JsonDocument.Parse(json).RootElement)"))
}

// Fn.JsonEncode(…), where the text must be exact
func (e *emitter) document(x *program.JSON) code {
	switch {
	case !x.Exact:
		return e.jsonText(x.Document)
	case program.IsDeferred(x):
		return e.jsonText(x.Document).method("Apply", lambda("json", text(e.helper("JsonEncode", e.helper("JsonDecode", text("json"))).flat())))
	}
	return e.helper("JsonEncode", e.spanned(x.Document, asJSON))
}

// Output.JsonSerialize(Output.Create(new Dictionary<string, object?> { … }))
func (e *emitter) jsonText(document program.Expr) code {
	if !program.IsDeferred(document) {
		return e.serialize("Serialize", document)
	}
	value := e.spanned(document, asJSON)
	_, isList := document.(*program.List)
	if _, isMap := document.(*program.Map); isList || isMap {
		value = call("Output.Create", value)
	}
	return call("Output.JsonSerialize", value)
}

func (e *emitter) serialize(method string, document program.Expr) code {
	e.use(jsonNamespace)
	if _, isNull := document.(*program.Null); isNull {
		method += "<object?>"
	}
	return call("JsonSerializer."+method, e.spanned(document, asJSON))
}

// Fn.ReadFile("start.sh"), since File.ReadAllText would drop a byte-order mark
func (e *emitter) fileText(x *program.FileText) code {
	return e.helper("ReadFile", e.spanned(x.File, asPlainItem))
}

// Output.CreateSecret("text")
func (e *emitter) secret(x *program.Secret) code {
	if mayBeAbsent(x.Text) {
		return call("Output.CreateSecret<string>", e.spanned(x.Text, asItem))
	}
	return call("Output.CreateSecret", e.spanned(x.Text, asItem))
}

// mayBeAbsent reports whether x only passes on an output that the SDK can type as nullable.
func mayBeAbsent(x program.Expr) bool {
	if template, ok := x.(*program.Template); ok && len(template.Parts) == 1 {
		x = template.Parts[0]
	}
	if computed, ok := x.(*program.Computed); ok {
		return computed.Term.Type().Nullable
	}
	reference, ok := x.(*program.Reference)
	return ok && reference.Resource != nil && (reference.Read.Type().Nullable || reference.Read.Type().Kind == term.DynamicKind)
}

// string.Join(", ", new[] { … }), or web.Names.Apply(value => string.Join(", ", value))
func (e *emitter) join(x *program.Join) code {
	joined := func(items code) code { return call("string.Join", text(quote(x.Separator)), items) }
	list, isList := x.Items.(*program.List)
	reference, isReference := x.Items.(*program.Reference)
	var c code
	switch {
	case isReference:
		r := e.read(reference.Read, false)
		r.code = text(joined(e.conversionOf(reference).convert(r.code, either.SourceType(reference), listOfText, 1)).flat())
		c = r.whole()
	case !isList:
		c = joined(e.spanned(x.Items, asObject))
	case len(list.Items) == 0:
		c = text(`""`)
	case program.IsDeferred(list):
		c = call("Output.All", e.items("new Input<string>[]", list, asItem)).method("Apply", lambda(parameter, text(joined(text(parameter)).flat())))
	default:
		c = joined(e.items("new[]", list, asItem))
	}
	return c.at(x.Items.Info().Path)
}
