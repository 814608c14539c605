package ownfiles

import (
	"fmt"
	"slices"
	"strings"

	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// providerUse is a Terraform provider with the first resource that needs it.
type providerUse struct {
	model.TerraformProvider
	item model.Path
}

func providersOf(scope *model.Scope) (uses []providerUse) {
	for i, resource := range scope.Project.Resources {
		schema := scope.Schemas.For(&resource)
		if schema == nil || schema.Terraform == nil || schema.Terraform.Provider.Source == "" || schema.Terraform.Provider.Source == model.OwnProvider {
			continue
		}
		if !slices.ContainsFunc(uses, func(use providerUse) bool { return use.Source == schema.Terraform.Provider.Source }) {
			uses = append(uses, providerUse{schema.Terraform.Provider, model.ItemPath(model.ResourcesKey, i)})
		}
	}
	return uses
}

// missingProviders offers what generated code would have for each provider that the files did not use before.
func (b *Base) missingProviders(scope *model.Scope) (diagnostics []model.Diagnostic) {
	project := scope.Project
	offer := func(d model.Diagnostic, label, key, text string) {
		if model.NewMap(project.Kept...).Field(key) == nil {
			d.Fix = &model.Fix{Label: label, At: model.Path{}.Key(model.KeptKey).Key(key), Value: &model.Value{Kind: model.Source, Language: model.HCLSource, Text: text}}
			diagnostics = append(diagnostics, d)
		}
	}
	for _, use := range providersOf(scope) {
		if b.providers[use.Source] || project.Own.Language != model.HCLSource {
			continue
		}
		path := use.item.Key(model.NameKey)
		requirement := model.Warningf(path, "No file asks for a version of %s, so Terraform would take the newest.", use.Source)
		if use.Source != "hashicorp/"+use.Name {
			requirement = model.Errorf(path, "No file says where %s comes from, so Terraform would look for hashicorp/%[1]s.", use.Name)
		}
		offer(requirement, "Require "+use.Source, pins.RequirementKey+use.Name, fmt.Sprintf("%s = {\n  source  = %q\n  version = %q\n}", use.Name, use.Source, use.Version))
		if len(use.Blocks) > 0 && !slices.ContainsFunc(project.Resources, func(r model.Resource) bool { return r.Type == model.ProviderPrefix+use.Name }) {
			settings := model.Warningf(path, "A root module needs a provider block for %s, with %s.", use.Name, english.Series(use.Blocks, "and"))
			offer(settings, "Add the provider block", model.ProviderPrefix+use.Name, fmt.Sprintf("provider %q {\n  %s {}\n}", use.Name, strings.Join(use.Blocks, " {}\n  ")))
		}
	}
	return diagnostics
}

// stackValues warns of the values that a Pulumi stack holds, in a file that is not the program's.
func stackValues(project *model.Project) (diagnostics []model.Diagnostic) {
	for i, variable := range project.Variables {
		if project.Own.Language == model.YAMLSource && variable.Value.IsSet() {
			diagnostics = append(diagnostics, model.Warningf(model.ItemPath(model.VariablesKey, i).Key(model.ValueKey),
				"A stack's value is not part of the program, so this file does not get it. Run `pulumi config set`, or make it the default."))
		}
	}
	return diagnostics
}
