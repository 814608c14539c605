// Package modulesource tells what kind of address a Terraform module's source is. Package gitaddress reads the Git ones.
package modulesource

import (
	"regexp"

	"formwork/internal/gitaddress"
)

var localSource = regexp.MustCompile(`^(\.{0,2}/|[A-Za-z]:[\\/])`)

// IsLocal reports whether a module's source is a folder.
func IsLocal(source string) bool { return localSource.MatchString(source) }

// registryAddress matches `[host/]namespace/name/provider[//folder]`.
var registryAddress = regexp.MustCompile(`^(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?/)?[\w-]+/[\w-]+/[a-z0-9]+(?://.*)?$`)

// IsRegistry reports whether a module's source is an address in a registry, the only kind that takes a version.
func IsRegistry(source string) bool {
	_, isGit := gitaddress.Parse(source)
	return !isGit && registryAddress.MatchString(source)
}
