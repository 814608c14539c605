package terraform

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

const (
	requiredProviders = "required_providers"
	requiredVersion   = "required_version"
)

// settings reads the `terraform` block. It keeps only what generated code would not write by itself.
func (r *reader) settings(block *hclsyntax.Block) {
	const prefix = terraformBlock + "."
	for _, m := range membersOf(block.Body) {
		switch {
		case m.name == requiredVersion && hclfile.Scalar(m.value).Is(model.String):
			r.requireVersion(m)
		case m.name == requiredProviders && m.blocks != nil:
			for _, requirements := range m.blocks {
				for _, requirement := range membersOf(requirements.Body) {
					if !r.isImpliedRequirement(requirement) {
						r.keepMember(nil, prefix+requiredProviders+".", requirement)
					}
				}
			}
		case r.backend(m):
		default:
			r.keepMember(nil, prefix, m)
		}
	}
}

// requireVersion joins the constraints of several `terraform` blocks, as generated code has one.
func (r *reader) requireVersion(m member) {
	constraint := hclfile.Scalar(m.value).Text
	if slices.Contains(r.versions, constraint) {
		return
	}
	if r.versions = append(r.versions, constraint); slices.Equal(r.versions, []string{model.CommonTerraformVersion}) {
		return
	}
	const key = terraformBlock + "." + requiredVersion
	if model.NewMap(r.project.Kept...).Field(key) == nil {
		r.keepMember(nil, terraformBlock+".", m)
	}
	if len(r.versions) > 1 {
		joined := hclwrite.TokensForValue(cty.StringVal(strings.Join(r.versions, ", ")))
		model.NewMap(r.project.Kept...).Field(key).Text = requiredVersion + " = " + string(joined.Bytes())
	}
}

func (r *reader) isImpliedRequirement(m member) bool {
	provider, inUse := r.providers[m.name]
	entries, _ := entriesOf(m.value)
	stated := map[string]string{}
	for _, entry := range entries {
		stated[entry.name] = hclfile.Scalar(entry.value).Literal()
	}
	if !inUse || m.name != provider.Name || stated[model.SourceKey] != provider.Source {
		return false
	}
	// With the source alone, a version can come only from the lock file or a provider block, and generated code follows those.
	if len(stated) == 1 {
		return r.pins.HoldsVersion(provider)
	}
	return len(stated) == 2 && stated[model.VersionKey] == provider.Version && len(r.project.Locked) == 0 && !r.pins.HasSeveral(m.name)
}

// isImplied reports whether generated code has the same block without being told.
func (r *reader) isImplied(block *hclsyntax.Block) bool {
	if block.Type != string(model.TerraformSettings) {
		return r.implied[tfconfig.Address(block)] && isEmpty(block.Body)
	}
	provider, inUse := r.providers[block.Labels[0]]
	return inUse && len(block.Body.Attributes) == 0 && !slices.ContainsFunc(block.Body.Blocks, func(inner *hclsyntax.Block) bool {
		return !isEmpty(inner.Body) || !slices.Contains(provider.Blocks, inner.Type)
	})
}
