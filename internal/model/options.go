package model

import (
	"regexp"
	"slices"
	"strings"
)

// The options of a resource.
const (
	DependsOn           = "dependsOn"
	Protect             = "protect"
	IgnoreChanges       = "ignoreChanges"
	CreateBeforeDestroy = "createBeforeDestroy"
	ImportID            = "importId"
	ExistingID          = "existingId"
)

// AllInputs is the item of IgnoreChanges that stands for every input.
const AllInputs = "*"

var plainTruth = &Type{Kind: BooleanType, Plain: true}

var options = []*Property{
	{
		Name: DependsOn, Type: &Type{Kind: ListType, Element: &Type{Kind: ResourceType}},
		Description: "Resources to wait for, beside those that the inputs refer to.",
	},
	{Name: Protect, Type: plainTruth, Description: "Refuses any deployment that would delete the resource."},
	{
		Name: IgnoreChanges, Type: &Type{Kind: ListType, Element: plainText},
		Description: "Inputs that are set once, and then left as they are. Write a path such as tags.owner, or * for all.",
	},
	{
		Name: CreateBeforeDestroy, Type: plainTruth,
		Description: "Whether a replacement is made before the old resource goes. Unless told, Pulumi does that and Terraform does not.",
	},
	{Name: ImportID, Title: "Import by ID", Type: plainText, Description: "Takes over the resource that has this ID, instead of creating one."},
	{Name: ExistingID, Title: "Look up by ID", Type: anyText, Description: "Only reads the resource that has this ID, so it needs no inputs and is never changed."},
}

// Options describes the options that a resource of this type can have.
func (s *Schema) Options() *Definition {
	offered := options
	switch {
	case s.Lookup, s.TerraformKind == TerraformSettings, s.Type == DeploymentType:
		offered = nil
	case s.TerraformModule != nil, s.TerraformKind == TerraformData:
		offered = options[:1]
	case s.Component:
		offered = options[:2]
	}
	return &Definition{Token: "Options", Properties: offered}
}

// IsExisting reports whether the resource is only read, by its ID.
func (r *Resource) IsExisting() bool { return r.Options.Field(ExistingID).IsSet() }

// OptionsPath is the path of a resource's options.
func OptionsPath(item Path) Path { return item[:2].Key(OptionsKey) }

// InOptions reports whether path lies in a resource's options.
func InOptions(path Path) bool {
	return len(path) > 2 && path[0].Key == ResourcesKey && path[2] == Step{Key: OptionsKey}
}

// Values returns the paths of an item's values: its inputs, default or value, then a resource's options.
func Values(item Path) []Path {
	if item[0].Key == ResourcesKey {
		return []Path{ValuePath(item[:2]), OptionsPath(item)}
	}
	return []Path{ValuePath(item)}
}

// References lists the targets of the references in all of an item's values.
func (p *Project) References(item Path) []Path {
	var targets []Path
	for _, path := range Values(item) {
		_, value := p.Item(path)
		targets = slices.Concat(targets, (*value).References())
	}
	return targets
}

var functionType = regexp.MustCompile(`^[^:]+(:[^:]+)?:[a-z][^:]*$`)

// NamesFunction reports whether a type is spelled as Pulumi's functions are, with a name in lower case.
func NamesFunction(typeName string) bool {
	return functionType.MatchString(typeName) && !strings.HasPrefix(typeName, ModulePrefix) && !IsPulumiOwn(typeName)
}

// IsPulumiOwn reports whether a type is the engine's, as explicit providers and stack references are.
func IsPulumiOwn(typeName string) bool { return strings.HasPrefix(typeName, "pulumi:") }
