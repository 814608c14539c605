package java

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// asText turns an untyped output into a template, which makes a String of it where a cast would not.
func asText(x program.Expr) program.Expr {
	if reference, ok := x.(*program.Reference); ok && needsCast(x) {
		return &program.Template{Node: reference.Node, Parts: []program.Part{reference}, Deferred: reference.Deferred}
	}
	return x
}

// Output.format("https://%s/", web.name())
func (e *emitter) template(x *program.Template) doc {
	var format strings.Builder
	var arguments []code
	for _, part := range x.Parts {
		switch part := part.(type) {
		case *program.String:
			format.WriteString(strings.ReplaceAll(part.Text, "%", "%%"))
		case *program.Reference:
			format.WriteString("%s")
			arguments = append(arguments, e.formatArgument(part))
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	if only, ok := x.Parts[0].(*program.Reference); ok && len(x.Parts) == 1 && yieldsText(only) {
		return arguments[0].doc
	}
	class := "String"
	if x.Deferred {
		class = e.library("Output")
	}
	return formatCall(class, format.String(), arguments).doc
}

// formatCall starts a text block on the line of the call.
func formatCall(class, format string, arguments []code) code {
	all := append([]code{{doc: literal(format)}}, arguments...)
	if layout.WillBreak(all[0].doc) {
		return code{doc: inRow(class+".format", docs(all)...)}
	}
	return call(class+".format", all...)
}

// Output.ofSecret("text"), or web.name().asSecret()
func (e *emitter) secret(x *program.Secret) doc {
	text, path := asText(x.Text), x.Text.Info().Path
	if !isOutput(text) {
		return around(e.library("Output")+".ofSecret", layout.Span(path, e.typed(x.Text)))
	} else if computed, isComputed := text.(*program.Computed); isComputed {
		return layout.Span(path, e.computed(computed).dot("asSecret").doc)
	}
	return layout.Concat(layout.Span(path, e.typed(text)), layout.Text(".asSecret()"))
}

// String.join(", ", List.of("a", "b")), or web.names().applyValue(value -> String.join(", ", value))
func (e *emitter) join(x *program.Join) doc {
	joined := func(items code) code {
		return code{doc: around("String.join", layout.Concat(layout.Text(quote(x.Separator), ", "), items.doc))}
	}
	if reference, isReference := x.Items.(*program.Reference); isReference {
		return e.read(reference, func(items code) code { return joined(e.texts(items, sourceType(reference))) }).doc
	}
	switch list, isList := x.Items.(*program.List); {
	case !isList:
		return joined(code{doc: e.untyped(x.Items)}).doc
	case len(list.Items) == 0:
		return layout.Text(`""`)
	case program.IsDeferred(list):
		all := stacked(e.library("Output")+".all", e.items(list.Items, func(item program.Expr) doc { return e.lifted(asText(item)) }))
		return e.settled(term.Dynamic.Later(), code{doc: all}, joined).doc
	default:
		return joined(code{doc: e.list(list, model.Any, e.typed)}).doc
	}
}

// texts returns items, whose type is from, as a list of strings.
func (e *emitter) texts(items code, from *model.Type) code {
	if from.Kind == model.ListType && from.Element.Kind == model.StringType {
		return items
	}
	if items = e.plainData(items, from); from.Kind != model.ListType || from.Contains(model.JSONType) {
		items = call(e.helper("toList"), items)
	}
	return items.dot("stream").dot("map", e.helperReference("toText")).dot("toList")
}
