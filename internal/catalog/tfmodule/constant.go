package tfmodule

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// maxArithmetic is the longest sum, such as `24 * 60 * 60`, that is worked out.
const maxArithmetic = 100

// defaultOf returns a default as its type holds it, or nil for null. One that only evaluation
// could tell, such as a `for` expression, stays source text.
func defaultOf(schema *model.Schema, t *model.Type, e expression) *model.Value {
	switch v := constant(e); {
	case v == nil:
		return &model.Value{Kind: model.Source, Language: model.HCLSource, Text: e.text()}
	case v.Is(model.Null):
		return nil
	default:
		return convert(schema, t, v)
	}
}

// constant returns the value of a literal in either syntax, or nil for anything else.
func constant(e expression) *model.Value {
	if items, diagnostics := hcl.ExprList(e.Expression); !diagnostics.HasErrors() {
		list := model.NewList()
		for _, item := range items {
			v := constant(e.inner(item))
			if v == nil {
				return nil
			}
			list.Items = append(list.Items, v)
		}
		return list
	}
	if pairs, diagnostics := hcl.ExprMap(e.Expression); !diagnostics.HasErrors() {
		return constantMap(e, pairs)
	}
	switch inner := e.Expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		return constant(e.inner(inner.Expression))
	case *hclsyntax.TemplateWrapExpr:
		return constant(e.inner(inner.Wrapped))
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(inner); word != "" && !inner.ForceNonLiteral {
			return model.NewString(word)
		}
		return constant(e.inner(inner.Wrapped))
	case *hclsyntax.TemplateExpr:
		return constantText(e, inner.Parts)
	case *hclsyntax.UnaryOpExpr, *hclsyntax.BinaryOpExpr:
		if text := e.text(); model.NewNumber(text).Number() == nil && (len(text) > maxArithmetic || strings.Trim(text, "0123456789.+-*/() ") != "") {
			return nil
		}
	case *hclsyntax.LiteralValueExpr:
	case hclsyntax.Expression:
		return nil
	}
	return scalar(e)
}

func constantMap(e expression, pairs []hcl.KeyValuePair) *model.Value {
	result, positions := model.NewMap(), map[string]int{}
	for _, pair := range pairs {
		key, v := constant(e.inner(pair.Key)), constant(e.inner(pair.Value))
		if !key.IsScalar() || v == nil {
			return nil
		}
		if i, repeated := positions[key.Text]; repeated {
			result.Entries[i].Value = v
			continue
		}
		positions[key.Text] = len(result.Entries)
		result.Entries = append(result.Entries, model.Entry{Key: key.Text, Value: v})
	}
	return result
}

func constantText(e expression, parts []hclsyntax.Expression) *model.Value {
	var text strings.Builder
	for _, part := range parts {
		v := hclfile.Convert(model.StringType, constant(e.inner(part)))
		if !v.Is(model.String) {
			return nil
		}
		text.WriteString(v.Text)
	}
	return model.NewString(text.String())
}

func scalar(e expression) *model.Value {
	v, diagnostics := e.Value(nil)
	switch {
	case diagnostics.HasErrors() || !v.IsKnown():
		return nil
	case v.IsNull():
		return model.NewNull()
	case v.Type() == cty.Bool:
		return model.NewBool(v.True())
	case v.Type() == cty.String:
		return model.NewString(v.AsString())
	}
	if written := model.NewNumber(e.text()); written.Number() != nil {
		return written
	}
	if computed := hclfile.Number(v); computed.Number() != nil {
		return computed
	}
	return nil
}

// convert makes Terraform's conversions at every depth, in place.
func convert(schema *model.Schema, t *model.Type, v *model.Value) *model.Value {
	switch t.Kind {
	case model.ListType, model.MapType:
		for i, item := range v.Items {
			v.Items[i] = convert(schema, t.ElementAt(i), item)
		}
		for i, entry := range v.Entries {
			v.Entries[i].Value = convert(schema, t.Element, entry.Value)
		}
	case model.ObjectType:
		for i, entry := range v.Entries {
			if property := schema.Definitions[t.Token].Property(entry.Key); property != nil {
				v.Entries[i].Value = convert(schema, property.Type, entry.Value)
			}
		}
	}
	return hclfile.Convert(t.Kind, v)
}
