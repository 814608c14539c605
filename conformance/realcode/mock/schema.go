package mock

import (
	"encoding/json"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

var blockNesting = map[tfjson.SchemaNestingMode]tfprotov6.SchemaNestedBlockNestingMode{
	tfjson.SchemaNestingModeSingle: tfprotov6.SchemaNestedBlockNestingModeSingle,
	tfjson.SchemaNestingModeGroup:  tfprotov6.SchemaNestedBlockNestingModeGroup,
	tfjson.SchemaNestingModeList:   tfprotov6.SchemaNestedBlockNestingModeList,
	tfjson.SchemaNestingModeSet:    tfprotov6.SchemaNestedBlockNestingModeSet,
	tfjson.SchemaNestingModeMap:    tfprotov6.SchemaNestedBlockNestingModeMap,
}

var objectNesting = map[tfjson.SchemaNestingMode]tfprotov6.SchemaObjectNestingMode{
	tfjson.SchemaNestingModeSingle: tfprotov6.SchemaObjectNestingModeSingle,
	tfjson.SchemaNestingModeList:   tfprotov6.SchemaObjectNestingModeList,
	tfjson.SchemaNestingModeSet:    tfprotov6.SchemaObjectNestingModeSet,
	tfjson.SchemaNestingModeMap:    tfprotov6.SchemaObjectNestingModeMap,
}

func protocolSchemas(blocks map[string]*tfjson.SchemaBlock) map[string]*tfprotov6.Schema {
	schemas := map[string]*tfprotov6.Schema{}
	for name, block := range blocks {
		schemas[name] = &tfprotov6.Schema{Block: protocolBlock(block)}
	}
	return schemas
}

func protocolBlock(block *tfjson.SchemaBlock) *tfprotov6.SchemaBlock {
	result := &tfprotov6.SchemaBlock{Attributes: protocolAttributes(block.Attributes)}
	for name, nested := range block.NestedBlocks {
		result.BlockTypes = append(result.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: name, Block: protocolBlock(nested.Block), Nesting: blockNesting[nested.NestingMode],
			MinItems: int64(nested.MinItems), MaxItems: int64(nested.MaxItems),
		})
	}
	return result
}

// protocolAttributes makes write-only arguments ordinary ones, so that their values show in the state.
func protocolAttributes(attributes map[string]*tfjson.SchemaAttribute) (result []*tfprotov6.SchemaAttribute) {
	for name, a := range attributes {
		attribute := &tfprotov6.SchemaAttribute{Name: name, Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive}
		if nested := a.AttributeNestedType; nested != nil {
			attribute.NestedType = &tfprotov6.SchemaObject{Attributes: protocolAttributes(nested.Attributes), Nesting: objectNesting[nested.NestingMode]}
		} else {
			attribute.Type = protocolType(a.AttributeType)
		}
		result = append(result, attribute)
	}
	return result
}

func protocolType(kind cty.Type) tftypes.Type {
	// Both libraries spell types in the same JSON, and these were read from it.
	data, _ := json.Marshal(kind)
	result, _ := tftypes.ParseJSONType(data) //nolint:staticcheck // It has no replacement.
	return result
}

// BlockType returns the type of a block's value.
func BlockType(block *tfjson.SchemaBlock) cty.Type {
	fields := map[string]cty.Type{}
	for name, attribute := range block.Attributes {
		fields[name] = attributeType(attribute)
	}
	for name, nested := range block.NestedBlocks {
		fields[name] = nest(nested.NestingMode, BlockType(nested.Block))
	}
	return cty.Object(fields)
}

func attributeType(attribute *tfjson.SchemaAttribute) cty.Type {
	if nested := attribute.AttributeNestedType; nested != nil {
		return nest(nested.NestingMode, BlockType(&tfjson.SchemaBlock{Attributes: nested.Attributes}))
	}
	return attribute.AttributeType
}

func nest(mode tfjson.SchemaNestingMode, element cty.Type) cty.Type {
	collections := map[tfjson.SchemaNestingMode]func(cty.Type) cty.Type{
		tfjson.SchemaNestingModeList: cty.List, tfjson.SchemaNestingModeSet: cty.Set, tfjson.SchemaNestingModeMap: cty.Map,
	}
	if collection := collections[mode]; collection != nil {
		return collection(element)
	}
	return element
}
