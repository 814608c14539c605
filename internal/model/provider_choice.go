package model

import (
	"slices"
	"strings"
)

// IsProvider reports whether the resource holds a provider's settings.
func (r *Resource) IsProvider() bool { return IsProviderType(r.Type) }

// IsOn reports whether the resource has that option set to true.
func (r *Resource) IsOn(option string) bool { return r.Options.Field(option).SameScalar(NewBool(true)) }

// AsksToBeDefault reports whether a provider's settings are meant for the resources that choose none.
func (r *Resource) AsksToBeDefault() bool {
	if strings.HasPrefix(r.Type, ProviderPrefix) {
		return !r.HasAlias() && !r.Options.Field(ProviderEdition).IsSet()
	}
	return r.IsProvider() && (r.IsOn(StackConfig) || r.IsOn(DefaultProvider))
}

// HasAlias reports whether a Terraform provider's settings have an alias, as an option or as source text.
func (r *Resource) HasAlias() bool {
	return r.Options.Field(ProviderAlias).IsSet() || NewMap(r.Kept...).Field(ProviderAlias) != nil
}

// Serves reports whether a provider's settings are for the package or the Terraform provider that a resource belongs to.
func (s *Scope) Serves(provider, resource *Resource) bool {
	if !provider.IsProvider() || resource.IsProvider() || resource.IsModule() {
		return false
	}
	return s.SharePlugin(provider, resource)
}

// SharePlugin reports whether two resources, or providers' settings, belong to the same provider in either tool.
func (s *Scope) SharePlugin(a, b *Resource) bool {
	aPackage, aProvider := s.pluginOf(a)
	bPackage, bProvider := s.pluginOf(b)
	return aPackage != "" && aPackage == bPackage || aProvider != "" && StableOf(aProvider) == StableOf(bProvider)
}

// pluginOf names a resource's Pulumi package and its Terraform provider. Either may be unknown.
func (s *Scope) pluginOf(resource *Resource) (pulumiPackage, terraformProvider string) {
	schema := s.Schemas.For(resource)
	if schema == nil {
		if strings.Contains(resource.Type, ":") {
			pulumiPackage, _, _ = strings.Cut(strings.TrimPrefix(resource.Type, PulumiProviderPrefix), ":")
			return pulumiPackage, ""
		}
		_, name := SplitTerraformType(resource.Type)
		return "", ImpliedProvider(name)
	}
	if schema.Terraform != nil {
		terraformProvider = schema.Terraform.Provider.Name
	}
	if schema.TerraformKind == "" {
		pulumiPackage = schema.Package.Name
	} else if schema.Pulumi != nil {
		pulumiPackage = schema.Pulumi.Package.Name
	}
	return pulumiPackage, terraformProvider
}

// ResourceAt returns the resource that a path lies in.
func (s *Scope) ResourceAt(path Path) *Resource { return s.Project.ResourceAt(path) }

// Chosen returns the path of the resource that an option such as Provider or Parent names, or nil.
func (s *Scope) Chosen(resource *Resource, option string) Path {
	if v := resource.Options.Field(option); v.Is(Reference) {
		if item := s.ItemOf(v.Target); item.InResource() {
			return item
		}
	}
	return nil
}

// WholeResource returns the path of the resource that v is a reference to, with no output after it, or nil.
func (s *Scope) WholeResource(v *Value) Path {
	if v = s.Expand(v); v.Is(Reference) && len(v.Target) == 1 {
		if item := s.ItemOf(v.Target); item.InResource() {
			return item
		}
	}
	return nil
}

// Ancestors lists a resource's parent, that one's parent and so on. It stops where they form a circle.
func (s *Scope) Ancestors(resource *Resource) []*Resource {
	var ancestors []*Resource
	for item := s.Chosen(resource, Parent); item != nil && !slices.Contains(ancestors, s.ResourceAt(item)); item = s.Chosen(s.ResourceAt(item), Parent) {
		ancestors = append(ancestors, s.ResourceAt(item))
	}
	return ancestors
}

// Providers lists the paths of the project's providers' settings.
func (s *Scope) Providers() []Path {
	if s.providers == nil {
		s.providers = []Path{}
		for i := range s.Project.Resources {
			if s.Project.Resources[i].IsProvider() {
				s.providers = append(s.providers, ItemPath(ResourcesKey, i))
			}
		}
	}
	return s.providers
}

// DefaultFor returns the path of the first default settings for the provider that a resource, or other settings, belong to.
func (s *Scope) DefaultFor(resource *Resource) Path {
	for _, item := range s.Providers() {
		if provider := s.ResourceAt(item); provider.AsksToBeDefault() && s.SharePlugin(provider, resource) {
			return item
		}
	}
	return nil
}

// ProviderOf returns the path of the settings that a resource is deployed with, or nil, and whether a parent passed them on.
func (s *Scope) ProviderOf(resource *Resource) (item Path, inherited bool) {
	if len(s.Providers()) == 0 || resource.IsProvider() || resource.IsModule() {
		return nil, false
	}
	if chosen := s.Chosen(resource, Provider); chosen != nil && s.ResourceAt(chosen).IsProvider() {
		return chosen, false
	}
	fallback := s.DefaultFor(resource)
	// Pulumi YAML gives a declared default to a resource whatever its parent has.
	if fallback != nil && s.ResourceAt(fallback).IsOn(DefaultProvider) {
		return fallback, false
	}
	for _, ancestor := range s.Ancestors(resource) {
		if chosen := s.Chosen(ancestor, Provider); chosen != nil && s.Serves(s.ResourceAt(chosen), resource) {
			return chosen, true
		}
	}
	return fallback, false
}
