package tfconfig

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// The keywords of blocks that this package reads.
const (
	variableBlock     = "variable"
	outputBlock       = "output"
	localsBlock       = "locals"
	moduleBlock       = "module"
	providerBlock     = "provider"
	terraformBlock    = "terraform"
	lifecycleBlock    = "lifecycle"
	requiredProviders = "required_providers"
)

// topLevelBlocks holds the number of labels that each kind of top-level block has.
var topLevelBlocks = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2, providerBlock: 1, variableBlock: 1, outputBlock: 1, moduleBlock: 1, "check": 1,
	localsBlock: 0, terraformBlock: 0, "import": 0, "moved": 0, "removed": 0,
}

// BlockTypes lists the keywords that start Terraform's top-level blocks.
func BlockTypes() []string { return slices.Sorted(maps.Keys(topLevelBlocks)) }

// Address returns the address of a top-level block, such as `aws_vpc.main`, `var.size` or `provider.aws.east`.
func Address(block *hclsyntax.Block) string {
	words := append([]string{block.Type}, block.Labels...)
	switch block.Type {
	case string(model.TerraformResource):
		words = block.Labels
	case variableBlock:
		words[0] = model.VariableAddress
	case providerBlock:
		if alias := hclfile.TextIn(block.Body, "alias"); alias != "" {
			words = append(words, alias)
		}
	}
	return strings.Join(words, ".")
}

func (s *Source) checkBlocks() error {
	if stray := hclfile.Arguments(s.Body); len(stray) > 0 {
		return s.errorAt(stray[0].NameRange, "%q is set outside any block, as in a .tfvars file. A module declares its inputs in variable blocks.", stray[0].Name)
	}
	for _, block := range s.Body.Blocks {
		switch count, isKnown := topLevelBlocks[block.Type]; {
		case isKnown && len(block.Labels) != count:
			return s.errorAt(block.TypeRange, "A %s block has %s in quotes before its {.", block.Type, []string{"nothing", "its name", "its type and its name"}[count])
		case block.Type == localsBlock && len(block.Body.Blocks) > 0:
			inner := block.Body.Blocks[0]
			return s.errorAt(inner.TypeRange, "A local is written as %s = …, not as a block.", inner.Type)
		}
	}
	return nil
}
