package tfconfig

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// maxArithmetic is the longest sum, such as `24 * 60 * 60`, that is worked out.
const maxArithmetic = 100

// Constant returns a default or a given value, converted to the type, which may be nil.
// A value that needs evaluating, such as a `for` expression, stays source text.
func (m *Module) Constant(t *Type, e hclsyntax.Expression) *model.Value {
	if v := m.constant(e); v != nil {
		return t.convert(v)
	}
	return &model.Value{Kind: model.Source, Language: model.HCLSource, Text: m.Text(e.Range())}
}

// constant returns the value of a literal, or nil for anything else.
func (m *Module) constant(e hclsyntax.Expression) *model.Value {
	switch e := e.(type) {
	case *hclsyntax.TupleConsExpr:
		list := model.NewList()
		for _, item := range e.Exprs {
			v := m.constant(item)
			if v == nil {
				return nil
			}
			list.Items = append(list.Items, v)
		}
		return list
	case *hclsyntax.ObjectConsExpr:
		return m.constantMap(e.Items)
	case *hclsyntax.ParenthesesExpr:
		return m.constant(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return m.constant(e.Wrapped)
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(e); word != "" && !e.ForceNonLiteral {
			return model.NewString(word)
		}
		return m.constant(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return m.joined(e)
	case *hclsyntax.UnaryOpExpr, *hclsyntax.BinaryOpExpr:
		text := m.Raw(e.Range())
		isShortSum := len(text) <= maxArithmetic && strings.Trim(text, "0123456789.+-*/() ") == ""
		if isShortSum || model.NewNumber(text).Number() != nil {
			return m.scalar(e)
		}
	case *hclsyntax.LiteralValueExpr:
		return m.scalar(e)
	}
	return nil
}

func (m *Module) constantMap(items []hclsyntax.ObjectConsItem) *model.Value {
	result, positions := model.NewMap(), map[string]int{}
	for _, item := range items {
		key, v := hclfile.Convert(model.StringType, m.constant(item.KeyExpr)), m.constant(item.ValueExpr)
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

func (m *Module) joined(template *hclsyntax.TemplateExpr) *model.Value {
	var text strings.Builder
	for _, part := range template.Parts {
		v := hclfile.Convert(model.StringType, m.constant(part))
		if !v.Is(model.String) {
			return nil
		}
		text.WriteString(v.Text)
	}
	return model.NewString(text.String())
}

func (m *Module) scalar(e hclsyntax.Expression) *model.Value {
	v, diagnostics := e.Value(nil)
	switch {
	case diagnostics.HasErrors() || !v.IsKnown():
		return nil
	case v.IsNull() || v.Type() != cty.Number:
		return hclfile.Primitive(v)
	}
	// A number keeps the digits that it was written with.
	if written := model.NewNumber(m.Raw(e.Range())); written.Number() != nil {
		return written
	}
	if computed := hclfile.Number(v); computed.Number() != nil {
		return computed
	}
	return nil
}

// convert makes Terraform's conversions at every depth, in place.
func (t *Type) convert(v *model.Value) *model.Value {
	if t == nil {
		return v
	}
	for i, item := range v.Items {
		element := t.Element
		if i < len(t.Positions) {
			element = t.Positions[i]
		}
		v.Items[i] = element.convert(item)
	}
	if len(v.Entries) > 0 {
		attributes := make(map[string]*Type, len(t.Attributes))
		for _, attribute := range t.Attributes {
			attributes[attribute.Name] = attribute.Type
		}
		for i, entry := range v.Entries {
			v.Entries[i].Value = cmp.Or(t.Element, attributes[entry.Key]).convert(entry.Value)
		}
	}
	return hclfile.Convert(t.Kind, v)
}
