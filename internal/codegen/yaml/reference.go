package yaml

import (
	"math"
	"slices"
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
		w.checkNumberAsText(only)
		w.nested(at, func() { w.Line("fn::toJSON: ", quote(w.reference(only)), " # as text") })
		return
	}
	if !template.Path.InOutput() && slices.ContainsFunc(template.Parts, w.startsWithBracket) || slices.ContainsFunc(template.Parts, w.getsExponent) {
		w.joinedParts(template, at)
		return
	}
	var text strings.Builder
	for i, part := range template.Parts {
		switch part := part.(type) {
		case *program.Reference:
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

func (w *printer) startsWithBracket(part program.Part) bool {
	switch part := part.(type) {
	case *program.Reference:
		return !isBare(w.rootOf(part))
	case *program.Local:
		return !isBare(part.Target[0].Key)
	case *program.String:
	}
	return false
}

// joinedParts avoids a crash: outside outputs, the runtime cannot take a name in brackets inside text.
// It also keeps a number's digits, since `fn::toJSON` then makes text of it.
//
//	url:
//	  fn::join:
//	    - ""
//	    - - https://
//	      - ${["index.html"].host}
func (w *printer) joinedParts(template *program.Template, at position) {
	items := &program.List{Node: template.Node}
	for _, part := range template.Parts {
		var item program.Expr = part
		if reference, ok := part.(*program.Reference); ok && !reference.From.IsUntyped() && !isText(reference) {
			item = &program.Template{Node: reference.Node, Parts: []program.Part{part}}
		}
		items.Items = append(items.Items, item)
	}
	items.Slot = model.Any
	w.join(&program.Join{Node: template.Node, Items: items}, at)
}

func isText(reference *program.Reference) bool {
	if reference.From.Kind == model.EnumType {
		return reference.Resource.Schema.Definitions[reference.From.Token].Underlying == model.StringType
	}
	return reference.From.Kind == model.StringType
}

// numbersOf returns the default and the stacks' values of the variable that a part reads, if that is a number.
func (w *printer) numbersOf(part program.Part) (numbers []string) {
	reference, isReference := part.(*program.Reference)
	if !isReference || reference.Variable == nil || len(reference.Steps) > 0 {
		return nil
	}
	// The runtime holds an integer's default as an integer, and each value of a stack as a double.
	if number, isNumber := reference.Variable.Default.(*program.Number); isNumber && reference.From.Kind == model.NumberType {
		numbers = append(numbers, number.Text)
	}
	for _, stack := range w.stacks {
		if given := stack.Values[reference.Variable.Name].Value; given.Is(model.Number) {
			numbers = append(numbers, given.Text)
		}
	}
	return numbers
}

func (w *printer) getsExponent(part program.Part) bool {
	return slices.ContainsFunc(w.numbersOf(part), printsWithExponent)
}

// checkNumberAsText refuses a number that even `fn::toJSON` writes with an exponent.
func (w *printer) checkNumberAsText(reference *program.Reference) {
	for _, number := range w.numbersOf(reference) {
		double, _ := strconv.ParseFloat(number, 64)
		if size := math.Abs(double); size >= 1e21 || size > 0 && size < 1e-6 {
			w.errorf(reference.Path, "Pulumi YAML would write %s with an exponent inside text. Make it a string to keep its digits.", reference.Variable.Name)
			return
		}
	}
}

// reference spells a reference as in ${site.tags["cost centre"]}.
func (w *printer) reference(reference *program.Reference) string {
	text := strings.TrimPrefix(w.access(reference.Path, w.rootOf(reference), true), ".")
	switch variable := reference.Variable; {
	case variable == nil:
	case variable.BuiltIn != "":
		text = variable.BuiltIn
	case variable.InObject:
		text += "." + model.ValueKey
	}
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

func (w *printer) rootOf(reference *program.Reference) string {
	if reference.Variable != nil {
		return reference.Variable.Name
	}
	return w.resourceKeys[reference.Resource]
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
