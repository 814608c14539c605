// Package termtest spells terms, for tests to compare and to show.
package termtest

import (
	"fmt"
	"strconv"
	"strings"

	"formwork/internal/codegen/term"
)

// Format spells a term on one line, in no particular language.
func Format(t term.Term) string {
	var parts []string
	for _, child := range term.Children(t) {
		parts = append(parts, Format(child))
	}
	all := strings.Join(parts, ", ")
	switch t := t.(type) {
	case *term.Null, *term.Bool, *term.Numeral, *term.String, *term.Pattern, *term.Read:
		return formatLeaf(t)
	case *term.List:
		return "[" + all + "]"
	case *term.Output:
		return all + "." + t.Property.Name
	case *term.Field:
		return all + "." + t.Property.Name
	case *term.Member:
		return all + "." + t.Field.Name
	case *term.Export:
		return all + "." + t.Output.Name
	case *term.Index:
		return parts[0] + "[" + parts[1] + "]"
	case *term.Operation:
		return "(" + strings.Join(append([]string{parts[0], string(t.Operator)}, parts[1:]...), " ") + ")"
	case *term.Conditional:
		return "(" + parts[0] + " ? " + parts[1] + " : " + parts[2] + ")"
	case *term.Call:
		return t.Function + "(" + all + ")"
	case *term.Convert:
		return "as<" + t.Type().String() + ">(" + all + ")"
	case *term.Loop:
		return "for(" + FormatEach(&t.Each) + ": " + strings.Join(parts[len(t.Terms()):], " => ") + ")"
	case *term.Apply:
		for i, await := range t.Awaits {
			parts[i] = await.Binding.Name + " = " + parts[i]
		}
		return "apply(" + strings.Join(parts, ", ") + ")"
	case *term.Map, *term.Construct, *term.Template, *term.StackOutput, *term.Try, *term.Can, *term.All, *term.Secret, *term.Unsecret:
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", t), "*term.")) + "(" + all + ")"
}

func formatLeaf(t term.Term) string {
	if truth, isTruth := t.(*term.Bool); isTruth {
		return strconv.FormatBool(truth.Value)
	} else if number, isNumber := t.(*term.Numeral); isNumber {
		return number.Text
	} else if text, isText := t.(*term.String); isText {
		return strconv.Quote(text.Text)
	} else if pattern, isPattern := t.(*term.Pattern); isPattern {
		return "/" + pattern.Syntax.String() + "/"
	} else if read, isRead := t.(*term.Read); isRead {
		return read.Binding.Name
	}
	return "null"
}

// FormatEach spells what a loop binds and goes over.
func FormatEach(e *term.Each) string {
	var words []string
	for _, binding := range []*term.Binding{e.Key, e.Value} {
		if binding != nil {
			words = append(words, binding.Name)
		}
	}
	for i, part := range []term.Term{e.Count, e.Over, e.If} {
		if part != nil {
			words = append(words, []string{"below", "in", "if"}[i], Format(part))
		}
	}
	return strings.Join(words, " ")
}
