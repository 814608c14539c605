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
