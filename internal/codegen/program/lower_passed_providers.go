package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// passedProviders returns the providers of a module's call that are resources of this program, one for each package.
func (l *lowerer) passedProviders(item model.Path, component *Component) (providers []*Resource) {
	var taken []model.Path
	for _, other := range l.providersFor(item) {
		settings, provider := l.scope.ResourceAt(other), l.resources[other.String()]
		isNeeded := usesPackage(component, l.scope.Schemas.For(settings))
		// Terraform's editions of a provider, such as google and google-beta, are one package.
		twin := slices.IndexFunc(taken, func(earlier model.Path) bool { return l.scope.SharePlugin(l.scope.ResourceAt(earlier), settings) })
		switch taken = append(taken, other); {
		case twin >= 0 && isNeeded && !l.haveSameInputs(taken[twin], other):
			l.diagnostics = append(l.diagnostics, model.LeftOutf(item.Key(model.KeptKey).Key(model.ProvidersKey),
				"A component takes one provider for each package, and %s and %s have different settings.", l.providerAddress(taken[twin]), l.providerAddress(other)))
		case twin >= 0 || l.isConfiguration(other):
		case provider != nil:
			provider.Used, providers = true, append(providers, provider)
		case isNeeded:
			l.diagnostics = append(l.diagnostics, model.Errorf(item.Key(model.TypeKey), "This module needs the settings of %s, which wait for it or are left out.", settings.Name))
		}
	}
	return providers
}

func (l *lowerer) haveSameInputs(a, b model.Path) bool {
	first, second := l.module.Original.ResourceAt(a).Inputs.OrEmpty(), l.module.Original.ResourceAt(b).Inputs.OrEmpty()
	return first.Len() == second.Len() && !slices.ContainsFunc(first.Entries, func(entry model.Entry) bool {
		// Marshalling a value cannot fail.
		ours, _ := model.NewList(entry.Value).MarshalJSON()
		theirs, _ := model.NewList(second.Field(entry.Key)).MarshalJSON()
		return !slices.Equal(ours, theirs)
	})
}

func usesPackage(component *Component, provider *model.Schema) bool {
	return provider != nil && slices.ContainsFunc(component.Body.Resources, func(r *Resource) bool {
		return r.Component != nil && usesPackage(r.Component, provider) || r.Schema.Package.Name == provider.Package.Name
	})
}

// providersFor lists the providers that a call passes on: those that its `providers` names, and each default one that it does not replace there.
func (l *lowerer) providersFor(item model.Path) []model.Path {
	text := []byte(hclfile.KeptArgument(l.module.Original.ResourceAt(item).Kept, model.ProvidersKey) + "\n")
	parsed, _ := hclfile.ParseExpression(text) // what does not parse is no object
	var named, replaced []string
	if object, isObject := parsed.(*hclsyntax.ObjectConsExpr); isObject {
		for _, entry := range object.Items {
			// Old code has both sides in quotes.
			inside, outside := strings.Trim(string(entry.KeyExpr.Range().SliceBytes(text)), `"`), strings.Trim(string(entry.ValueExpr.Range().SliceBytes(text)), `"`)
			name, _, hasAlias := strings.Cut(outside, ".")
			isDeclared := slices.ContainsFunc(l.scope.Providers(), func(other model.Path) bool { return l.providerAddress(other) == outside })
			if strings.Contains(inside, ".") || hasAlias && !isDeclared {
				l.diagnostics = append(l.diagnostics, model.LeftOutf(item.Key(model.KeptKey).Key(model.ProvidersKey),
					"A component takes one provider for each package, so Formwork cannot pass %s as %s.", outside, inside))
				continue
			}
			named, replaced = append(named, outside), append(replaced, inside, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(l.scope.Providers()), func(other model.Path) bool {
		address := l.providerAddress(other)
		return !slices.Contains(named, address) && (slices.Contains(replaced, address) || !l.scope.ResourceAt(other).AsksToBeDefault())
	})
}

// providerAddress returns what `providers` calls some settings, such as `aws.west`.
func (l *lowerer) providerAddress(item model.Path) string {
	settings := l.module.Original.ResourceAt(item)
	_, name := model.SplitTerraformType(settings.Type)
	name = cmp.Or(settings.Options.Field(model.ProviderEdition).Literal(), name)
	return strings.TrimSuffix(name+"."+settings.Options.Field(model.ProviderAlias).Literal(), ".")
}
