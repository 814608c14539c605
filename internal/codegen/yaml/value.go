package yaml

import (
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// position is what a value follows on its first line. Every value ends its last line.
type position int

const (
	afterKey position = iota
	afterDash
)

// maxImplicitKey is the longest key that YAML allows without a `?` before it.
const maxImplicitKey = 1024

// key writes a key and its colon.
func (w *printer) key(key string) {
	spelled := quote(key)
	if len(spelled) >= maxImplicitKey {
		w.Line("? ", spelled)
		spelled = ""
	}
	w.Write(spelled, ":")
}

func (w *printer) entry(key string, value program.Expr) {
	w.Span(value.Info().Path, func() {
		w.key(key)
		w.value(value, afterKey)
	})
}

func (w *printer) value(e program.Expr, at position) {
	switch e := e.(type) {
	case *program.Null:
		w.Line(" null")
	case *program.Bool:
		w.Line(" ", strconv.FormatBool(e.Value))
	case *program.Number:
		w.Line(" ", e.Text)
	case *program.String:
		w.text(escapeDollars(e.Text))
	case *program.Enum:
		w.enum(e.Member.Value)
	case *program.Reference:
		w.text(w.reference(e))
	case *program.Template:
		w.template(e, at)
	case *program.List:
		w.list(e, at)
	case *program.Map:
		w.mapping(e.Entries, at)
	case *program.Object:
		entries := make([]program.Entry, len(e.Fields))
		for i, field := range e.Fields {
			entries[i] = program.Entry{Key: field.Property.Name, Value: field.Value}
		}
		w.mapping(entries, at)
	case *program.Call:
		w.nested(at, func() { w.entry("fn::"+e.Function, e.Argument) })
	case *program.Source:
		w.source(e.Path, e.Text, at)
	}
}

func (w *printer) text(text string) {
	header, lines, ok := literalBlock(text)
	if !ok {
		w.Line(" ", quote(text))
		return
	}
	w.Block(" "+header, "", func() { w.lines(lines) })
}

func (w *printer) lines(lines []string) {
	for _, line := range lines {
		w.Line(line)
	}
}

func (w *printer) enum(member *model.Value) {
	if member.Kind == model.String {
		w.text(escapeDollars(member.Text))
		return
	}
	w.Line(" ", member.Text)
}

// nested writes a collection below its key, or starting beside its dash.
func (w *printer) nested(at position, body func()) {
	if at == afterDash {
		w.Write(" ")
	} else {
		w.Line()
	}
	w.Indented(body)
}

func (w *printer) list(list *program.List, at position) {
	if len(list.Items) == 0 {
		w.Line(" []")
		return
	}
	w.nested(at, func() {
		for _, item := range list.Items {
			w.Span(item.Info().Path, func() {
				w.Write("-")
				w.value(item, afterDash)
			})
		}
	})
}

func (w *printer) mapping(entries []program.Entry, at position) {
	if len(entries) == 0 {
		w.Line(" {}")
		return
	}
	w.nested(at, func() {
		for _, entry := range entries {
			if readsAsCall(entry.Key, len(entries) == 1) {
				w.errorf(entry.Value.Info().Path, "Pulumi YAML reads the key %q as a function and has no way to escape it. Rename it or choose another language.", entry.Key)
			}
			w.entry(escapeDollars(entry.Key), entry.Value)
		}
	})
}

func (w *printer) template(template *program.Template, at position) {
	if only, ok := template.Parts[0].(*program.Reference); ok && len(template.Parts) == 1 {
		// A reference on its own would keep its type.
		//
		//	port:
		//	  fn::toJSON: ${server.port}
		w.nested(at, func() { w.Line("fn::toJSON: ", quote(w.reference(only))) })
		return
	}
	var text strings.Builder
	for i, part := range template.Parts {
		switch part := part.(type) {
		case *program.Reference:
			w.checkNumberInText(part)
			text.WriteString(w.reference(part))
		case *program.String:
			text.WriteString(escapeDollars(part.Text))
			if i < len(template.Parts)-1 && strings.HasSuffix(part.Text, "$") {
				text.WriteByte('$')
			}
		}
	}
	w.text(text.String())
}

func (w *printer) checkNumberInText(reference *program.Reference) {
	if reference.Variable == nil || reference.From.Kind != model.NumberType {
		return
	}
	if number, ok := reference.Variable.Default.(*program.Number); ok && printsWithExponent(number) {
		w.warningf(reference.Path, "Pulumi YAML writes %s with an exponent inside text. Make %s a string to keep its digits.", number.Text, reference.Variable.Name)
	}
}

func (w *printer) reference(reference *program.Reference) string {
	path := model.Path{{Key: w.resourceKeys[reference.Resource]}}
	if reference.Variable != nil {
		path[0].Key = reference.Variable.Name
	}
	for _, access := range reference.Steps {
		path = append(path, access.Step)
	}
	for _, step := range path {
		if !canRefer(step.Key) {
			w.errorf(reference.Path, "Pulumi YAML cannot refer to %q, because it ends with a backslash.", step.Key)
		}
	}
	return spellReference(path)
}
