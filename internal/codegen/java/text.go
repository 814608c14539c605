package java

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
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
