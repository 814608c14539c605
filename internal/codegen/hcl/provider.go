package hcl

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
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
		case !isMapped(resource) || isCall(resource):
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
	settings.set("required_version", literal(t.requiredVersion))
	members := []*member{{value: settings}}
	for _, provider := range providersOf(t.program) {
		requirement := &object{}
		requirement.set("source", literal(provider.Source))
		if provider.Version != "" {
			requirement.set("version", literal(provider.Version))
		}
		required.set(provider.Name, requirement)
		t.checkProvider(provider)
		if t.isConfigured(provider.Name) {
			continue
		}
		declaration := newBlock("provider", provider.Name)
		for _, name := range provider.Blocks {
			declaration.add(&member{value: newBlock(name)})
		}
		configuration := &member{value: declaration}
		if len(provider.Environment) > 0 {
			configuration.comment = "Reads " + strings.Join(provider.Environment, " and ") + " from the environment."
		}
		members = append(members, configuration)
	}
	for _, entry := range t.program.Kept {
		switch kept := t.kept(nil, entry); {
		case strings.HasPrefix(entry.Key, terraformKind+".required_providers."):
			t.merge(required, kept)
		case strings.HasPrefix(entry.Key, terraformKind+"."):
			t.merge(settings, kept)
		case entry.Key == terraformKind:
			members = append(members, kept)
		}
	}
	if len(required.members) > 0 {
		settings.add(&member{value: required})
	}
	return members
}

// checkProvider warns at the resources that the chosen provider may not serve as it is written.
func (t *translator) checkProvider(chosen model.TerraformProvider) {
	lacksSettings := len(chosen.Arguments) > 0 && !t.isConfigured(chosen.Name)
	for _, resource := range t.program.Resources {
		if !isMapped(resource) || resource.Schema.Terraform.Provider.Name != chosen.Name {
			continue
		}
		path := resource.Path.Key(model.TypeKey)
		if own := resource.Schema.Terraform.Provider; own.Source != chosen.Source || own.Version != chosen.Version {
			t.report(model.Warningf(path, "This is written for %s %s, but other resources need %s %s, and Terraform takes only one.", own.Source, own.Version, chosen.Source, chosen.Version))
		}
		if lacksSettings {
			t.report(model.Warningf(path, "The provider requires %s. Add a resource of the type %s to set that.", model.Series(chosen.Arguments, "and"), model.ProviderPrefix+chosen.Name))
			lacksSettings = false
		}
	}
}

func (t *translator) isConfigured(provider string) bool {
	return t.settingsOf(provider) != nil || keeps(t.program.Kept, model.ProviderPrefix+provider)
}

// settingsOf returns the first of the project's settings for a provider that has no alias of its own, or nil.
func (t *translator) settingsOf(provider string) *program.Resource {
	for _, resource := range t.program.Resources {
		if isSettings(resource) && resource.Schema.Terraform.Provider.Name == provider && !keeps(resource.Kept, "alias") {
			return resource
		}
	}
	return nil
}

// opening returns a resource's block with only what tells Terraform which provider it belongs to.
func (t *translator) opening(resource *program.Resource) *block {
	mapping, label := resource.Schema.Terraform, t.names.label(resource.Path)
	if !isSettings(resource) {
		declaration := newBlock(string(kindOf(resource)), mapping.Type, label)
		if mapping.Provider.Name != model.ImpliedProvider(mapping.Type) {
			declaration.add(&member{name: "provider", value: code(mapping.Provider.Name), opening: true})
		}
		return declaration
	}
	declaration := newBlock("provider", mapping.Provider.Name)
	if first := t.settingsOf(mapping.Provider.Name); first != resource && !keeps(resource.Kept, "alias") {
		declaration.add(&member{name: "alias", value: literal(label), opening: true})
		t.report(model.Warningf(resource.Path.Key(model.TypeKey), "Resources use the settings in %q. To have one use these, give it `provider = %s.%s` by hand.", first.Name, mapping.Provider.Name, label))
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
