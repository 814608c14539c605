package unroll

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
)

// blocks returns source text in block syntax as the list of objects that a provider gets.
func (f *frame) blocks(all hclsyntax.Blocks) (cty.Value, error) {
	var objects []cty.Value
	for _, block := range all {
		frames, body := []*frame{f}, block.Body
		if over := block.Body.Attributes["for_each"]; block.Type == "dynamic" && over != nil && len(block.Labels) == 1 && len(body.Blocks) == 1 {
			iterator := block.Labels[0]
			if chosen := body.Attributes["iterator"]; chosen != nil {
				iterator = hcl.ExprAsKeyword(chosen.Expr)
			}
			var refusal *leaf
			if frames, refusal = f.repeatedOver(orRefusal(f.evaluate(over.Expr)), iterator); refusal != nil {
				return refusal.value(), nil
			}
			body = body.Blocks[0].Body
		} else if len(block.Labels) > 0 {
			return refuse("Formwork cannot write a block with a label as Pulumi YAML"), nil
		}
		for _, each := range frames {
			objects = append(objects, each.body(body))
		}
	}
	return cty.TupleVal(objects), nil
}

func (f *frame) body(body *hclsyntax.Body) cty.Value {
	fields, byName := map[string]cty.Value{}, map[string]hclsyntax.Blocks{}
	for _, argument := range hclfile.Arguments(body) {
		fields[argument.Name] = orRefusal(f.evaluate(argument.Expr))
	}
	var names []string
	for _, block := range body.Blocks {
		name := block.Type
		if name == "dynamic" && len(block.Labels) == 1 {
			name = block.Labels[0]
		}
		names, byName[name] = union(names, []string{name}), append(byName[name], block)
	}
	for _, name := range names {
		fields[name] = orRefusal(f.blocks(byName[name]))
	}
	return cty.ObjectVal(fields)
}

// repeatedOver returns a frame for each block that a dynamic block gives.
func (f *frame) repeatedOver(over cty.Value, iterator string) (frames []*frame, refusal *leaf) {
	if over = f.opened(over, "loops"); leafOf(over) != nil {
		return nil, leafOf(over)
	}
	items, err := itemsOf(over)
	if !f.evaluator.Spend(len(items) * bytesPerStep) {
		return nil, leafOf(refuse(expr.TooCostly))
	}
	for _, item := range items {
		frames = append(frames, f.with(binding{name: iterator, value: item}))
	}
	return frames, leafOf(orRefusal(over, err))
}
