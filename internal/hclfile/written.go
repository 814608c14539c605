package hclfile

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/model"
)

// Scalar returns the value of a literal null, boolean, number or text, and nil for any other expression.
// It evaluates nothing, since the code may come from anyone.
func Scalar(e hclsyntax.Expression) *model.Value {
	switch e := e.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		return Scalar(e.Wrapped)
	case *hclsyntax.TemplateWrapExpr:
		return Scalar(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		parts := make([]*model.Value, len(e.Parts))
		for i, part := range e.Parts {
			if parts[i] = Scalar(part); !parts[i].IsScalar() {
				return nil
			}
		}
		return model.Concatenate(parts...)
	case *hclsyntax.LiteralValueExpr:
		return Primitive(e.Val)
	}
	return nil
}

// Primitive converts a known cty null, boolean, number or string.
func Primitive(v cty.Value) *model.Value {
	switch {
	case v.IsNull():
		return model.NewNull()
	case v.Type() == cty.Bool:
		return model.NewBool(v.True())
	case v.Type() == cty.Number:
		return Number(v)
	}
	return model.NewString(v.AsString())
}

// TextIn returns the literal text of a body's argument, or "" when that is missing or not a literal.
func TextIn(body *hclsyntax.Body, name string) string {
	if argument := body.Attributes[name]; argument != nil {
		return Scalar(argument.Expr).Literal()
	}
	return ""
}

// Arguments lists a body's arguments in the order of the file.
func Arguments(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte })
}

// CallArguments returns the arguments when e calls that function with exactly count of them, and otherwise nil.
func CallArguments(e hclsyntax.Expression, function string, count int) []hclsyntax.Expression {
	if call, isCall := e.(*hclsyntax.FunctionCallExpr); isCall && call.Name == function && len(call.Args) == count && !call.ExpandFinal {
		return call.Args
	}
	return nil
}
