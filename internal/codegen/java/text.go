package java

import (
	"strings"

	"formwork/internal/codegen/either"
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
	if isOutput(x.Text) {
		return e.deferredText(x.Text).dot("asSecret").doc
	}
	return stacked(e.library("Output")+".ofSecret", e.items([]program.Expr{x.Text}, e.typed))
}

// deferredText prints x as an Output of a String, to call a method on.
func (e *emitter) deferredText(x program.Expr) (c code) {
	if computed, isComputed := x.(*program.Computed); isComputed {
		c = e.computed(computed).pinned()
	} else {
		c.doc = e.typed(asText(x))
	}
	return code{doc: layout.Span(x.Info().Path, c.doc), binds: c.binds}
}

// String.join(", ", List.of("a", "b")), or web.names().applyValue(value -> String.join(", ", value))
func (e *emitter) join(x *program.Join) doc {
	joined := func(items code) code {
		return code{doc: around("String.join", layout.Concat(layout.Text(quote(x.Separator), ", "), items.doc))}
	}
	if reference, isReference := x.Items.(*program.Reference); isReference {
		return e.read(reference, func(items code) code { return joined(e.texts(items, either.SourceType(reference))) }).doc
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
