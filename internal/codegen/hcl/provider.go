package hcl

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// writeOnlyVersion asks for the first release of Terraform and OpenTofu that has write-only arguments.
const writeOnlyVersion = ">= 1.11"

// The starts of the keys of kept providers, and of the kept parts of the `terraform` block.
const (
	providerKind  = "provider"
	terraformKind = "terraform"
)

// kindOf returns the keyword of the block that a mapped resource is written in.
func kindOf(resource *program.Resource) model.TerraformKind {
	if resource.Schema.Lookup || isExisting(resource) {
		return model.TerraformData
	} else if model.IsProviderType(resource.Schema.Type) {
		return model.TerraformSettings
	}
	return cmp.Or(resource.Schema.TerraformKind, model.TerraformResource)
}

func isSettings(resource *program.Resource) bool { return kindOf(resource) == model.TerraformSettings }

// providersOf lists the providers that the program uses, each once, by name.
func providersOf(p *program.Program) []model.TerraformProvider {
	// A provider's own schema has a better claim to its version than a mapping has.
	var own, mapped []model.TerraformProvider
	for _, resource := range p.Resources {
		switch {
		case !isMapped(resource) || isCall(resource) || resource.Options.Edition != nil || resource.Schema.Terraform.Provider.Source == model.OwnProvider:
		case resource.Schema.TerraformKind != "":
			own = append(own, resource.Schema.Terraform.Provider)
		default:
			mapped = append(mapped, resource.Schema.Terraform.Provider)
		}
	}
	providers := slices.Concat(own, mapped)
	slices.SortStableFunc(providers, func(a, b model.TerraformProvider) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(providers, func(a, b model.TerraformProvider) bool { return a.Name == b.Name })
}

// providers returns the `terraform` block, and a block for each provider whose settings the project does not give.
func (t *translator) providers() []*member {
	settings, required := newBlock("terraform"), newBlock("required_providers")
	members, implied := []*member{{value: settings}}, providersOf(t.program)
	if t.isBare {
		implied = nil
	} else {
		settings.set("required_version", literal(t.requiredVersion))
	}
	for _, provider := range implied {
		requirement := &object{}
		requirement.set("source", literal(provider.Source))
		if version := t.program.Pins.VersionToAdd(provider); version != "" {
			requirement.set("version", literal(version))
		}
		name := t.program.Pins.LocalName(provider)
		required.set(name, requirement)
		t.checkProvider(provider)
		if t.isConfigured(provider) {
			continue
		}
		if shared := t.settingsToShare(provider); shared != nil {
			members = append(members, &member{value: t.resource(shared)})
			continue
		}
		declaration := newBlock("provider", name)
		for _, required := range provider.Blocks {
			declaration.add(&member{value: newBlock(required)})
		}
		configuration := &member{value: declaration}
		if len(provider.Environment) > 0 {
			configuration.comment = "Reads " + strings.Join(provider.Environment, " and ") + " from the environment."
		}
		members = append(members, configuration)
	}
	for _, entry := range t.program.Kept {
		switch kept := t.kept(nil, entry); {
		case strings.HasPrefix(entry.Key, pins.RequirementKey):
			t.merge(required, kept)
		case strings.HasPrefix(entry.Key, terraformKind+"."):
			t.merge(settings, kept)
		case entry.Key == terraformKind:
			members = append(members, kept)
		}
	}
	t.addBackend(settings)
	if len(required.members) > 0 {
		settings.add(&member{value: required})
	}
	if t.isPart && len(settings.members) == 0 {
		return members[1:]
	}
	return members
}

// settingsToShare returns the stable provider's settings as an edition's, where a resource uses that only because its type needs it.
func (t *translator) settingsToShare(edition model.TerraformProvider) *program.Resource {
	isUnasked := slices.ContainsFunc(t.program.Resources, func(resource *program.Resource) bool {
		return isMapped(resource) && resource.Schema.Terraform.Provider.Name == edition.Name && !keeps(resource.Kept, model.Provider)
	})
	for _, resource := range t.program.Resources {
		if isUnasked && resource.Options.IsDefault && isMapped(resource) && resource.Schema.Terraform.Provider.Name == model.StableOf(edition.Name) {
			shared := *resource
			shared.Options.Edition = &program.String{Text: edition.Name}
			return &shared
		}
	}
	return nil
}

// checkProvider warns at the resources that the chosen provider may not serve as it is written.
func (t *translator) checkProvider(chosen model.TerraformProvider) {
	lacksSettings := len(chosen.Arguments) > 0 && !t.isConfigured(chosen)
	for _, resource := range t.program.Resources {
		if !isMapped(resource) || resource.Schema.Terraform.Provider.Name != chosen.Name {
			continue
		}
		path := resource.Path.Key(model.TypeKey)
		if own := resource.Schema.Terraform.Provider; own.Source != chosen.Source || own.Version != chosen.Version {
			t.report(model.Warningf(path, "This is written for %s %s, but other resources need %s %s, and Terraform takes only one.", own.Source, own.Version, chosen.Source, chosen.Version))
		}
		if lacksSettings {
			t.report(model.Warningf(path, "The provider requires %s. Add a resource of the type %s to set that.", english.Series(chosen.Arguments, "and"), model.ProviderPrefix+chosen.Name))
			lacksSettings = false
		}
	}
}

func (t *translator) isConfigured(provider model.TerraformProvider) bool {
	isDefault := func(resource *program.Resource) bool {
		if resource.Options.Edition != nil {
			return resource.Options.Edition.Text == provider.Name && resource.Options.Alias == nil
		}
		return resource.Options.IsDefault && isMapped(resource) && resource.Schema.Terraform.Provider.Name == provider.Name
	}
	return slices.ContainsFunc(t.program.Resources, isDefault) || keeps(t.program.Kept, model.ProviderPrefix+t.program.Pins.LocalName(provider))
}

// providerAddress returns the local name and the alias by which resources choose a provider's settings.
func (t *translator) providerAddress(settings *program.Resource) (name, alias string) {
	options := settings.Options
	if name = t.program.Pins.LocalName(settings.Schema.Terraform.Provider); options.Edition != nil {
		name = toIdentifier(options.Edition.Text)
	}
	switch kept := model.NewMap(settings.Kept...).Field(model.ProviderAlias); {
	case options.Alias != nil:
		alias = toIdentifier(options.Alias.Text)
	case kept != nil:
		_, written, _ := strings.Cut(kept.Text, "=")
		alias = toIdentifier(strings.Trim(written, `" `))
	case !options.IsDefault && options.Edition == nil:
		alias = t.names.label(settings.Path)
	}
	return name, alias
}

// opening returns a resource's block with only what tells Terraform which provider it belongs to.
func (t *translator) opening(resource *program.Resource) *block {
	mapping, path := resource.Schema.Terraform, resource.Options.Path
	if isSettings(resource) {
		name, alias := t.providerAddress(resource)
		declaration := newBlock("provider", name)
		if alias != "" && (resource.Options.Alias != nil || !keeps(resource.Kept, model.ProviderAlias)) {
			declaration.add(&member{path: path.Key(model.ProviderAlias), name: "alias", value: literal(alias), opening: true})
		}
		return declaration
	}
	declaration := newBlock(string(kindOf(resource)), mapping.Type, t.names.label(resource.Path))
	chosen := &member{name: "provider", value: code(t.program.Pins.LocalName(mapping.Provider)), opening: true}
	if settings := resource.Options.Provider; settings != nil && isMapped(settings) {
		name, alias := t.providerAddress(settings)
		chosen.path, chosen.value = path.Key(model.Provider), code(strings.TrimSuffix(name+"."+alias, "."))
	} else if settings != nil {
		t.report(model.Errorf(path.Key(model.Provider), "This code uses the default provider instead, because %q is left out.", settings.Name))
	}
	if render(chosen.value) != model.ImpliedProvider(mapping.Type) {
		declaration.add(chosen)
	}
	return declaration
}

// settingsFirst moves the providers' settings, which belong at the top of a file, out of the resources' members.
func (t *translator) settingsFirst(members []*member) (settings, others []*member) {
	for i, resource := range t.program.Resources {
		if isSettings(resource) {
			settings = append(settings, members[i])
		} else {
			others = append(others, members[i])
		}
	}
	return settings, others
}
