// Package tfregistry gets a Terraform module from a registry, by the module registry protocol:
// https://opentofu.org/docs/internals/module-registry-protocol/.
package tfregistry

import tfaddr "github.com/hashicorp/terraform-registry-address"

// Address is `[host/]namespace/name/provider[//folder]`. With no host it is at Terraform's public registry.
type Address = tfaddr.Module

// Parse reads a module's source, if it is a registry's address.
func Parse(source string) (_ Address, isRegistry bool) {
	address, err := tfaddr.ParseModuleSource(source)
	return address, err == nil
}
