package tfcondition

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/model"
)

// parse relies on the catalog's limits on size and nesting, which a module's files have passed.
func parse(file model.ModuleFile) (hcl.Body, bool) {
	var parsed *hcl.File
	var diagnostics hcl.Diagnostics
	if strings.HasSuffix(file.Name, ".json") {
		parsed, diagnostics = json.Parse([]byte(file.Text), file.Name)
	} else {
		parsed, diagnostics = hclsyntax.ParseConfig([]byte(file.Text), file.Name, hcl.InitialPos)
	}
	if diagnostics.HasErrors() {
		return nil, false
	}
	return parsed.Body, true
}

// attribute is a setting in either syntax. Each of its methods returns a new tree, as compiling takes one over.
type attribute struct {
	*hcl.Attribute
	file model.ModuleFile
}

// unparsed stands for an expression that is missing or malformed. Evaluating it gives an unknown value.
func unparsed() hclsyntax.Expression { return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal} }

func parsed(expression hclsyntax.Expression, diagnostics hcl.Diagnostics) hclsyntax.Expression {
	if diagnostics.HasErrors() {
		return unparsed()
	}
	return expression
}

// read parses native syntax again, and hands a JSON value to fromJSON.
func (a attribute) read(fromJSON func(cty.Value) hclsyntax.Expression) hclsyntax.Expression {
	if a.Attribute == nil {
		return unparsed()
	}
	if _, isNative := a.Expr.(hclsyntax.Expression); isNative {
		// A heredoc ends only at a line break.
		text := a.file.Text[a.NameRange.End.Byte:a.Range.End.Byte] + "\n"
		body, diagnostics := hclsyntax.ParseConfig([]byte("a"+text), a.file.Name, hcl.InitialPos)
		if diagnostics.HasErrors() {
			return unparsed()
		}
		return body.Body.(*hclsyntax.Body).Attributes["a"].Expr
	}
	value, diagnostics := a.Expr.Value(nil)
	if diagnostics.HasErrors() {
		return unparsed()
	}
	return fromJSON(value)
}

// expression reads a setting whose JSON strings are templates.
func (a attribute) expression() hclsyntax.Expression { return a.read(withTemplates) }

// constant reads a setting whose JSON strings are plain text.
func (a attribute) constant() hclsyntax.Expression {
	return a.read(func(v cty.Value) hclsyntax.Expression { return &hclsyntax.LiteralValueExpr{Val: v} })
}

// typeExpression reads a setting whose JSON string is native syntax.
func (a attribute) typeExpression() hclsyntax.Expression {
	return a.read(func(v cty.Value) hclsyntax.Expression {
		if v.Type() != cty.String {
			return unparsed()
		}
		return parsed(hclsyntax.ParseExpression([]byte(v.AsString()), "", hcl.InitialPos))
	})
}

func withTemplates(v cty.Value) hclsyntax.Expression {
	switch t := v.Type(); {
	case t == cty.String:
		return parsed(hclsyntax.ParseTemplate([]byte(v.AsString()), "", hcl.InitialPos))
	case t.IsTupleType():
		tuple := &hclsyntax.TupleConsExpr{}
		for _, item := range v.Elements() {
			tuple.Exprs = append(tuple.Exprs, withTemplates(item))
		}
		return tuple
	case t.IsObjectType():
		object := &hclsyntax.ObjectConsExpr{}
		for key, item := range v.Elements() {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: withTemplates(key), ValueExpr: withTemplates(item)})
		}
		return object
	}
	return &hclsyntax.LiteralValueExpr{Val: v}
}
