package model

import (
	"net/url"
	"path"
	"strings"
)

// ModulePrefix starts the type of a resource that calls a Terraform module, as in `module:network`.
const ModulePrefix = "module:"

// Module is a Terraform module as a project or a catalog stores it: as text, from which its schema is read.
type Module struct {
	Name string `json:"name"`
	// Source is what a `module` block's `source` says.
	Source string       `json:"source,omitempty"`
	Files  []ModuleFile `json:"files"`
}

// ModuleFile is a file directly in a module's folder.
type ModuleFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// ModuleInfo is the part of a schema that only modules have.
type ModuleInfo struct {
	Source string `json:"source"`
	// Files are what the schema was read from. They stay on the server.
	Files []ModuleFile `json:"-"`
	// Bundled means that Files are the whole module, and that downloads hold them at Source.
	Bundled bool `json:"bundled,omitempty"`
}

// ModulesDisplayName is what pages call the package that all modules are listed under.
const ModulesDisplayName = "Terraform modules"

// HCLSource is the Language of Source that came from Terraform. It equals that target's name.
const HCLSource = "hcl"

// ModuleArguments have a meaning of their own in a `module` block, so no input is called by one.
var ModuleArguments = []string{"count", "depends_on", "for_each", "lifecycle", "locals", "providers", "source", "version"}

// DefaultModuleSource is where a module with no source is expected, from the root module.
func DefaultModuleSource(name string) string { return "./modules/" + name }

// NewModuleSchema returns the schema of a module with no inputs and no outputs.
func NewModuleSchema(name, source string) *Schema {
	return &Schema{
		Definition:      Definition{Token: ModulePrefix + name},
		Type:            ModulePrefix + name,
		Package:         Package{Name: "module", DisplayName: ModulesDisplayName},
		Definitions:     map[string]*Definition{},
		Terraform:       &TerraformMapping{Type: "module"},
		TerraformModule: &ModuleInfo{Source: source},
	}
}

// IsModule reports whether the resource calls a module.
func (r *Resource) IsModule() bool { return strings.HasPrefix(r.Type, ModulePrefix) }

// SourceOf returns where the module that a resource calls comes from: the call's own source, else the module's.
func (s *Scope) SourceOf(call *Resource) string {
	if schema := s.Schemas.ByType[call.Type]; call.Source == "" && schema != nil && schema.TerraformModule != nil {
		return schema.TerraformModule.Source
	}
	return call.Source
}

// GitSource is a folder of a Git repository at some revision.
type GitSource struct{ Repo, Directory, Ref string }

// ParseGitSource reads a module source such as `git::https://host/repo.git//folder?ref=v1`.
func ParseGitSource(source string) (git GitSource, isGit bool) {
	address, forced := strings.CutPrefix(source, "git::")
	address, query, _ := strings.Cut(address, "?")
	parameters, _ := url.ParseQuery(query) // what can be read is enough
	scheme, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		scheme, rest = "", address
	}
	git.Repo, git.Directory, _ = strings.Cut(rest, "//")
	git.Ref = parameters.Get("ref")
	isHosted := strings.HasPrefix(git.Repo, "github.com/") || strings.HasPrefix(git.Repo, "bitbucket.org/")
	switch {
	case hasScheme:
		git.Repo = scheme + "://" + git.Repo
		return git, forced || isHosted || scheme == "git" || scheme == "ssh" || strings.HasSuffix(git.Repo, ".git")
	case isHosted:
		git.Repo = "https://" + git.Repo
	}
	return git, forced || isHosted || strings.HasPrefix(git.Repo, "git@")
}

// String spells the source as a `module` block takes it.
func (g GitSource) String() string {
	source := "git::" + g.Repo
	if directory := strings.Trim(g.Directory, "/"); directory != "" {
		source += "//" + directory
	}
	if g.Ref != "" {
		source += "?ref=" + strings.ReplaceAll(url.QueryEscape(g.Ref), "%2F", "/")
	}
	return source
}

// ModuleName is what a module from there is called by default: its folder's name.
func (g GitSource) ModuleName() string {
	return strings.TrimSuffix(path.Base(path.Join(strings.ReplaceAll(g.Repo, ":", "/"), g.Directory)), ".git")
}
