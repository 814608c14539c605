package mapping

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// asBlocks reads source text that holds blocks. A project keeps blocks that way when its provider's version is not ours.
// It returns v itself for anything else, and for blocks that the slot has no place for.
func asBlocks(schema *model.Schema, slot *model.Type, v *model.Value) *model.Value {
	if !v.IsHCL() || slot.Innermost().Kind != model.ObjectType {
		return v
	}
	body := hclfile.BodyIn(v.Text)
	if body == nil || len(body.Attributes) > 0 {
		return v
	}
	if blocks := (blockReader{schema, []byte(v.Text + "\n")}).blocks(slot, body.Blocks); blocks != nil {
		return blocks
	}
	return v
}

type blockReader struct {
	schema *model.Schema
	source []byte
}

func (r blockReader) blocks(slot *model.Type, blocks []*hclsyntax.Block) *model.Value {
	element := slot
	if slot.Kind == model.ListType {
		element = slot.Element
	}
	list := model.NewList()
	for _, block := range blocks {
		object := r.block(element, block)
		if object == nil {
			return nil
		}
		list.Items = append(list.Items, object)
	}
	if slot == element {
		return asChoice(list.Items)
	}
	return list
}

// OtherBlock is the key under which a dynamic block holds the block to use when it gives none itself. No provider has a field of this name.
const OtherBlock = "$otherwise"

// asChoice makes one value of several blocks for a slot that takes at most one: each dynamic block has the next under OtherBlock.
// It returns nil if two of them are not dynamic, and so are always there.
func asChoice(blocks []*model.Value) *model.Value {
	if len(blocks) == 1 {
		return blocks[0]
	}
	first, others := blocks[0], blocks[1:]
	if !first.IsRepeatedBlock() {
		first, others = blocks[1], append([]*model.Value{first}, blocks[2:]...)
	}
	if other := asChoice(others); other != nil && first.IsRepeatedBlock() {
		return first.With(model.Path{}.Key(OtherBlock), other)
	}
	return nil
}

func (r blockReader) block(object *model.Type, block *hclsyntax.Block) *model.Value {
	if object.Kind != model.ObjectType {
		return nil
	} else if block.Type != "dynamic" {
		return r.fields(r.schema.Definitions[object.Token], block.Body)
	}
	each := block.Body.Attributes["for_each"]
	if each == nil || len(block.Labels) != 1 || len(block.Body.Blocks) != 1 {
		return nil
	}
	fields, iterator := r.fields(r.schema.Definitions[object.Token], block.Body.Blocks[0].Body), block.Labels[0]
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	if fields != nil {
		fields.Entries = append(fields.Entries, model.Entry{Key: model.BlockForEach, Value: r.expression(each.Expr)}, model.Entry{Key: model.BlockIterator, Value: model.NewString(iterator)})
	}
	return fields
}

func (r blockReader) fields(definition *model.Definition, body *hclsyntax.Body) *model.Value {
	object, byName := model.NewMap(), map[string][]*hclsyntax.Block{}
	for _, argument := range hclfile.Arguments(body) {
		object.Entries = append(object.Entries, model.Entry{Key: argument.Name, Value: r.expression(argument.Expr)})
	}
	for _, block := range body.Blocks {
		name := block.Type
		if name == "dynamic" && len(block.Labels) == 1 {
			name = block.Labels[0]
		}
		if byName[name] = append(byName[name], block); definition.Property(name) == nil {
			return nil
		}
	}
	for _, property := range definition.Properties {
		if blocks := byName[property.Name]; blocks != nil {
			value := r.blocks(property.Type, blocks)
			if value == nil {
				return nil
			}
			object.Entries = append(object.Entries, model.Entry{Key: property.Name, Value: value})
		}
	}
	return object
}

func (r blockReader) expression(e hclsyntax.Expression) *model.Value {
	if literal := hclfile.Scalar(e); literal != nil {
		return literal
	}
	return model.NewExpression(string(e.Range().SliceBytes(r.source)))
}
