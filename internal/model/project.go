package model

import (
	"cmp"
	"regexp"
	"strings"
)

// Project is everything a person has configured. Resources, variables and locals share one set of names.
type Project struct {
	Name        string
	Description string
	Variables   []Variable
	Locals      []NamedValue
	Resources   []Resource
	Outputs     []NamedValue
	// Modules are those that travel with the project. They hide the catalog's of the same name.
	Modules []Module
	// Kept holds top-level sections of an imported file that Formwork does not understand, as Source.
	Kept []Entry
}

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
	// Name is what references call it.
	Name string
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
}

// StateName is the name that the deployment's state knows the resource by.
func (r *Resource) StateName() string { return cmp.Or(r.LogicalName, r.Name) }

// Variable is a value that is given at deployment time.
type Variable struct {
	Name string
	// Type is one of VariableTypes.
	Type        string
	Description string
	Secret      bool
	Default     *Value
	// Kept holds imported settings that Formwork does not understand, as Source.
	Kept []Entry
}

// NamedValue is an output or a local.
type NamedValue struct {
	Name  string
	Value *Value
	// Kept holds an output's imported settings that Formwork does not understand, as Source.
	Kept []Entry
}

// The keys of a path into a project, as in `resources[0].inputs.location`.
const (
	VariablesKey = "variables"
	LocalsKey    = "locals"
	ResourcesKey = "resources"
	OutputsKey   = "outputs"

	NameKey        = "name"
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
	KeptKey        = "kept"
)

// Sections lists the keys under which a project holds items.
var Sections = []string{VariablesKey, LocalsKey, ResourcesKey, OutputsKey}

// ItemPath is the path of the i-th variable, local, resource or output.
func ItemPath(section string, i int) Path { return Path{{Key: section}, {Index: i, IsIndex: true}} }

// VariableTypes lists the types that a variable can have.
var VariableTypes = []string{
	"string", "integer", "number", "boolean",
	"list<string>", "list<integer>", "list<number>", "list<boolean>",
}

// ValueType returns the variable's type, or Any when Type is not one of VariableTypes.
func (v *Variable) ValueType() *Type {
	for _, kind := range []TypeKind{StringType, IntegerType, NumberType, BooleanType} {
		switch v.Type {
		case string(kind):
			return &Type{Kind: kind}
		case "list<" + string(kind) + ">":
			return &Type{Kind: ListType, Element: &Type{Kind: kind}}
		}
	}
	return Any
}

// Item returns the name and the value of the variable, local, resource or output that path lies in.
// The value is a variable's default or a resource's inputs, or its options when path lies in those.
// Both are nil when there is no such item.
func (p *Project) Item(path Path) (name *string, value **Value) {
	if len(path) < 2 || !path[1].IsIndex || path[1].Index < 0 {
		return nil, nil
	}
	switch section, i := path[0].Key, path[1].Index; {
	case section == VariablesKey && i < len(p.Variables):
		return &p.Variables[i].Name, &p.Variables[i].Default
	case section == LocalsKey && i < len(p.Locals):
		return &p.Locals[i].Name, &p.Locals[i].Value
	case InOptions(path) && i < len(p.Resources):
		return &p.Resources[i].Name, &p.Resources[i].Options
	case section == ResourcesKey && i < len(p.Resources):
		return &p.Resources[i].Name, &p.Resources[i].Inputs
	case section == OutputsKey && i < len(p.Outputs):
		return &p.Outputs[i].Name, &p.Outputs[i].Value
	}
	return nil, nil
}

// ValuePath is the path of the value that Item returns.
func ValuePath(item Path) Path {
	switch section := item[0].Key; {
	case InOptions(item):
		return OptionsPath(item)
	case section == ResourcesKey:
		return item[:2].Key(InputsKey)
	case section == VariablesKey:
		return item[:2].Key(DefaultKey)
	}
	return item[:2].Key(ValueKey)
}

// Place spells path for people, by name and key: `api.tags.team` for `resources[2].inputs.tags[0]`.
func (p *Project) Place(path Path) string {
	name, root := p.Item(path)
	if len(path) == 2 && path[0].Key == KeptKey {
		return path[1].Key
	} else if name == nil {
		return path.String()
	}
	place := Path{{Key: *name}}
	if !path.HasPrefix(ValuePath(path)) {
		return place.String()
	}
	if InOptions(path) {
		place = place.Key(OptionsKey)
	}
	value := *root
	for _, step := range path[3:] {
		if i := value.Position(step); i >= 0 && value.Kind == Map {
			place = place.Key(value.Entries[i].Key)
		} else if !value.Is(Call) {
			place = append(place, step)
		}
		value = value.Child(step)
	}
	return place.String()
}
