package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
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
		if written := hclfile.Scalar(key.Wrapped); name == "" && written.IsScalar() {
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

func isEmpty(body *hclsyntax.Body) bool { return len(body.Attributes)+len(body.Blocks) == 0 }

// itemsOf returns the items of a tuple that is written out.
func itemsOf(e hclsyntax.Expression) (items []hclsyntax.Expression, isTuple bool) {
	if tuple, isTuple := e.(*hclsyntax.TupleConsExpr); isTuple {
		return tuple.Exprs, true
	}
	return nil, false
}
