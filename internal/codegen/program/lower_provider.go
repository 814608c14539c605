package program

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// order returns the locals and resources so that each can be declared in its turn.
func (l *lowerer) order() []model.Path {
	if !l.isPulumi() {
		return l.scope.Order()
	}
	scope := l.scope
	if l.translator != nil {
		scope = l.module.Original // the mapping has emptied the locals
	}
	order, cycles := scope.OrderAfterProviders()
	for _, cycle := range cycles {
		for i, item := range cycle {
			next := cycle[(i+1)%len(cycle)]
			if !item.InResource() || l.scope.Chosen(l.scope.ResourceAt(item), model.Provider) != nil {
				continue
			}
			if provider, _ := l.scope.ProviderOf(l.scope.ResourceAt(item)); slices.Equal(provider, next) {
				l.diagnostics = append(l.diagnostics, model.Errorf(next.Key(model.TypeKey),
					"These settings wait for %[1]s, which needs them first. Choose another provider for %[1]s.", l.scope.ResourceAt(item).Name))
			}
		}
	}
	return order
}

func (l *lowerer) isPulumi() bool { return !slices.Contains(terraformTargets, l.language) }

// provider returns the provider that a resource's code has to name, or nil.
func (l *lowerer) provider(declared *model.Resource) *Resource {
	item, inherited := l.scope.ProviderOf(declared)
	provider := l.resources[item.String()]
	switch {
	case provider == nil:
		return nil
	case inherited && l.isPulumi(): // the parent passes it on
		return nil
	case l.isWrittenAsDefault(item) && (!l.isPulumi() || l.scope.Chosen(declared, model.Provider) == nil):
		return nil
	}
	provider.Used = true
	return provider
}

// isWrittenAsDefault reports whether the target's code declares the item as the provider that resources get by themselves.
func (l *lowerer) isWrittenAsDefault(item model.Path) bool {
	declared := l.scope.ResourceAt(item)
	if !declared.IsProvider() || !slices.Equal(l.scope.DefaultFor(declared), item) {
		return false
	}
	return !l.isPulumi() || l.language == model.YAMLSource && declared.IsOn(model.DefaultProvider)
}

// isConfiguration reports whether a provider's settings become Pulumi's configuration instead of a resource.
// They do if they are constant, serve as the package's default, and no code has to name them.
func (l *lowerer) isConfiguration(item model.Path) bool {
	declared := l.scope.ResourceAt(item)
	if !l.isPulumi() || l.component != nil || !declared.IsProvider() || declared.IsOn(model.DefaultProvider) || !isConstant(l.scope.ExpandAll(declared.Inputs)) {
		return false
	}
	return (slices.Equal(l.scope.DefaultFor(declared), item) || l.isOnlyEdition(item)) && !l.hasToBeNamed(item)
}

// isOnlyEdition is true of settings such as google-beta's that every resource of the package chooses, where it has no default ones.
// Pulumi has one package for all editions of a provider, so those can be its default.
func (l *lowerer) isOnlyEdition(item model.Path) bool {
	declared := l.scope.ResourceAt(item)
	if l.scope.DefaultFor(declared) != nil || !declared.Options.Field(model.ProviderEdition).IsSet() || declared.HasAlias() {
		return false
	}
	return !slices.ContainsFunc(l.scope.Project.Items(model.ResourcesKey), func(other model.Path) bool {
		resource := l.scope.ResourceAt(other)
		return !slices.Equal(l.scope.Chosen(resource, model.Provider), item) && l.scope.Serves(declared, resource)
	})
}

// hasToBeNamed reports whether any code would refer to a provider even if that were the default.
func (l *lowerer) hasToBeNamed(provider model.Path) bool {
	for _, item := range l.scope.Project.Items(model.LocalsKey, model.ResourcesKey, model.OutputsKey) {
		references := 0
		for _, target := range l.scope.Project.References(item) {
			if slices.Equal(l.scope.ItemOf(target), provider) {
				references++
			}
		}
		// Choosing the default takes no code, except in a child, which would otherwise get its parent's provider.
		if item.InResource() {
			resource := l.scope.ResourceAt(item)
			if slices.Equal(l.scope.Chosen(resource, model.Provider), provider) && l.scope.Chosen(resource, model.Parent) == nil {
				references--
			}
		}
		if references > 0 {
			return true
		}
	}
	return false
}

// isConstant reports whether inputs can be written as configuration. Text with `${` cannot, since the YAML runtime would read that as a reference.
func isConstant(inputs *model.Value) bool {
	constant := true
	inputs.Walk(func(v *model.Value) {
		isSecretText := v.Is(model.Call) && v.Text == model.Secret
		constant = constant && (isSecretText || !v.Is(model.Reference, model.Template, model.Call, model.Source)) && !strings.Contains(v.Text, "${")
	})
	return constant
}

// withoutDefaultProvider drops a `provider = aws` or `provider = google-beta`, which in Pulumi both mean the package's default provider.
func (l *lowerer) withoutDefaultProvider(kept []model.Entry, schema *model.Schema) []model.Entry {
	if !l.isPulumi() || schema.Terraform == nil {
		return kept
	}
	return slices.DeleteFunc(slices.Clone(kept), func(entry model.Entry) bool {
		argument, name, _ := strings.Cut(strings.Join(strings.Fields(entry.Value.Text), ""), "=")
		name, known := strings.Trim(name, `"`), schema.Terraform.Provider
		return argument == model.Provider && !strings.Contains(name, ".") && (l.pins.Is(name, known) || l.pins.IsEdition(name, known))
	})
}

// guessProvider stands in for the settings of a package whose schema does not describe them.
func (l *lowerer) guessProvider(item model.Path) *model.Schema {
	declared := l.scope.ResourceAt(item)
	name := strings.TrimPrefix(declared.Type, model.PulumiProviderPrefix)
	schema := &model.Schema{Definition: model.Definition{Token: declared.Type}, Type: declared.Type, Package: guessSchema(name + ":Provider").Package}
	for _, other := range l.scope.Project.Resources {
		if known := l.scope.Schemas.For(&other); known != nil && known.TerraformKind == "" && known.Package.Name == name {
			schema.Package = known.Package
		}
	}
	if l.isPulumi() && l.language != model.YAMLSource && declared.Inputs.Len() > 0 {
		l.diagnostics = append(l.diagnostics, model.Warningf(item.Key(model.TypeKey),
			"The catalog does not describe this provider's settings, so their names and types here are guesses. Run `formwork add pulumi:%s`.", name))
	}
	return schema
}
