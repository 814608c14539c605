package model

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// The options of a resource.
const (
	DependsOn           = "dependsOn"
	Protect             = "protect"
	IgnoreChanges       = "ignoreChanges"
	CreateBeforeDestroy = "createBeforeDestroy"
	ImportID            = "importId"
	ExistingID          = "existingId"
	Timeouts            = "timeouts"
	Provider            = "provider"
	Parent              = "parent"
	RetainOnDelete      = "retainOnDelete"
	Aliases             = "aliases"
	PluginVersion       = "pluginVersion"
)

// The options of a provider's settings: two for Terraform's types, and two for Pulumi's.
const (
	ProviderAlias   = "alias"
	ProviderEdition = "edition"
	StackConfig     = "stackConfig"
	DefaultProvider = "defaultProvider"
)

// The keys of Timeouts. Each holds a duration such as 1h30m.
const (
	CreateTimeout = "create"
	UpdateTimeout = "update"
	DeleteTimeout = "delete"
	ReadTimeout   = "read"
)

// AllInputs is the item of IgnoreChanges that stands for every input.
const AllInputs = "*"

// TimeoutKeys lists the keys of Timeouts.
var TimeoutKeys = []string{CreateTimeout, UpdateTimeout, DeleteTimeout, ReadTimeout}

// IsTimeout reports whether both tools read the text as a length of time.
func IsTimeout(text string) bool {
	length, err := time.ParseDuration(text)
	return err == nil && length >= 0
}

var (
	plainTruth    = &Type{Kind: BooleanType, Plain: true}
	wholeResource = &Type{Kind: ResourceType}
)

var timeouts = &Definition{Token: "formwork:options:Timeouts", Properties: []*Property{
	{Name: CreateTimeout, Type: plainText, Description: "How long creating may take, such as 45m or 1h30m."},
	{Name: UpdateTimeout, Type: plainText, Description: "How long updating may take."},
	{Name: DeleteTimeout, Type: plainText, Description: "How long deleting may take."},
	{Name: ReadTimeout, Type: plainText, Description: "How long reading may take."},
}}

var options = []*Property{
	{Name: CountOption, Type: &Type{Kind: IntegerType}, Hidden: true, Description: "How many there are. Inside, count.index tells them apart, from 0."},
	{Name: ForEachOption, Type: Any, Hidden: true, Description: "A map, or a set of texts. Inside, each.key and each.value are the current one."},
	{
		Name: DependsOn, Type: &Type{Kind: ListType, Element: wholeResource},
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
	{Name: Provider, Type: wholeResource, Description: "The provider's settings to use instead of the default ones, such as those for another region."},
	{Name: Parent, Type: wholeResource, Description: "The resource that Pulumi files this one under. It passes on its provider and its protection."},
	{Name: Timeouts, Type: &Type{Kind: ObjectType, Token: timeouts.Token}, Description: "How long to wait for the provider."},
	{Name: RetainOnDelete, Type: plainTruth, Description: "Leaves the resource in the cloud when Pulumi would delete it."},
	{
		Name: Aliases, Title: "Earlier names", Type: &Type{Kind: ListType, Element: plainText},
		Description: "What the state called the resource before, oldest first, so that a new name does not replace it.",
	},
	{Name: PluginVersion, Type: plainText, Hidden: true, Description: "The version of Pulumi's plugin to use instead of the SDK's own."},

	{Name: ProviderAlias, Type: plainText, Description: "With an alias, these settings serve only the resources that choose them as their provider."},
	{Name: ProviderEdition, Type: plainText, Description: "Terraform's name for another edition of the provider that these settings are for, such as google-beta."},
	{
		Name: StackConfig, Title: "Stack configuration", Type: plainTruth,
		Description: "Makes these the default provider's settings. Otherwise they serve only the resources that choose them as their provider.",
	},
	{Name: DefaultProvider, Type: plainTruth, Description: "Declares this provider, and gives it to each resource of its package that chooses no other."},
}

// Options returns the options that a resource of this type can have, as the fields of an object.
func (s *Schema) Options() *Definition {
	names := s.optionNames()
	return &Definition{Token: "Options", Properties: slices.DeleteFunc(slices.Clone(options), func(option *Property) bool { return !slices.Contains(names, option.Name) })}
}

func (s *Schema) optionNames() []string {
	switch {
	case s.Type == DeploymentType, s.TerraformKind == TerraformBackend:
		return nil
	case s.Lookup:
		return []string{CountOption, ForEachOption, Provider}
	case s.TerraformKind == TerraformSettings:
		return []string{ProviderAlias, ProviderEdition}
	case IsProviderType(s.Type):
		return []string{StackConfig, DefaultProvider, DependsOn, Protect, IgnoreChanges, Parent, Aliases, PluginVersion}
	case s.Type == StackReference:
		return []string{DependsOn, Parent}
	case s.TerraformModule != nil:
		return []string{CountOption, ForEachOption, DependsOn, Aliases}
	case s.TerraformKind == TerraformData:
		return []string{CountOption, ForEachOption, DependsOn, Provider}
	case s.Component:
		return []string{DependsOn, Protect, Provider, Parent, Timeouts, RetainOnDelete, Aliases, PluginVersion}
	}
	names := []string{CountOption, ForEachOption, DependsOn, Protect, IgnoreChanges, CreateBeforeDestroy, ImportID, ExistingID, Provider, Parent, RetainOnDelete, Aliases}
	if s.TerraformKind == "" { // Terraform's own types have their timeouts among their inputs
		names = append(names, Timeouts, PluginVersion)
	}
	return names
}

// Defined returns the object or enum with that token, among those of the inputs, the outputs and the options.
func (s *Schema) Defined(token string) *Definition {
	if token == timeouts.Token {
		return timeouts
	}
	if token == Validation.Token {
		return Validation
	}
	return s.Definitions[token]
}

// AppliesToExisting reports whether an option has a meaning for a resource that is only read.
func AppliesToExisting(option string) bool {
	return slices.Contains([]string{CountOption, ForEachOption, ExistingID, DependsOn, Provider, Parent, PluginVersion}, option)
}

// CanBeParent reports whether the resource can be another's parent, for which it needs an entry in Pulumi's state.
func CanBeParent(r *Resource) bool {
	kind, _ := SplitTerraformType(r.Type)
	return kind == TerraformResource && !r.IsModule() && !r.IsSetup() && !r.IsOn(StackConfig) && !NamesFunction(r.Type)
}

// IsExisting reports whether the resource is only read, by its ID.
func (r *Resource) IsExisting() bool { return r.Options.Field(ExistingID).IsSet() }

// OptionsPath is the path of a resource's options.
func OptionsPath(item Path) Path { return item.Item().Key(OptionsKey) }

// InOptions reports whether path lies in a resource's options.
func InOptions(path Path) bool {
	return path.InResource() && path.Part() == OptionsKey
}

// Values returns the paths of all values in an item. A resource has inputs and options.
// A variable has a default, a given value and validations. A local or an output has one value.
func Values(item Path) []Path {
	if item.InResource() {
		return []Path{ValuePath(item.Item()), OptionsPath(item)}
	}
	if item.InVariable() {
		return []Path{ValuePath(item.Item()), item.Item().Key(ValueKey), item.Item().Key(ValidationsKey)}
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
