// Package pins reads which Terraform providers a project asks for, and at which versions. A project
// holds that as source text, so that it is written back as it was.
package pins

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// RequirementKey starts the key of each kept entry of `required_providers`.
const RequirementKey = "terraform.required_providers."

// Pins is what one module says about its providers. Each goes by its local name, as in `provider = amazon`.
type Pins struct {
	sources map[string]string
	// constraints holds those of `required_providers`, and of the `provider` blocks of older code.
	constraints map[string][]string
	// locked holds versions by source.
	locked map[string]string
	// editions holds the local names of the settings that are for another edition of their provider.
	editions map[model.ItemID]string
}

// New returns the pins of a module with those locked versions.
func New(locked []model.LockedProvider) *Pins {
	p := &Pins{sources: map[string]string{}, constraints: map[string][]string{}, locked: map[string]string{}, editions: map[model.ItemID]string{}}
	for _, provider := range locked {
		p.locked[ShortSource(provider.Source)] = provider.Version
	}
	return p
}

// Of reads a project's pins. Text that does not parse says nothing.
func Of(project *model.Project) *Pins {
	p := New(project.Locked)
	for _, entry := range project.Kept {
		if strings.HasPrefix(entry.Key, RequirementKey) {
			p.AddRequirements(parse("required_providers {\n" + entry.Value.Text + "\n}"))
		} else if strings.HasPrefix(entry.Key, model.ProviderPrefix) {
			p.AddSettings(parse(entry.Value.Text))
		}
	}
	for _, resource := range project.Resources {
		name, isSettings := strings.CutPrefix(resource.Type, model.ProviderPrefix)
		edition := resource.Options.Field(model.ProviderEdition).Literal()
		if edition != "" && resource.ID != 0 {
			p.editions[resource.ID] = edition
		}
		if version := model.NewMap(resource.Kept...).Field(model.VersionKey); isSettings && version != nil {
			settings := parse("provider x {\n" + version.Text + "\n}")
			settings.Labels = []string{cmp.Or(edition, p.nameLike(name))}
			p.AddSettings(settings)
		}
	}
	return p
}

func parse(block string) *hclsyntax.Block {
	if body := hclfile.BodyIn(block); body != nil && len(body.Blocks) > 0 {
		return body.Blocks[0]
	}
	return &hclsyntax.Block{Body: &hclsyntax.Body{}}
}

// AddRequirements reads a `required_providers` block.
func (p *Pins) AddRequirements(block *hclsyntax.Block) {
	for name, requirement := range block.Body.Attributes {
		p.sources[name] = ""
		p.constrain(name, requirement.Expr) // before Terraform 0.13 it was the version alone
		entries, isObject := requirement.Expr.(*hclsyntax.ObjectConsExpr)
		if !isObject {
			continue
		}
		for _, pair := range entries.Items {
			switch cmp.Or(hcl.ExprAsKeyword(pair.KeyExpr), hclfile.Scalar(pair.KeyExpr).Literal()) {
			case model.SourceKey:
				p.sources[name] = ShortSource(hclfile.Scalar(pair.ValueExpr).Literal())
			case model.VersionKey:
				p.constrain(name, pair.ValueExpr)
			}
		}
	}
}

// AddSettings reads a `provider` block.
func (p *Pins) AddSettings(block *hclsyntax.Block) {
	if version := block.Body.Attributes[model.VersionKey]; version != nil && len(block.Labels) == 1 {
		p.constrain(block.Labels[0], version.Expr)
	}
}

func (p *Pins) constrain(name string, e hclsyntax.Expression) {
	if constraint := hclfile.Scalar(e).Literal(); constraint != "" {
		p.constraints[name] = append(p.constraints[name], constraint)
	}
}

// ShortSource returns a provider's address in lower case and without the host of a public registry.
func ShortSource(source string) string {
	source = strings.ToLower(source)
	for _, registry := range []string{"registry.opentofu.org/", "registry.terraform.io/"} {
		source = strings.TrimPrefix(source, registry)
	}
	if source != "" && !strings.Contains(source, "/") {
		return defaultPublisher + source
	}
	return source
}

