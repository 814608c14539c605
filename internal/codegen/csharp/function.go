package csharp

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

var listOfText = &model.Type{Kind: model.ListType, Element: &model.Type{Kind: model.StringType}}

// JsonSerializer.SerializeToElement(new Dictionary<string, object?> { … })
func (e *emitter) json(x program.Expr) {
	if !program.IsDeferred(x) {
		e.serialize("SerializeToElement", x)
		return
	}
	e.use(jsonNamespace)
	e.jsonText(x)
	e.Write(".Apply(json => JsonDocument.Parse(json).RootElement)")
}

// Output.JsonSerialize(Output.Create(new Dictionary<string, object?> { … }))
func (e *emitter) jsonText(document program.Expr) {
	if !program.IsDeferred(document) {
		e.serialize("Serialize", document)
		return
	}
	open, end := "Output.JsonSerialize(", ")"
	switch document.(type) {
	case *program.List, *program.Map:
		open, end = open+"Output.Create(", "))"
	}
	e.call(open, document, asJSON, end)
}

func (e *emitter) serialize(method string, document program.Expr) {
	e.use(jsonNamespace)
	if _, isNull := document.(*program.Null); isNull {
		method += "<object?>"
	}
	e.call("JsonSerializer."+method+"(", document, asJSON, ")")
}

// File.ReadAllText("start.sh")
func (e *emitter) fileText(x *program.FileText) {
	e.use(ioNamespace)
	e.call("File.ReadAllText(", x.File, asPlainItem, ")")
}

// Output.CreateSecret("text")
func (e *emitter) secret(x *program.Secret) {
	open := "Output.CreateSecret("
	if mayBeAbsent(x.Text) {
		open = "Output.CreateSecret<string>("
	}
	e.call(open, x.Text, asItem, ")")
}

// mayBeAbsent reports whether x only passes on an output that the SDK can type as nullable.
func mayBeAbsent(x program.Expr) bool {
	if template, ok := x.(*program.Template); ok && len(template.Parts) == 1 {
		x = template.Parts[0]
	}
	reference, ok := x.(*program.Reference)
	return ok && slices.ContainsFunc(reference.Steps, func(step model.Access) bool { return step.Property != nil && !step.Property.Required })
}

// string.Join(", ", new[] { … }), or web.Names.Apply(value => string.Join(", ", value))
func (e *emitter) join(x *program.Join) {
	open := "string.Join(" + quote(x.Separator) + ", "
	list, isList := x.Items.(*program.List)
	reference, isReference := x.Items.(*program.Reference)
	e.Span(x.Items.Info().Path, func() {
		switch {
		case isReference:
			r := e.read(reference, false)
			r.code = open + conversion{e, reference}.convert(r.code, sourceType(reference), listOfText, 1) + ")"
			e.Write(r.String())
		case !isList:
			e.call(open, x.Items, asObject, ")")
		case len(list.Items) == 0:
			e.Write(`""`)
		case program.IsDeferred(list):
			e.items("Output.All(new Input<string>[]", list, asItem)
			e.Write(").Apply(", parameter, " => ", open, parameter, "))")
		default:
			e.items(open+"new[]", list, asItem)
			e.Write(")")
		}
	})
}

func (e *emitter) call(open string, argument program.Expr, at place, end string) {
	e.Write(open)
	e.Span(argument.Info().Path, func() { e.value(argument, at) })
	e.Write(end)
}
