package hcl

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

// providerSchema is one provider's part of what `providers schema -json` prints.
type providerSchema struct {
	Resources   map[string]*blockType `json:"resource_schemas"`
	DataSources map[string]*blockType `json:"data_source_schemas"`
}

type blockType struct {
	NestingMode string `json:"nesting_mode"`
	MinItems    int64  `json:"min_items"`
	MaxItems    int64  `json:"max_items"`
	Block       block
}

type block struct {
	Attributes map[string]attribute
	BlockTypes map[string]*blockType `json:"block_types"`
}

type attribute struct {
	Type                                    cty.Type
	Required, Optional, Computed, Sensitive bool
}

// valueType is the type of a block's value. The stand-ins' blocks all nest as lists or sets.
func (b block) valueType() cty.Type {
	types := map[string]cty.Type{}
	for name, a := range b.Attributes {
		types[name] = a.Type
	}
	for name, nested := range b.BlockTypes {
		types[name] = cty.List(nested.Block.valueType())
		if nested.NestingMode == "set" {
			types[name] = cty.Set(nested.Block.valueType())
		}
	}
	return cty.Object(types)
}

func protocolSchemas(schemas map[string]*blockType) map[string]*tfprotov6.Schema {
	converted := map[string]*tfprotov6.Schema{}
	for name, schema := range schemas {
		converted[name] = &tfprotov6.Schema{Block: schema.Block.protocolBlock()}
	}
	return converted
}

func (b block) protocolBlock() *tfprotov6.SchemaBlock {
	converted := &tfprotov6.SchemaBlock{}
	for name, a := range b.Attributes {
		converted.Attributes = append(converted.Attributes, &tfprotov6.SchemaAttribute{
			Name: name, Type: protocolType(a.Type), Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
		})
	}
	for name, nested := range b.BlockTypes {
		nesting := tfprotov6.SchemaNestedBlockNestingModeList
		if nested.NestingMode == "set" {
			nesting = tfprotov6.SchemaNestedBlockNestingModeSet
		}
		converted.BlockTypes = append(converted.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: name, Block: nested.Block.protocolBlock(), Nesting: nesting, MinItems: nested.MinItems, MaxItems: nested.MaxItems,
		})
	}
	return converted
}

func protocolType(t cty.Type) tftypes.Type {
	switch {
	case t == cty.String:
		return tftypes.String
	case t == cty.Number:
		return tftypes.Number
	case t == cty.Bool:
		return tftypes.Bool
	case t.IsListType():
		return tftypes.List{ElementType: protocolType(t.ElementType())}
	case t.IsSetType():
		return tftypes.Set{ElementType: protocolType(t.ElementType())}
	case t.IsMapType():
		return tftypes.Map{ElementType: protocolType(t.ElementType())}
	case t.IsObjectType():
		attributes := map[string]tftypes.Type{}
		for name, attributeType := range t.AttributeTypes() {
			attributes[name] = protocolType(attributeType)
		}
		return tftypes.Object{AttributeTypes: attributes}
	}
	return tftypes.DynamicPseudoType
}

func readGzippedJSON(path string, into any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(unzipped).Decode(into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
