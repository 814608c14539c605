package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/prose"
)

func describeError(err *hcl.Diagnostic) string {
	if err.Detail == "" {
		return err.Summary + "."
	}
	return err.Summary + ": " + prose.PlainText(err.Detail)
}

// quoteNoValue lists the errors whose details speak only of names and types.
var quoteNoValue = []string{
	"Unsupported attribute", "Missing map element", "Invalid index", "Invalid operand", "Not enough function arguments", "Too many function arguments",
}

// describeFailure leaves out the details where they may quote a secret.
func describeFailure(failed expr.Result) string {
	if failed.Sensitive && !slices.Contains(quoteNoValue, failed.Err.Summary) {
		return failed.Err.Summary + ". It reads a secret, so the details are not shown."
	}
	return describeError(failed.Err)
}

// describeType names a type for people, as in "a list of texts". It is "" when nothing is known of it.
func describeType(t cty.Type) string {
	kind := ""
	switch {
	case t == cty.String:
		return "text"
	case t == cty.Number:
		return "a number"
	case t == cty.Bool:
		return "true or false"
	case t.IsObjectType():
		return "an object"
	case t.IsTupleType():
		return "a list"
	case t.IsListType():
		kind = "a list"
	case t.IsSetType():
		kind = "a set"
	case t.IsMapType():
		kind = "a map"
	default:
		return ""
	}
	switch item := t.ElementType(); {
	case item == cty.Bool:
		return kind + " of truth values"
	case item.IsCollectionType():
		return kind + " of " + strings.Fields(describeType(item))[1] + "s"
	case item != cty.DynamicPseudoType:
		words := strings.Fields(describeType(item))
		return kind + " of " + words[len(words)-1] + "s"
	}
	return kind
}

func mismatch(v cty.Value, to cty.Type) string {
	from := v.Type()
	isMap := func(t cty.Type) bool { return t.IsMapType() || t.IsObjectType() }
	if from.IsPrimitiveType() != to.IsPrimitiveType() || isMap(from) != isMap(to) || from.IsPrimitiveType() && from != cty.String {
		return "Must be " + describeType(to) + ", not " + describeType(from) + "."
	} else if from == cty.String {
		return "Must be " + describeType(to) + ", which this text is not."
	}
	return "Must be " + describeType(to) + whyNot(v, to) + "."
}

// maxShown is about how many bytes of a value a message or a preview has.
const maxShown = 160

func clipped(text string) string {
	if len(text) <= maxShown {
		return text
	}
	return strings.ToValidUTF8(text[:maxShown], "") + "…"
}

// shown spells a value on one line, with an ellipsis for each part that is not known.
func shown(v cty.Value) string {
	var text strings.Builder
	write(&text, v)
	return clipped(text.String())
}

func write(text *strings.Builder, v cty.Value) {
	switch t := v.Type(); {
	case !v.IsKnown() || v.IsMarked():
		text.WriteString("…")
	case v.IsNull():
		text.WriteString("null")
	case t == cty.String:
		text.WriteString(strconv.Quote(clipped(v.AsString())))
	case t.IsPrimitiveType():
		text.WriteString(hclfile.Primitive(v).Text)
	case t.IsMapType() || t.IsObjectType():
		writeItems(text, v, "{", "}")
	default:
		writeItems(text, v, "[", "]")
	}
}

func writeItems(text *strings.Builder, v cty.Value, opening, closing string) {
	text.WriteString(opening)
	for items, separator := v.ElementIterator(), ""; text.Len() <= maxShown && items.Next(); separator = ", " {
		text.WriteString(separator)
		key, item := items.Element()
		if opening == "{" && hclsyntax.ValidIdentifier(key.AsString()) {
			text.WriteString(key.AsString() + " = ")
		} else if opening == "{" {
			text.WriteString(strconv.Quote(key.AsString()) + " = ")
		}
		write(text, item)
	}
	text.WriteString(closing)
}
