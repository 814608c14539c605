package model

import (
	"errors"
	"fmt"
	"strings"
)

// ParseInterpolated reads text in Pulumi YAML's notation, where `${name.path}` is a reference and
// `$$` is one dollar sign. It returns a String, a Reference or a Template.
func ParseInterpolated(text string) (*Value, error) {
	if !strings.Contains(text, "$") {
		return NewString(text), nil
	}
	var parts []*Value
	for {
		literal, rest, found := strings.Cut(text, "$")
		parts = append(parts, NewString(literal))
		if !found {
			return Concatenate(parts...), nil
		}
		if !strings.HasPrefix(rest, "{") {
			parts, text = append(parts, dollar), strings.TrimPrefix(rest, "$")
			continue
		}
		target, rest, err := cutReference(rest[1:])
		if err != nil {
			return nil, fmt.Errorf("a reference is malformed: %w; write $${ for a literal ${", err)
		}
		parts, text = append(parts, NewReference(target)), rest
	}
}

var dollar = NewString("$")

// Concatenate joins scalars, references and templates. It returns a String, a Reference, or a
// Template in which no String is empty or next to another.
func Concatenate(values ...*Value) *Value {
	var parts []*Value
	var literal strings.Builder
	endLiteral := func() {
		if literal.Len() > 0 {
			parts = append(parts, NewString(literal.String()))
			literal.Reset()
		}
	}
	for _, v := range values {
		v.Walk(func(part *Value) {
			if part.Kind == Reference {
				endLiteral()
				parts = append(parts, part)
			}
			literal.WriteString(part.Text)
		})
	}
	endLiteral()
	switch len(parts) {
	case 0:
		return NewString("")
	case 1:
		return parts[0]
	}
	return &Value{Kind: Template, Items: parts}
}

// Text is like Concatenate, but wraps a lone reference in a Template, so that the result is text whatever the reference's type.
func Text(values ...*Value) *Value {
	joined := Concatenate(values...)
	if joined.Is(Reference) {
		return &Value{Kind: Template, Items: []*Value{joined}}
	}
	return joined
}

func cutReference(text string) (Path, string, error) {
	target, rest, err := cutPath(text)
	switch {
	case err != nil:
		return nil, "", err
	case rest == "":
		return nil, "", errors.New("the closing } is missing")
	case len(target) == 0 || target[0].IsIndex:
		return nil, "", errors.New("it must start with a name")
	}
	return target, rest[1:], nil
}

// Interpolated spells a String, Reference or Template as ParseInterpolated reads it.
func (v *Value) Interpolated() string {
	switch v.Kind {
	case Reference:
		return "${" + v.Target.String() + "}"
	case Template:
		var text strings.Builder
		for i, part := range v.Items {
			text.WriteString(part.Interpolated())
			if i < len(v.Items)-1 && part.Kind == String && strings.HasSuffix(part.Text, "$") {
				text.WriteByte('$')
			}
		}
		return text.String()
	case Unset, Null, Bool, Number, String, List, Map, Call, Source:
	}
	return escapeDollars(v.Text)
}

// escapeDollars doubles only the dollar signs that would otherwise be read as notation.
func escapeDollars(text string) string {
	var escaped strings.Builder
	for i := range len(text) {
		escaped.WriteByte(text[i])
		if strings.HasPrefix(text[i:], "$$") || strings.HasPrefix(text[i:], "${") {
			escaped.WriteByte('$')
		}
	}
	return escaped.String()
}
