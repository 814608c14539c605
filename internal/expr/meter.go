package expr

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"formwork/internal/expr/funcs"
)

// callSteps is what calling a function or an operator costs, apart from its arguments.
const callSteps = 4

// metered wraps a node of a syntax tree, and pays for the value that it yields.
type metered struct{ hclsyntax.Expression }

// evaluated stands for a node whose value is at hand.
type evaluated struct {
	hclsyntax.Expression
	value       cty.Value
	diagnostics hcl.Diagnostics
}

func (e *evaluated) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return e.value, e.diagnostics
}

func evaluate(node hclsyntax.Expression, ctx *hcl.EvalContext) *evaluated {
	value, diagnostics := node.Value(ctx)
	return &evaluated{node, value, diagnostics}
}

func meter(node hclsyntax.Expression) hclsyntax.Expression {
	for _, child := range children(node) {
		if *child != nil {
			*child = meter(*child)
		}
	}
	return &metered{node}
}

func children(node hclsyntax.Expression) (slots []*hclsyntax.Expression) {
	var list []hclsyntax.Expression
	switch n := node.(type) {
	case *hclsyntax.ParenthesesExpr:
		slots = append(slots, &n.Expression)
	case *hclsyntax.RelativeTraversalExpr:
		slots = append(slots, &n.Source)
	case *hclsyntax.ConditionalExpr:
		slots = append(slots, &n.Condition, &n.TrueResult, &n.FalseResult)
	case *hclsyntax.IndexExpr:
		slots = append(slots, &n.Collection, &n.Key)
	case *hclsyntax.ForExpr:
		slots = append(slots, &n.CollExpr, &n.KeyExpr, &n.ValExpr, &n.CondExpr)
	case *hclsyntax.SplatExpr:
		slots = append(slots, &n.Source, &n.Each)
	case *hclsyntax.BinaryOpExpr:
		slots = append(slots, &n.LHS, &n.RHS)
	case *hclsyntax.UnaryOpExpr:
		slots = append(slots, &n.Val)
	case *hclsyntax.TemplateJoinExpr:
		slots = append(slots, &n.Tuple)
	case *hclsyntax.TemplateWrapExpr:
		slots = append(slots, &n.Wrapped)
	case *hclsyntax.ObjectConsKeyExpr:
		// HCL tells a bare key by its node's type.
		if n.ForceNonLiteral || hcl.ExprAsKeyword(n.Wrapped) == "" {
			slots = append(slots, &n.Wrapped)
		}
	case *hclsyntax.ObjectConsExpr:
		for i := range n.Items {
			slots = append(slots, &n.Items[i].KeyExpr, &n.Items[i].ValueExpr)
		}
	case *hclsyntax.FunctionCallExpr:
		list = n.Args
	case *hclsyntax.TupleConsExpr:
		list = n.Exprs
	case *hclsyntax.TemplateExpr:
		list = n.Parts
	}
	for i := range list {
		slots = append(slots, &list[i])
	}
	return slots
}

func (m *metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	r := runOf(ctx)
	if r.depth >= maxDepth {
		r.left = -1
	}
	if !r.Spend(1) {
		return cty.DynamicVal, nil
	}
	r.depth++
	value, diagnostics := r.node(m.Expression, ctx)
	r.depth--
	if r.weigh(value).hasUnknown && !diagnostics.HasErrors() && r.gap != "" {
		r.unknowns++
	}
	if !r.Spend(callSteps * len(diagnostics)) {
		return cty.DynamicVal, nil
	}
	return value, diagnostics
}

func (r *run) node(node hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	switch n := node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return r.reference(n, ctx)
	case *hclsyntax.RelativeTraversalExpr:
		if !r.affordsKeys(n.Traversal) {
			return r.unknown(TooCostly)
		}
	case *hclsyntax.BinaryOpExpr:
		r.Spend(callSteps)
	case *hclsyntax.ConditionalExpr:
		return r.conditional(*n, ctx)
	case *hclsyntax.FunctionCallExpr:
		if !n.ExpandFinal && (n.Name == "can" && len(n.Args) == 1 || n.Name == "try" && len(n.Args) > 0) {
			return r.attempt(n, ctx)
		}
		return r.call(*n, ctx)
	}
	return node.Value(ctx)
}

