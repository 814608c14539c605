package validate

import (
	"slices"

	"formwork/internal/model"
)

// providerOptions reports the options that a provider cannot have when its settings are stack configuration.
func (c *checker) providerOptions(resource *model.Resource, path model.Path) {
	if !resource.IsOn(model.StackConfig) {
		return
	}
	for _, option := range resource.Options.Entries {
		if option.Key != model.StackConfig && !option.Value.SameScalar(model.NewBool(false)) {
			c.reportCertain(model.Errorf(path.Key(option.Key), "This does not apply to settings that are stack configuration.").WithFix("Remove it", nil))
		}
	}
}

// providers finds the settings that clash with earlier ones, and those that were probably meant as the default.
func providers(scope *model.Scope) (diagnostics []model.Diagnostic) {
	all := scope.Providers()
	used := usedItems(scope)
	for i, item := range all {
		provider, options := scope.ResourceAt(item), model.OptionsPath(item)
		alias := provider.Options.Field(model.ProviderAlias)
		clashes := func(earlier model.Path) bool {
			other := scope.ResourceAt(earlier)
			return other.Type == provider.Type && alias.SameScalar(other.Options.Field(model.ProviderAlias)) &&
				other.Options.Field(model.ProviderEdition).Literal() == provider.Options.Field(model.ProviderEdition).Literal()
		}
		switch first := scope.DefaultFor(provider); {
		case alias.IsSet() && slices.ContainsFunc(all[:i], clashes):
			diagnostics = append(diagnostics, model.Errorf(options.Key(model.ProviderAlias), "Other settings of this provider have the alias %q. Choose a different one.", alias.Text))
		case used[item.String()], slices.Equal(first, item):
		case provider.AsksToBeDefault() && first != nil:
			diagnostics = append(diagnostics, model.Warningf(item.Key(model.TypeKey),
				"Resources use the settings in %q. To have one use these, choose them as its provider option.", scope.ResourceAt(first).Name))
		case first == nil && model.IsPulumiOwn(provider.Type) && provider.Inputs.Len() > 0 && len(provider.Kept) == 0:
			diagnostics = append(diagnostics, model.Warningf(options.Key(model.StackConfig),
				"No resource uses these settings. Make them the default, or choose them as a resource's provider option.").WithFix("Make them the default", model.NewBool(true)))
		}
	}
	return diagnostics
}

// usedItems holds the items that another refers to, by the text of their paths. Only projects with providers need it.
func usedItems(scope *model.Scope) map[string]bool {
	if len(scope.Providers()) == 0 {
		return nil
	}
	used := map[string]bool{}
	for _, item := range scope.Project.Items(model.Sections...) {
		for _, other := range scope.Dependencies(item) {
			used[other.String()] = true
		}
	}
	return used
}
