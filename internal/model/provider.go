package model

import "strings"

// TerraformKind says which block a Terraform provider's type is written in. It is that block's keyword.
type TerraformKind string

// The kinds.
const (
	TerraformResource TerraformKind = "resource"
	TerraformData     TerraformKind = "data"
	TerraformSettings TerraformKind = "provider"
)

// The starts of the types of data sources, as in `data.aws_vpc`, and of providers' settings, as in `provider.aws`.
const (
	DataPrefix     = "data."
	ProviderPrefix = "provider."
)

// PulumiProviderPrefix starts the type of a Pulumi provider's settings, as in `pulumi:providers:aws`.
const PulumiProviderPrefix = "pulumi:providers:"

// IsProviderType reports whether a type is that of a provider's settings, in either tool.
func IsProviderType(typeName string) bool {
	return strings.HasPrefix(typeName, PulumiProviderPrefix) || strings.HasPrefix(typeName, ProviderPrefix)
}

// CommonTerraformVersion asks for the last release that Terraform and OpenTofu have in common.
const CommonTerraformVersion = ">= 1.5"

// SplitTerraformType returns the kind of a provider's type, and the name that Terraform knows it by.
func SplitTerraformType(typeName string) (TerraformKind, string) {
	if name, is := strings.CutPrefix(typeName, DataPrefix); is {
		return TerraformData, name
	}
	if name, is := strings.CutPrefix(typeName, ProviderPrefix); is {
		return TerraformSettings, name
	}
	return TerraformResource, typeName
}

// ImpliedProvider returns the provider that Terraform assumes for a type's name: `aws` for `aws_vpc`.
func ImpliedProvider(name string) string {
	provider, _, _ := strings.Cut(name, "_")
	return provider
}

// EditionSuffix ends the name of a provider that is an edition of another, as google-beta is of google.
// An edition has all the same types, and some more.
const EditionSuffix = "-beta"

// StableOf returns the provider's name or source without the EditionSuffix.
func StableOf(provider string) string { return strings.TrimSuffix(provider, EditionSuffix) }

// OwnProvider is the source of the provider that is part of Terraform itself, so it has no version and cannot be required.
const OwnProvider = "terraform.io/builtin/terraform"