func (r *run) affordsKeys(traversal hcl.Traversal) bool {
	for _, step := range traversal {
		if index, isIndex := step.(hcl.TraverseIndex); isIndex {
			r.weigh(index.Key)
		}
	}
	return r.Spend(len(traversal))
}

// StepName returns the name that a step such as `.a` or `["a"]` reads, or "".
func StepName(step hcl.Traverser) string {
	switch s := step.(type) {
	case hcl.TraverseAttr:
		return s.Name
	case hcl.TraverseIndex:
		if s.Key.Type() == cty.String {
			return s.Key.AsString()
		}
	}
	return ""
}

func (r *run) reference(n *hclsyntax.ScopeTraversalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if !r.affordsKeys(n.Traversal) {
		return r.unknown(TooCostly)
	}
	root := n.Traversal.RootName()
	for scope := ctx; scope != nil; scope = scope.Parent() {
		if _, isLoopVariable := scope.Variables[root]; isLoopVariable {
			return n.Value(ctx)
		}
	}
	if r.names == nil {
		return r.unknown(Gap("it refers to " + root))
	}
	found, steps := r.names(n.Traversal)
	r.sensitive = r.sensitive || found.Sensitive
	value, diagnostics := n.Traversal[steps:].TraverseRel(found.Value)
	if found.Gap != "" && r.weigh(value).hasUnknown && !diagnostics.HasErrors() {
		r.gap = r.gap.Or(found.Gap)
	}
	return value, diagnostics
}

func (r *run) conditional(n hclsyntax.ConditionalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	yes, no := evaluate(n.TrueResult, ctx), evaluate(n.FalseResult, ctx)
	if !yes.value.Type().Equals(no.value.Type()) && !r.affordsConversion(yes.value, no.value) {
		return r.unknown(TooCostly)
	}
	n.TrueResult, n.FalseResult = yes, no
	value, diagnostics := n.Value(ctx)
	// The branch not taken decides too whether a number becomes text.
	isUntyped := func(e *evaluated) bool { return e.value.RawEquals(cty.DynamicVal) && !e.diagnostics.HasErrors() }
	if value.Type() == cty.Number && r.gap != "" && (isUntyped(yes) || isUntyped(no)) {
		return cty.DynamicVal, diagnostics
	}
	return value, diagnostics
}

// attempt is `can` and `try`. HCL's own answer once the value is known, although something unknown
// on the way to it might have failed.
func (r *run) attempt(n *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (value cty.Value, diagnostics hcl.Diagnostics) {
	for _, argument := range n.Args {
		before := r.unknowns
		value, diagnostics = argument.Value(ctx)
		switch {
		case r.unknowns > before:
			return cty.DynamicVal, nil
		case n.Name == "can":
			return cty.BoolVal(!diagnostics.HasErrors()), nil
		case !diagnostics.HasErrors():
			return value, nil
		}
	}
	return cty.DynamicVal, diagnostics
}

func (r *run) call(n hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	called, isSupplied := funcs.ByName[n.Name]
	if !isSupplied {
		return r.unknown(Gap("it calls " + n.Name + ", which Formwork does not run"))
	}
	n.Args = slices.Clone(n.Args)
	var arguments []cty.Value
	for i, node := range n.Args {
		argument := evaluate(node, ctx)
		if argument.diagnostics.HasErrors() {
			return cty.DynamicVal, argument.diagnostics
		}
		n.Args[i] = argument
		if v := argument.value; n.ExpandFinal && i == len(n.Args)-1 && funcs.HasItems(v) {
			arguments = append(arguments, v.AsValueSlice()...)
		} else {
			arguments = append(arguments, v)
		}
	}
	if !r.Spend(callSteps) || called.Converts && !r.affordsConversion(arguments...) || called.Cost != nil && !r.Spend(called.Cost(arguments, r.left)) {
		return r.unknown(TooCostly)
	}
	return n.Value(&hcl.EvalContext{Functions: map[string]function.Function{n.Name: called.Function}})
}
