package mistakes

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func constant(expression hclsyntax.Expression) (cty.Value, bool) {
	value, problems := expression.Value(nil)
	return value, !problems.HasErrors() && value.IsWhollyKnown() && !value.IsNull()
}

// value returns the expression at a site where another type is likely to be wrong: an argument that has a
// schema, an operand, a part of a template, or a part of a conditional.
func (s site) value() hclsyntax.Expression {
	expression, _ := s.node().(hclsyntax.Expression)
	switch s.parent().(type) {
	case *hclsyntax.Attribute:
		if s.hasSchema() {
			return expression
		}
	case *hclsyntax.TemplateExpr:
		if _, isText := expression.(*hclsyntax.LiteralValueExpr); !isText {
			return expression
		}
	case *hclsyntax.BinaryOpExpr, *hclsyntax.ConditionalExpr:
		return expression
	}
	return nil
}

// guessType returns the type that the code alone suggests for an expression, or else cty.DynamicPseudoType.
func (s site) guessType(expression hclsyntax.Expression) cty.Type {
	if value, isConstant := constant(expression); isConstant {
		return value.Type()
	}
	switch expression := expression.(type) {
	case *hclsyntax.TemplateExpr:
		return cty.String
	case *hclsyntax.TupleConsExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr:
		return cty.EmptyTuple
	case *hclsyntax.ObjectConsExpr:
		return cty.EmptyObject
	case *hclsyntax.ScopeTraversalExpr:
		r, found := site{s.code, []hclsyntax.Node{expression}}.reference()
		switch {
		case expression.Traversal.RootName() == "count":
			return cty.Number
		case found && r.block == "var" && len(r.rest) == 0 && r.item.Field("type") != nil:
			return declaredType(r.item.Field("type").Syntax)
		case found && len(r.rest) > 0 && slices.Contains([]string{"id", "arn", "name", "location"}, stepName(r.rest[len(r.rest)-1])):
			return cty.String
		}
	}
	return cty.DynamicPseudoType
}

func declaredType(expression hclsyntax.Expression) cty.Type {
	kind, _, _ := typeexpr.TypeConstraintWithDefaults(expression)
	return kind
}

func isCompound(kind cty.Type) bool { return !kind.IsPrimitiveType() && kind != cty.DynamicPseudoType }

const word = `"several"`

func listForText(s site, _ dice) *change {
	if value := s.value(); value != nil && s.guessType(value) == cty.String {
		return replace(value.Range(), "["+s.text(value.Range())+"]")
	}
	return nil
}

func textForNumber(s site, _ dice) *change {
	if value := s.value(); value != nil && (s.guessType(value) == cty.Number || s.guessType(value) == cty.Bool) {
		return replace(value.Range(), word)
	}
	return nil
}

// textForCollection leaves out the brackets around a lone text, or puts a word in a collection's place.
func textForCollection(s site, _ dice) *change {
	value := s.value()
	if loop, isLoop := s.parent().(*hclsyntax.ForExpr); isLoop && loop.CollExpr == s.node() {
		return replace(loop.CollExpr.Range(), word)
	}
	if list, isList := value.(*hclsyntax.TupleConsExpr); isList && len(list.Exprs) == 1 && s.guessType(list.Exprs[0]) == cty.String {
		return replace(list.Range(), s.text(list.Exprs[0].Range()))
	}
	if value != nil && isCompound(s.guessType(value)) {
		return replace(value.Range(), word)
	}
	return nil
}

// takesAnything has the functions for which no argument has a wrong type.
var takesAnything = []string{"jsonencode", "yamlencode", "try", "can", "sensitive", "nonsensitive"}

func wrongArgument(s site, d dice) *change {
	call, isCall := s.node().(*hclsyntax.FunctionCallExpr)
	if !isCall || len(call.Args) == 0 || slices.Contains(takesAnything, call.Name) {
		return nil
	}
	argument := oneOf(d, call.Args...)
	switch s.guessType(argument) {
	case cty.String:
		return replace(argument.Range(), "["+s.text(argument.Range())+"]")
	case cty.DynamicPseudoType:
		return nil
	}
	return replace(argument.Range(), word)
}

// takesAnyNumber has the functions for which one argument more or fewer is no mistake.
var takesAnyNumber = []string{"try", "coalesce", "coalescelist", "concat", "merge", "min", "max", "setunion", "cidrsubnets"}

func wrongArity(s site, d dice) *change {
	call, isCall := s.node().(*hclsyntax.FunctionCallExpr)
	if !isCall || slices.Contains(takesAnyNumber, call.Name) {
		return nil
	}
	var arguments []string
	for _, argument := range call.Args {
		arguments = append(arguments, s.text(argument.Range()))
	}
	if len(arguments) > 0 && d.IntN(2) == 0 {
		arguments = arguments[:len(arguments)-1]
	} else {
		arguments = append(arguments, word)
	}
	return replace(hcl.RangeBetween(call.NameRange, call.CloseParenRange), call.Name+"("+strings.Join(arguments, ", ")+")")
}

func wrongDefault(s site, _ dice) *change {
	attribute, isAttribute := s.node().(*hclsyntax.Attribute)
	declared := s.top().Body.Attributes["type"]
	if !isAttribute || s.top().Type != "variable" || attribute.Name != "default" || declared == nil {
		return nil
	}
	switch declaredType(declared.Expr) {
	case cty.String:
		return replace(attribute.Expr.Range(), "["+s.text(attribute.Expr.Range())+"]")
	case cty.DynamicPseudoType:
		return nil
	}
	return replace(attribute.Expr.Range(), word)
}
