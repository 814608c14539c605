package model

import (
	"cmp"
	"strconv"
	"strings"
)

// ModulePrefix starts the type of a resource that calls a Terraform module, as in `module:network`.
const ModulePrefix = "module:"

// Module is a Terraform module as a project or a catalog stores it: as text, from which its schema is read.
type Module struct {
	Name string `json:"name"`
	// Source is what a `module` block's `source` says.
	Source string `json:"source,omitempty"`
	// Files is empty when all that is known of the module is its source.
	Files []ModuleFile `json:"files"`
}

// MaxModuleSize is the most bytes that a Module's files may have together.
const MaxModuleSize = 2 << 20

// FreeModuleName returns a valid module name that is not taken, and is as close as possible to the wanted one.
func FreeModuleName(wanted string, isTaken func(name string) bool) string {
	wanted = cmp.Or(strings.TrimLeft(notInSlug.ReplaceAllString(wanted, "-"), "-."), "module")
	name := wanted[:min(len(wanted), maxSlug)]
	for n := 2; isTaken(name); n++ {
		number := "-" + strconv.Itoa(n)
		name = wanted[:min(len(wanted), maxSlug-len(number))] + number
	}
	return name
}

// PastedModuleFile names pasted text variables.tf, or variables.tf.json when it is JSON.
func PastedModuleFile(text string) ModuleFile {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return ModuleFile{Name: "variables.tf.json", Text: text}
	}
	return ModuleFile{Name: "variables.tf", Text: text}
}

// ModuleOf returns the project's own module of that type, or nil.
func (p *Project) ModuleOf(typeName string) *Module {
	for i := range p.Modules {
		if ModulePrefix+p.Modules[i].Name == typeName {
			return &p.Modules[i]
		}
	}
	return nil
}

// ModuleFile is a file directly in a module's folder.
type ModuleFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// ModuleInfo is the part of a schema that only modules have.
type ModuleInfo struct {
	Source string `json:"source"`
	// NamesSource is true where the module's formwork.yaml has a source.
	NamesSource bool `json:"-"`
	// Version is what calls ask a registry for, or "".
	Version string `json:"version,omitempty"`
	// CatalogVersion is the catalog's name for this version: a number, a Git ref, or "". CatalogVersions are all that it has, newest first.
	CatalogVersion  string   `json:"catalogVersion,omitempty"`
	CatalogVersions []string `json:"catalogVersions,omitempty"`
	// Unmet is set when the catalog lacks the version that a call asks for. It is a sentence that says which version is used instead.
	Unmet string `json:"unmet,omitempty"`
	// Form is nil for a module with no formwork.yaml.
	Form *Form `json:"form,omitempty"`
	// FormFault says where and why a formwork.yaml was passed over.
	FormFault string `json:"formFault,omitempty"`
	// Files are what the schema was read from. They stay on the server.
	Files []ModuleFile `json:"-"`
	// IsInterface is true where Files declare inputs and outputs, and nothing that could be deployed.
	IsInterface bool `json:"isInterface,omitempty"`
	// Bundled means that Files are the whole module, and that a download includes them in the folder Source.
	Bundled bool `json:"bundled,omitempty"`
	// InPlace means that the module already exists in the folder Source, relative to where the code is written.
	InPlace bool `json:"-"`
}

// ModulesDisplayName is what pages call the package that all modules are listed under.
const ModulesDisplayName = "Terraform modules"

// HCLSource is the Language of Source that came from Terraform. It equals that target's name.
const HCLSource = "hcl"

// ModuleArguments have a meaning of their own in a `module` block, so no input can have one of these names.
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
	if own := s.Project.ModuleOf(call.Type); call.Source == "" && own != nil && own.Source != "" {
		return own.Source
	}
	if schema := s.Schemas.For(call); call.Source == "" && schema != nil && schema.TerraformModule != nil {
		return schema.TerraformModule.Source
	}
	return call.Source
}
