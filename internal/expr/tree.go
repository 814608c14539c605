package expr

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// withChildren returns a copy of a node, in which each child is what change gives for it. A leaf is not copied.
func withChildren(node hclsyntax.Expression, change func(hclsyntax.Expression) hclsyntax.Expression) hclsyntax.Expression {
	node, slots := copied(node)
	for _, child := range slots {
		if *child != nil {
			*child = change(*child)
		}
	}
	return node
}

type slots = []*hclsyntax.Expression

// copied returns a shallow copy of a node, with the places of its children.
func copied(node hclsyntax.Expression) (hclsyntax.Expression, slots) {
	switch n := node.(type) {
	case *hclsyntax.ParenthesesExpr:
		n = new(*n)
		return n, slots{&n.Expression}
	case *hclsyntax.RelativeTraversalExpr:
		n = new(*n)
		return n, slots{&n.Source}
	case *hclsyntax.ConditionalExpr:
		n = new(*n)
		return n, slots{&n.Condition, &n.TrueResult, &n.FalseResult}
	case *hclsyntax.IndexExpr:
		n = new(*n)
		return n, slots{&n.Collection, &n.Key}
	case *hclsyntax.ForExpr:
		n = new(*n)
		return n, slots{&n.CollExpr, &n.KeyExpr, &n.ValExpr, &n.CondExpr}
	case *hclsyntax.SplatExpr:
		n = new(*n)
		return n, slots{&n.Source, &n.Each}
	case *hclsyntax.BinaryOpExpr:
		n = new(*n)
		return n, slots{&n.LHS, &n.RHS}
	case *hclsyntax.UnaryOpExpr:
		n = new(*n)
		return n, slots{&n.Val}
	case *hclsyntax.TemplateJoinExpr:
		n = new(*n)
		return n, slots{&n.Tuple}
	case *hclsyntax.TemplateWrapExpr:
		n = new(*n)
		return n, slots{&n.Wrapped}
	case *hclsyntax.ObjectConsKeyExpr:
		if isBareKey(n) {
			return n, nil
		}
		n = new(*n)
		return n, slots{&n.Wrapped}
	case *hclsyntax.ObjectConsExpr:
		n = new(*n)
		n.Items = slices.Clone(n.Items)
		var all slots
		for i := range n.Items {
			all = append(all, &n.Items[i].KeyExpr, &n.Items[i].ValueExpr)
		}
		return n, all
	case *hclsyntax.FunctionCallExpr:
		n = new(*n)
		return n, copiedList(&n.Args)
	case *hclsyntax.TupleConsExpr:
		n = new(*n)
		return n, copiedList(&n.Exprs)
	case *hclsyntax.TemplateExpr:
		n = new(*n)
		return n, copiedList(&n.Parts)
	}
	return node, nil
}

// isBareKey reports whether HCL tells what a key means by the type of its node, which must then stay.
func isBareKey(key *hclsyntax.ObjectConsKeyExpr) bool {
	_, isName := key.Wrapped.(*hclsyntax.ScopeTraversalExpr)
	return !key.ForceNonLiteral && (isName || hcl.ExprAsKeyword(key.Wrapped) != "")
}

func copiedList(list *[]hclsyntax.Expression) slots {
	*list = slices.Clone(*list)
	all := make(slots, len(*list))
	for i := range all {
		all[i] = &(*list)[i]
	}
	return all
}
