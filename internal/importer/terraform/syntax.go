package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

const dynamicBlock = "dynamic"

// member is an argument, an entry of an object, or all the blocks of one name, dynamic ones included.
type member struct {
	name   string
	start  hcl.Range
	value  hclsyntax.Expression
	blocks []*hclsyntax.Block
}

// membersOf lists a body's members in the order of the file.
func membersOf(body *hclsyntax.Body) []member {
	var members []member
	positions := map[string]int{}
	for _, block := range body.Blocks {
		name := block.Type
		if name == dynamicBlock && len(block.Labels) == 1 {
			name = block.Labels[0]
		}
		if _, seen := positions[name]; !seen {
			positions[name], members = len(members), append(members, member{name: name, start: block.TypeRange})
		}
		members[positions[name]].blocks = append(members[positions[name]].blocks, block)
	}
	for name, attribute := range body.Attributes {
		members = append(members, member{name: name, start: attribute.NameRange, value: attribute.Expr})
	}
	slices.SortFunc(members, func(a, b member) int { return a.start.Start.Byte - b.start.Start.Byte })
	return members
}

// entriesOf lists the entries of an object whose keys are all written out, each once.
func entriesOf(e hclsyntax.Expression) (entries []member, isPlain bool) {
	object, isObject := e.(*hclsyntax.ObjectConsExpr)
	if !isObject {
		return nil, false
	}
	seen := map[string]bool{}
	for _, item := range object.Items {
		key := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr)
		name := hcl.ExprAsKeyword(key)
		if written := constant(key.Wrapped); name == "" && written.IsScalar() {
			name = written.Text
		} else if name == "" {
			return nil, false
		}
		if seen[name] {
			return nil, false
		}
		seen[name], entries = true, append(entries, member{name: name, start: key.Range(), value: item.ValueExpr})
	}
	return entries, true
}

// constant returns null, a truth value, a number or a text that is written out, and else nil.
func constant(e hclsyntax.Expression) *model.Value {
	switch e := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return constant(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		parts := make([]*model.Value, len(e.Parts))
		for i, part := range e.Parts {
			if parts[i] = constant(part); !parts[i].IsScalar() {
				return nil
			}
		}
		return model.Concatenate(parts...)
	case *hclsyntax.LiteralValueExpr:
		return literal(e.Val)
	}
	return nil
}

func literal(v cty.Value) *model.Value {
	switch {
	case v.IsNull():
		return model.NewNull()
	case v.Type() == cty.Bool:
		return model.NewBool(v.True())
	case v.Type() == cty.Number:
		return hclfile.Number(v)
	}
	return model.NewString(v.AsString())
}

// textIn returns the text that an argument is written as, or "".
func textIn(body *hclsyntax.Body, name string) string {
	if attribute := body.Attributes[name]; attribute != nil {
		return constant(attribute.Expr).Literal()
	}
	return ""
}

func isEmpty(body *hclsyntax.Body) bool { return len(body.Attributes)+len(body.Blocks) == 0 }

// callOf returns the arguments of a plain call of the function, or nil.
func callOf(e hclsyntax.Expression, function string, arguments int) []hclsyntax.Expression {
	if call, isCall := e.(*hclsyntax.FunctionCallExpr); isCall && call.Name == function && len(call.Args) == arguments && !call.ExpandFinal {
		return call.Args
	}
	return nil
}

// itemsOf returns the items of a tuple that is written out.
func itemsOf(e hclsyntax.Expression) (items []hclsyntax.Expression, isTuple bool) {
	if tuple, isTuple := e.(*hclsyntax.TupleConsExpr); isTuple {
		return tuple.Exprs, true
	}
	return nil, false
}
