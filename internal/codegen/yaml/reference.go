package yaml

import (
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (w *printer) template(template *program.Template, at position) {
	if only, ok := template.Parts[0].(*program.Reference); ok && len(template.Parts) == 1 {
		// A reference on its own would keep its type.
		//
		//	port:
		//	  fn::toJSON: ${server.port} # as text
		w.nested(at, func() { w.Line("fn::toJSON: ", quote(w.reference(only)), " # as text") })
		return
	}
	var text strings.Builder
	for i, part := range template.Parts {
		switch part := part.(type) {
		case *program.Reference:
			w.checkNumberInText(part)
			text.WriteString(w.reference(part))
		case *program.Local:
			text.WriteString(w.path(part.Path, part.Target))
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

// reference spells a reference as in ${site.tags["cost centre"]}.
func (w *printer) reference(reference *program.Reference) string {
	root := w.resourceKeys[reference.Resource]
	if reference.Variable != nil {
		root = reference.Variable.Name
	}
	text := strings.TrimPrefix(w.access(reference.Path, root, true), ".")
	for i, step := range reference.Steps {
		if step.IsIndex {
			text += "[" + strconv.Itoa(step.Index) + "]"
			continue
		}
		// After a dot into a map, the type checker ignores the steps that follow.
		text += w.access(reference.Path, step.Key, step.Property != nil || step.Type.IsUntyped() || i == len(reference.Steps)-1)
	}
	return "${" + text + "}"
}

// path spells a reference to a local, or to a whole resource.
func (w *printer) path(at, target model.Path) string {
	text := ""
	for _, step := range target {
		if step.IsIndex {
			text += "[" + strconv.Itoa(step.Index) + "]"
		} else {
			text += w.access(at, step.Key, true)
		}
	}
	return "${" + strings.TrimPrefix(text, ".") + "}"
}

func (w *printer) access(at model.Path, key string, dotted bool) string {
	if !canRefer(key) {
		w.errorf(at, "Pulumi YAML cannot refer to %q, because it ends with a backslash.", key)
	}
	if isBare(key) && (dotted || strings.HasSuffix(key, `\`)) {
		return "." + key
	}
	return `["` + strings.ReplaceAll(key, `"`, `\"`) + `"]`
}
