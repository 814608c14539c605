package model

import (
	"strings"

	"formwork/internal/gitaddress"
	"formwork/internal/modulesource"
)

// In a schema's key these lead from a module's type to what a call asks for: a version or a constraint, or a Git ref.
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

// VersionOf returns what a call's `version` says in code. The catalog's name for a version is there only if a registry knows it too.
func (s *Scope) VersionOf(call *Resource) string {
	schema := s.Schemas.ByType[call.SchemaKey()]
	if schema == nil || schema.TerraformModule == nil || call.Source != "" {
		return call.Version
	}
	if module := schema.TerraformModule; call.Version == "" || call.Version == module.CatalogVersion {
		return module.Version
	}
	return call.Version
}
