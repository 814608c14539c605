package expr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Expression is ready to be evaluated, by many goroutines at once.
type Expression struct {
	Range hcl.Range
	// References are the names in it that none of its own loops binds.
	References []hcl.Traversal
	Calls      []Call
	metered    hclsyntax.Expression
}

// Call is the name of a function where an expression calls it, without the prefix `core::`.
type Call struct {
	Name  string
	Range hcl.Range
}

// Compile prepares a syntax tree for evaluation.
func Compile(syntax hclsyntax.Expression) *Expression {
	e := &Expression{Range: syntax.Range(), References: syntax.Variables()}
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
			e.Calls = append(e.Calls, Call{builtInName(call.Name), call.NameRange})
		}
		return nil
	})
	e.metered = meter(syntax)
	return e
}