const defaultPublisher = "hashicorp/"

// Source returns the address of the provider with that local name. Where the module gives none, the
// name of a known provider means that one, since a snippet comes without its `terraform` block.
func (p *Pins) Source(name string, known model.TerraformProvider) string {
	if name == known.Name && p.sources[name] == "" {
		return ShortSource(known.Source)
	}
	return cmp.Or(p.sources[name], defaultPublisher+name)
}

// Is reports whether a local name stands for the provider.
func (p *Pins) Is(name string, provider model.TerraformProvider) bool {
	return p.Source(name, provider) == ShortSource(provider.Source)
}

// IsEdition reports whether a local name stands for another edition of the provider from the same
// publisher, as google-beta is of google. Its schema is close to the provider's.
func (p *Pins) IsEdition(name string, provider model.TerraformProvider) bool {
	return p.Source(name, provider) == ShortSource(provider.Source)+model.EditionSuffix
}

// OwnName returns what the provider with that local name calls itself.
func (p *Pins) OwnName(name string) string { return path.Base(cmp.Or(p.sources[name], name)) }

func (p *Pins) nameLike(ownName string) string {
	for _, name := range append([]string{ownName}, slices.Sorted(maps.Keys(p.sources))...) {
		if _, isRequired := p.sources[name]; isRequired && p.OwnName(name) == ownName {
			return name
		}
	}
	return ownName
}

// LocalName returns what the module calls a provider, or a free name for it.
func (p *Pins) LocalName(provider model.TerraformProvider) string {
	if name := p.nameLike(provider.Name); p.Is(name, provider) || p.IsEdition(name, provider) {
		return name
	}
	for _, name := range slices.Sorted(maps.Keys(p.sources)) {
		if p.Is(name, provider) {
			return name
		}
	}
	return path.Base(path.Dir(ShortSource(provider.Source))) + "-" + provider.Name
}

// HoldsVersion reports whether the module says anything about the provider's version.
func (p *Pins) HoldsVersion(provider model.TerraformProvider) bool {
	name := p.LocalName(provider)
	return len(p.constraints[name]) > 0 || p.locked[p.Source(name, provider)] != ""
}

// VersionToAdd returns the version that generated code asks for, or "" where the module has its own
// constraint. That code has no lock file, so it asks for the locked version itself.
func (p *Pins) VersionToAdd(provider model.TerraformProvider) string {
	name := p.LocalName(provider)
	if len(p.constraints[name]) > 0 {
		return ""
	}
	return cmp.Or(p.locked[p.Source(name, provider)], provider.Version)
}

// HasSeveral reports whether the module limits the version of the provider with that local name in more than one place.
func (p *Pins) HasSeveral(name string) bool { return len(p.constraints[name]) > 1 }

// NameUsedBy returns the local name of the provider that a resource of the project belongs to.
func (p *Pins) NameUsedBy(resource *model.Resource, provider model.TerraformProvider) string {
	if kept := model.NewMap(resource.Kept...).Field("provider"); kept != nil {
		if name := Chosen(parse("resource {\n" + kept.Text + "\n}").Body); name != "" {
			return name
		}
	}
	settings := resource.ID
	if chosen := resource.Options.Field(model.Provider); chosen.Is(model.Reference) {
		settings = chosen.Target[0].Item
	}
	return cmp.Or(p.editions[settings], p.LocalName(provider))
}

// Chosen returns the local name in a block's `provider` argument, or "".
func Chosen(body *hclsyntax.Body) string {
	argument := body.Attributes["provider"]
	if argument == nil {
		return ""
	}
	// Older code has it in quotes.
	if quoted := hclfile.Scalar(argument.Expr).Literal(); quoted != "" {
		name, _, _ := strings.Cut(quoted, ".")
		return name
	}
	if variables := argument.Expr.Variables(); len(variables) > 0 {
		return variables[0].RootName()
	}
	return ""
}
