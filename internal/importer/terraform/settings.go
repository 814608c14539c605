package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

const requiredProviders = "required_providers"

// settings keeps what the `terraform` block says beyond what generated code does.
func (r *reader) settings(block *hclsyntax.Block) {
	const prefix = terraformBlock + "."
	for _, m := range membersOf(block.Body) {
		switch {
		case m.name == "required_version" && constant(m.value).Literal() == model.CommonTerraformVersion:
		case m.name == requiredProviders && m.blocks != nil:
			for _, requirements := range m.blocks {
				for _, requirement := range membersOf(requirements.Body) {
					if !r.isImpliedRequirement(requirement) {
						r.keepMember(nil, prefix+requiredProviders+".", requirement)
					}
				}
			}
		default:
			r.keepMember(nil, prefix, m)
		}
	}
}

func (r *reader) isImpliedRequirement(m member) bool {
	provider, inUse := r.providers[m.name]
	entries, _ := entriesOf(m.value)
	stated := map[string]string{}
	for _, entry := range entries {
		stated[entry.name] = constant(entry.value).Literal()
	}
	return inUse && len(stated) == 2 && stated[model.SourceKey] == provider.Source && stated[model.VersionKey] == provider.Version
}

// isImplied reports whether generated code has the same block without being told.
func (r *reader) isImplied(block *hclsyntax.Block) bool {
	if block.Type != string(model.TerraformSettings) {
		return r.implied[keyOf(block)] && isEmpty(block.Body)
	}
	provider, inUse := r.providers[block.Labels[0]]
	return inUse && len(block.Body.Attributes) == 0 && !slices.ContainsFunc(block.Body.Blocks, func(inner *hclsyntax.Block) bool {
		return !isEmpty(inner.Body) || !slices.Contains(provider.Blocks, inner.Type)
	})
}
