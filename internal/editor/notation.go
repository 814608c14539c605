package editor

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/link"
	"formwork/internal/model"
)

// plainText spells text with references as literal text. Unlike the notation, it doubles no dollar sign.
func plainText(v *model.Value) *model.Value {
	var text strings.Builder
	v.Walk(func(part *model.Value) {
		if part.Kind == model.Reference {
			text.WriteString(part.Interpolated())
		} else {
			text.WriteString(part.Text)
		}
	})
	return model.NewString(text.String())
}

// leadingReference returns the `${…}` that text starts with and what follows it, or nil.
func leadingReference(text string) (reference *model.Value, rest string) {
	if !strings.HasPrefix(text, "${") {
		return nil, text
	}
	end := strings.IndexByte(text, '}') + 1
	// The first of two openings is one that was never closed.
	if end == 0 || strings.Contains(text[1:end], "${") {
		return nil, text
	}
	if v, err := model.ParseInterpolated(text[:end]); err == nil {
		return v, text[end:]
	}
	return nil, text
}

// splitAtDollars joins what read makes of each dollar sign with the literal text between them.
func splitAtDollars(text string, read func(fromDollar string) (part *model.Value, rest string)) *model.Value {
	var parts []*model.Value
	for {
		i := strings.IndexByte(text, '$')
		if i < 0 {
			return model.Concatenate(append(parts, model.NewString(text))...)
		}
		part, rest := read(text[i:])
		parts, text = append(parts, model.NewString(text[:i]), part), rest
	}
}

// readHalfTyped reads notation in which a reference is not finished. Only that one is literal text.
func readHalfTyped(text string) *model.Value {
	return splitAtDollars(text, func(text string) (*model.Value, string) {
		if reference, rest := leadingReference(text); reference != nil {
			return reference, rest
		}
		return model.NewString("$"), strings.TrimPrefix(text[1:], "$")
	})
}

// withReferences makes a reference of each `${…}` in literal text that names an item.
// A script's own `$$` and `${HOME}` stay as they are.
func withReferences(scope *model.Scope, text string) *model.Value {
	return splitAtDollars(text, func(text string) (*model.Value, string) {
		if reference, rest := leadingReference(text); reference != nil && scope.ItemOf(scope.Bound(asMeant(scope, reference).Target)) != nil {
			return asMeant(scope, reference), rest
		}
		return model.NewString("$"), text[1:]
	})
}

// asTemplateExpression returns text as a quoted Terraform template, if some `${…}` in it is more than a plain reference.
// Otherwise it returns nil.
func asTemplateExpression(scope *model.Scope, text string) *model.Value {
	parsed, err := hclfile.ParseTemplate([]byte(text))
	if err != nil || strings.Contains(text, "\n") {
		return nil
	}
	parts := []hclsyntax.Expression{parsed}
	if template, hasParts := parsed.(*hclsyntax.TemplateExpr); hasParts {
		parts = template.Parts
	} else if lone, isLone := parsed.(*hclsyntax.TemplateWrapExpr); isLone {
		parts[0] = lone.Wrapped
	}
	quoted, isWorkedOut := "", false
	for _, part := range parts {
		if literal, isLiteral := part.(*hclsyntax.LiteralValueExpr); isLiteral {
			quoted += hclfile.Escape(hclfile.Primitive(literal.Val).Text)
			continue
		}
		code := string(part.Range().SliceBytes([]byte(text)))
		_, isName := part.(*hclsyntax.ScopeTraversalExpr)
		namesItem := slices.ContainsFunc(link.Value(scope, model.NewExpression(code)).Mentions, func(m model.Mention) bool { return m.Item != 0 })
		isOwnName := strings.HasPrefix(code, "count.") || strings.HasPrefix(code, "each.")
		quoted, isWorkedOut = quoted+"${"+code+"}", isWorkedOut || namesItem && !isName || isOwnName
	}
	if !isWorkedOut || strings.Contains(text, "%{") {
		return nil
	}
	return model.NewExpression(`"` + quoted + `"`)
}
