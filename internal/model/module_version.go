package model

import (
	"strings"

	"formwork/internal/gitaddress"
	"formwork/internal/modulesource"
)

// In a schema's key, one of these separates a module's type from the version, the constraint or the Git ref that a call asks for.
const (
	VersionMark = "@"
	RefMark     = "?ref="
)

// SchemaKey is what the resource's schema is found under. That is its type and, for a module's call, the version that it asks for,
// as in `module:network@~> 2.0`. Only the catalog works out which version that is.
func (r *Resource) SchemaKey() string {
	if !r.IsModule() {
		return r.Type
	}
	if git, isGit := gitaddress.Parse(r.Source); isGit {
		return r.Type + RefMark + git.Ref
	} else if r.Version != "" || r.Source != "" && !modulesource.IsLocal(r.Source) {
		return r.Type + VersionMark + r.Version
	}
	return r.Type
}

// TypeInKey returns the type that a schema's key starts with.
func TypeInKey(key string) string {
	if end := strings.IndexAny(key, "@?"); end >= 0 && strings.HasPrefix(key, ModulePrefix) {
		return key[:end]
	}
	return key
}

// NewResource returns a resource of the schema's type. A call names its module's version, and so keeps it when a newer one is added.
func (s *Schema) NewResource(name string) Resource {
	resource := Resource{Name: name, Type: s.Type}
	if s.TerraformModule != nil {
		resource.Version = s.TerraformModule.CatalogVersion
	}
	return resource
}

// VersionOf returns the `version` to write in a module's call.
// The catalog's name for a version is written only if the module comes from a registry, since no other source takes one.
func (s *Scope) VersionOf(call *Resource) string {
	schema := s.Schemas.For(call)
	if schema == nil || schema.TerraformModule == nil || call.Source != "" {
		return call.Version
	}
	if module := schema.TerraformModule; call.Version == "" || call.Version == module.CatalogVersion {
		return module.Version
	}
	return call.Version
}
