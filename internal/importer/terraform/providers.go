package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// readPins reads which provider each local name stands for. It comes first, because that decides which schema a block has.
func (r *reader) readPins() {
	for _, source := range slices.Sorted(maps.Keys(r.files.Locked)) {
		r.project.Locked = append(r.project.Locked, model.LockedProvider{Source: source, Version: r.files.Locked[source]})
	}
	r.pins = pins.New(r.project.Locked)
	for _, block := range r.files.Blocks() {
		if block.Type == string(model.TerraformSettings) {
			r.pins.AddSettings(block)
		}
		for _, inner := range block.Body.Blocks {
			if block.Type == terraformBlock && inner.Type == requiredProviders {
				r.pins.AddRequirements(inner)
			}
		}
	}
}

// providerName returns the local name of the provider that a block belongs to.
func providerName(block *hclsyntax.Block) string {
	if block.Type == string(model.TerraformSettings) {
		return block.Labels[0]
	} else if chosen := pins.Chosen(block.Body); chosen != "" {
		return chosen
	}
	return model.ImpliedProvider(block.Labels[0])
}

// matchProvider removes a block's schema when the type's name matches but the block belongs to another provider.
func (r *reader) matchProvider(d *declaration) {
	name, known := providerName(d.block), d.schema.Terraform.Provider
	isSettings := d.block.Type == string(model.TerraformSettings)
	isSame := r.pins.Is(name, known) && (!isSettings || name == r.pins.LocalName(known))
	switch {
	case !isSame && !r.pins.IsEdition(name, known):
		if source := r.pins.Source(name, known); !isSettings {
			d.unknown = "This belongs to the provider " + source + ", which the catalog lacks. Add it with `formwork add terraform:" + source + "`."
			if model.StableOf(known.Source) == source {
				d.unknown = "Formwork knows this type only from " + known.Source + ". Write `provider = " + known.Name + "`, unless a later version of " + source + " has it."
			}
		}
		d.typeName, d.schema, d.existing = "", nil, false
	default:
		d.isDoubtful = r.pins.Doubt(name, known) != ""
		if !isSettings && known.Source != model.OwnProvider {
			r.providers[r.pins.LocalName(known)] = known
		} else if isSettings && name != r.pins.LocalName(known) {
			d.edition = name
		}
	}
}

// chooseProvider reads `provider = aws.us`, where the project holds the block that it names.
func (r *reader) chooseProvider(d *declaration, resource *model.Resource, m member) bool {
	if m.blocks != nil || !d.offers(model.Provider) {
		return false
	}
	// Older code has it in quotes.
	address := cmp.Or(hclfile.Scalar(m.value).Literal(), plainSteps(chainOf(m.value)).String())
	name, alias, _ := strings.Cut(address, ".")
	for _, settings := range r.held {
		block := settings.block
		if block == nil || block.Type != string(model.TerraformSettings) || block.Labels[0] != name || hclfile.TextIn(block.Body, model.ProviderAlias) != alias {
			continue
		}
		if alias == "" && settings.edition == "" || settings.isRepeated() {
			return false
		}
		chosen := model.NewReference(settings.handle())
		r.places.Value(chosen, r.files.Position(m.start))
		setOption(resource, model.Provider, chosen)
		return true
	}
	return false
}

// leaveUnpinned adds a requirement without a version for each provider that has none, if the project calls modules.
// Otherwise generated code would pin a version, which could conflict with what those modules ask for.
func (r *reader) leaveUnpinned() {
	if !slices.ContainsFunc(r.files.Blocks(), func(block *hclsyntax.Block) bool { return block.Type == moduleBlock }) {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(r.providers)) {
		if key := pins.RequirementKey + name; !r.pins.HoldsVersion(r.providers[name]) && model.NewMap(r.project.Kept...).Field(key) == nil {
			text := name + " = {\n  source = \"" + r.providers[name].Source + "\"\n}"
			r.project.Kept = append(r.project.Kept, model.Entry{Key: key, Value: &model.Value{Kind: model.Source, Language: model.HCLSource, Text: text}})
		}
	}
}
