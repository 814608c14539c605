package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// formula reads what a form shows as one expression: a number, a reference, or else source text.
func (r *reader) formula(start hcl.Range, e hclsyntax.Expression) *model.Value {
	v := r.source(e.Range())
	if number := model.NewNumber(v.Text); number.IsInteger() {
		v = number
	} else if chainOf(e) != nil {
		return r.value(anywhere, start, e)
	}
	r.places.Value(v, r.files.Position(start))
	return v
}

// repeat reads `count` or `for_each`. With both, which Terraform refuses, the second stays as it is written.
func (r *reader) repeat(d *declaration, resource *model.Resource, m member) bool {
	for option, argument := range model.RepeatOptions {
		if m.name == argument && m.blocks == nil && resource.RepeatedBy() == "" && (d.schema == nil || d.offers(option)) {
			setOption(resource, option, r.formula(m.start, m.value))
			return true
		}
	}
	return false
}

// block reads one block, dynamic or not. It returns nil for one that an object cannot hold.
func (r *reader) block(s shape, definition *model.Definition, block *hclsyntax.Block) *model.Value {
	if block.Type != dynamicBlock {
		return r.object(s, definition, membersOf(block.Body))
	}
	each, iterator, content := block.Body.Attributes["for_each"], block.Body.Attributes["iterator"], block.Body.Blocks
	arguments := 1
	if iterator != nil && hcl.ExprAsKeyword(iterator.Expr) != "" {
		arguments++
	}
	isPlain := each != nil && len(block.Body.Attributes) == arguments && len(content) == 1 && content[0].Type == "content" && len(content[0].Labels) == 0
	if !isPlain || r.hidesItems(block, iterator) {
		return nil
	}
	fields := r.object(s, definition, membersOf(content[0].Body))
	if fields == nil {
		return nil
	}
	object := model.NewMap(model.Entry{Key: model.BlockForEach, Value: r.formula(each.NameRange, each.Expr)})
	if iterator != nil {
		object.Entries = append(object.Entries, model.Entry{Key: model.BlockIterator, Value: model.NewString(hcl.ExprAsKeyword(iterator.Expr))})
	}
	object.Entries = append(object.Entries, fields.Entries...)
	return object
}

// hidesItems reports whether a dynamic block's iterator has a name that addresses start with, such as `var`.
// A reference inside it would then be ambiguous, so the block stays source text.
func (r *reader) hidesItems(block *hclsyntax.Block, iterator *hclsyntax.Attribute) bool {
	name := block.Labels[0]
	if iterator != nil {
		name = hcl.ExprAsKeyword(iterator.Expr)
	}
	return slices.Contains([]string{"var", "local", "data", "module"}, name) ||
		slices.ContainsFunc(r.project.Resources, func(resource model.Resource) bool { return resource.Type == name })
}
