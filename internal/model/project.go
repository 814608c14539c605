package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Project is everything a person has configured.
type Project struct {
	Name        string
	Description string
	Variables   []Variable
	Locals      []NamedValue
	Resources   []Resource
	Outputs     []NamedValue
	// Modules are those that travel with the project. They hide the catalog's of the same name.
	Modules []Module
	// Locked is what the lock file beside imported Terraform said.
	Locked []LockedProvider
	// Kept holds top-level sections of an imported file that Formwork does not understand, as Source.
	Kept []Entry
	// Own is nil unless the project was read from Terraform or Pulumi YAML.
	Own *OwnFiles
}

// LockedProvider is the version that `init` chose for the provider with that address.
type LockedProvider struct{ Source, Version string }

var notInSlug = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

// maxSlug is the longest name that Pulumi allows a project.
const maxSlug = 100

// Slug returns the name as manifests, folders and headers can hold it.
func (p *Project) Slug() string {
	slug := notInSlug.ReplaceAllString(p.Name, "-")
	return cmp.Or(strings.Trim(slug[:min(len(slug), maxSlug)], "-."), "project")
}

// Resource is one configured resource.
type Resource struct {
	ID ItemID
	// Name is its label in Terraform, so resources of different types can share one.
	Name string
	// AutoName marks a new call of a module whose form still gives it its name.
	AutoName bool
	// LogicalName, when set, is what the deployment's state calls it instead of Name.
	LogicalName string
	// Type is as the person wrote it.
	Type    string
	Comment string
	// Source and Version are a module call's. Source, when set, replaces the module's own.
	Source, Version string
	Inputs          *Value
	// Options is an object; Schema.Options describes it.
	Options *Value
	// Kept holds imported settings beside the inputs that Formwork does not understand, as Source.
	Kept []Entry
	// SetAside holds what fields had before their kind was switched.
	SetAside []Aside
	Origin   Origin
}

// StateName is the name that the deployment's state knows the resource by.
func (r *Resource) StateName() string { return cmp.Or(r.LogicalName, r.Name) }

// NamedValue is an output or a local.
type NamedValue struct {
	ID      ItemID
	Name    string
	Comment string
	Value   *Value
	// Kept holds an output's imported settings that Formwork does not understand, as Source.
	Kept []Entry
	// SetAside holds what fields had before their kind was switched.
	SetAside []Aside
	Origin   Origin
}

// The keys of a path into a project, as in `resources[0].inputs.location`.
const (
	VariablesKey = "variables"
	LocalsKey    = "locals"
	ResourcesKey = "resources"
	OutputsKey   = "outputs"

	NameKey        = "name"
	AutoNameKey    = "autoName"
	LogicalNameKey = "logicalName"
	TypeKey        = "type"
	DescriptionKey = "description"
	CommentKey     = "comment"
	SecretKey      = "secret"
	InputsKey      = "inputs"
	OptionsKey     = "options"
	DefaultKey     = "default"
	ValueKey       = "value"
	ModulesKey     = "modules"
	SourceKey      = "source"
	VersionKey     = "version"
	UntypedKey     = "untyped"
	LockedKey      = "locked"
	KeptKey        = "kept"
)

// Sections lists the keys under which a project holds items.
var Sections = []string{VariablesKey, LocalsKey, ResourcesKey, OutputsKey}

// KeptValues starts the key under which a line of a variables file is kept when its variable is not an item, as in `tfvars.tags`.
const KeptValues = "tfvars"

// ValuePath is the path of the value that Item returns.
func ValuePath(item Path) Path {
	switch section := item.Section(); {
	case InOptions(item):
		return OptionsPath(item)
	case InValidations(item):
		return item.Item().Key(ValidationsKey)
	case section == ResourcesKey:
		return item.Item().Key(InputsKey)
	case section == VariablesKey && !InGivenValue(item):
		return item.Item().Key(DefaultKey)
	}
	return item.Item().Key(ValueKey)
}

// Place spells path for people, by name and key: `api.tags.team` for `resources[2].inputs.tags[0]`.
func (p *Project) Place(path Path) string {
	name, _ := p.Item(path)
	if len(path) == 2 && path.Section() == KeptKey {
		return path[1].Key
	} else if name == nil {
		return path.String()
	}
	place := Path{{Key: *name}}
	// An address tells apart the items that share a name.
	address := p.Address(path)
	if !path.InOutput() && address.Prefix != "" && address.Label == *name && p.countNamed(*name) > 1 {
		place = Path{{Key: address.String(), IsAddress: true}}
	}
	if !path.HasPrefix(ValuePath(path)) {
		return place.String()
	}
	if InOptions(path) || InValidations(path) {
		place = place.Key(path.Part())
	}
	return place.Join(p.Keys(path)).String()
}

// Keys returns the steps of a path inside its item's value, with each map row's key in place of its position.
func (p *Project) Keys(path Path) (keys Path) {
	_, root := p.Item(path)
	value := *root
	for _, step := range path.Field() {
		if i := value.Position(step); i >= 0 && value.Kind == Map {
			keys = append(keys, Step{Key: value.Entries[i].Key})
		} else if !value.Is(Call) {
			keys = append(keys, step)
		}
		value = value.Child(step)
	}
	return keys
}

func (p *Project) countNamed(name string) (count int) {
	for i := range p.Variables {
		if p.Variables[i].Name == name {
			count++
		}
	}
	for i := range p.Locals {
		if p.Locals[i].Name == name {
			count++
		}
	}
	for i := range p.Resources {
		if p.Resources[i].Name == name {
			count++
		}
	}
	return count
}

// Copy returns a project whose lists and items can be changed. Values never change, so they are shared.
func (p *Project) Copy() *Project {
	project := *p
	project.Variables = slices.Clone(p.Variables)
	project.Locals = slices.Clone(p.Locals)
	project.Resources = slices.Clone(p.Resources)
	project.Outputs = slices.Clone(p.Outputs)
	project.Modules = slices.Clone(p.Modules)
	return &project
}

// ValueAt returns what is entered at a path inside an item's value, or the kept setting there.
func (p *Project) ValueAt(path Path) *Value {
	if _, root := p.Item(path); root != nil && path.HasPrefix(ValuePath(path)) {
		return (*root).At(path.Field())
	} else if IsKept(path) {
		return NewMap(*p.KeptBy(path)...).Child(path.Last())
	}
	return nil
}

// IsKept reports whether path is that of a kept setting of an item or of the project.
func IsKept(path Path) bool {
	isOfProject, isOfItem := len(path) == 2, path.IsTopField()
	return (isOfProject || isOfItem) && path.Parent().Last() == Step{Key: KeptKey}
}

// Contents returns all that an item holds as one value, for walking: its values and its kept settings.
// With no item it returns the project's kept settings.
func (p *Project) Contents(item Path) *Value {
	all := NewList(NewMap(*p.KeptBy(item)...))
	if item != nil {
		for _, path := range Values(item) {
			_, root := p.Item(path)
			all.Items = append(all.Items, *root)
		}
	}
	return all
}
