package java

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// The runtime's own serializeJson does not wait for outputs, refuses null, and orders keys
// differently in each run, which would show as a change in every deployment.

// Fn.jsonEncode(Fn.object("Version", "2012-10-17"))
func (e *emitter) jsonText(x *program.JSON) doc {
	document := layout.Span(x.Document.Info().Path, e.document(x.Document))
	if program.IsDeferred(x) {
		return code{doc: around(e.helper("resolve"), document)}.link("applyValue", e.helperReference("jsonEncode").doc).doc
	}
	return around(e.helper("jsonEncode"), document)
}

func (e *emitter) document(x program.Expr) doc {
	switch x := x.(type) {
	case *program.Map:
		return stacked(e.helper("object"), pairs(x.Entries, "", e.document))
	case *program.List:
		return e.list(x, model.Any, e.document)
	case *program.Reference:
		return e.documentReference(x).doc
	case *program.Number:
		if _, err := strconv.ParseInt(x.Text, 10, 64); err == nil && !either.FitsInteger(x.Text) {
			return layout.Text(x.Text, "L") // a double would round it past 53 bits
		}
	case *program.Null, *program.Bool, *program.String, *program.Enum, *program.Object, *program.Template, *program.Call,
		*program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source,
		*program.Computed, *program.Repeated, *program.When, *program.Awaited:
	}
	return e.untyped(x)
}

func (e *emitter) documentReference(x *program.Reference) code {
	from := either.SourceType(x)
	isLost := func(t *model.Type) bool { return !survivesJSON(x.Resource.Schema, t) }
	if x.Resource != nil && from.Kind != model.EnumType && slices.ContainsFunc(from.Alternatives(), isLost) {
		e.errorf(x.Path, "The Java SDK cannot write this output as JSON whole, as a %s. Refer to the values inside it instead.", from)
	}
	return e.read(x, func(c code) code { return e.plainData(c, from) })
}
