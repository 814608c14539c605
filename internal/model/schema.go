package model

import (
	"fmt"
	"strings"
)

// Schema is one resource type's slice of its package: all that is needed to edit, check and generate it.
type Schema struct {
	// Definition names the resource. Its Properties are the inputs.
	Definition
	// Type is the short name that people write, such as `harness:Application`.
	Type       string      `json:"type"`
	Package    Package     `json:"package"`
	Deprecated string      `json:"deprecated,omitempty"`
	Outputs    []*Property `json:"outputs,omitempty"`
	// Component marks a resource that has no id.
	Component bool `json:"component,omitempty"`
	// GetTakesState is true when the SDKs' `get` has a parameter for the resource's state, before its options.
	GetTakesState bool `json:"getTakesState,omitempty"`
	// Lookup marks a Pulumi function. It reads something that exists, and leaves nothing in the state.
	Lookup bool `json:"lookup,omitempty"`
	// Overlay marks a resource that the package's SDKs write by hand, so that its schema only approximates them.
	Overlay bool `json:"overlay,omitempty"`
	// Definitions holds every object and enum that the inputs and outputs reach, by token.
	Definitions map[string]*Definition `json:"definitions,omitempty"`
	Rules       []Rule                 `json:"rules,omitempty"`
	Terraform   *TerraformMapping      `json:"terraform,omitempty"`
	// Pulumi is set for a Terraform resource that a Pulumi package bridges. It is that package's
	// schema of the resource, whose own Terraform mapping leads back to this one.
	Pulumi *Schema `json:"-"`
	// HasTwin says that Pulumi would be set, in the copy of a schema that is sent to the browser. Only that copy has Questions.
	HasTwin   bool       `json:"hasTwin,omitempty"`
	Questions *Questions `json:"questions,omitempty"`
	// Unpaired is a message that explains why the type has no counterpart in the other tool.
	Unpaired string `json:"-"`
	// TerraformModule is set for a module.
	TerraformModule *ModuleInfo `json:"terraformModule,omitempty"`
	// TerraformKind is set for a type of a Terraform provider, whose names are all Terraform's own.
	TerraformKind TerraformKind `json:"terraformKind,omitempty"`
	// Guide is the Markdown that follows the description, in which each example is an ExampleFence.
	// ImportGuide is its section on importing.
	Guide       string `json:"guide,omitempty"`
	ImportGuide string `json:"importGuide,omitempty"`
	// Credit names the package that the prose was taken from, if that is not the schema's own.
	Credit string `json:"credit,omitempty"`
	// LacksProse marks a schema that was sent to the browser without its descriptions, which the browser asks for later.
	LacksProse bool `json:"lacksProse,omitempty"`
	// DocsURL is the type's upstream reference page.
	DocsURL string `json:"docsURL,omitempty"`
}

// ExampleFence is the language of a block of code in a guide that holds a Pulumi YAML program.
// The block is empty where the schema has the example only in other languages.
const ExampleFence = "pulumi-example"

// Definition is a named object or enum.
type Definition struct {
	Token string `json:"token"`
	// Module is the token's module after the package's format is applied; it is empty for the index.
	Module      string `json:"module,omitempty"`
	Description string `json:"description,omitempty"`
	// Properties are an object's fields: the required ones, then the rest, each by name.
	Properties []*Property `json:"properties,omitempty"`
	// Underlying and Values describe an enum.
	Underlying TypeKind    `json:"underlying,omitempty"`
	Values     []EnumValue `json:"values,omitempty"`
	// Shadowed marks an enum whose module also has a resource of that name.
	Shadowed bool `json:"shadowed,omitempty"`
	// SDKNames holds, by target, the name that an SDK uses instead of the token's.
	SDKNames map[string]string `json:"sdkNames,omitempty"`
}

// Property is an input, an output or a field of an object.
type Property struct {
	Name        string `json:"name"`
	Type        *Type  `json:"type"`
	Description string `json:"description,omitempty"`
	Required    bool   `json:"required,omitempty"`
	Secret      bool   `json:"secret,omitempty"`
	Deprecated  string `json:"deprecated,omitempty"`
	Default     *Value `json:"default,omitempty"`
	Constant    *Value `json:"constant,omitempty"`
	// Nullable makes null a value like any other, which also satisfies Required.
	Nullable bool `json:"nullable,omitempty"`
	// Title replaces the label that forms derive from Name, and Section is the heading that they put the field under.
	Title   string `json:"title,omitempty"`
	Section string `json:"section,omitempty"`
	// Position is where a module's author declares the field among its neighbours, from 1. It is 0 for all other types.
	Position int `json:"position,omitempty"`
	// Hidden keeps forms from offering the field, unless all fields are asked for.
	Hidden bool `json:"hidden,omitempty"`
	// Rank is higher for an input that is set more often, or an output that is read more often.
	Rank int `json:"rank,omitempty"`
	// Takes lists what the field usually refers to, the commonest type first.
	Takes []Link `json:"takes,omitempty"`
	// Edition names the only edition of the provider that has the field, such as google-beta.
	Edition string `json:"edition,omitempty"`
	// TerraformName is set for a field of a Pulumi package that Formwork made from a provider.
	TerraformName string `json:"-"`
	// OutputOnly marks a field of an object that shares its token with a resource which has no such input.
	OutputOnly bool `json:"outputOnly,omitempty"`
	// SDKNames holds, by target, the name that an SDK uses instead of Name.
	SDKNames map[string]string `json:"sdkNames,omitempty"`
}

// EnumValue is one member of an enum.
type EnumValue struct {
	// Name is the member's name in SDKs. When it is empty they derive one from the value.
	Name        string `json:"name,omitempty"`
	Value       *Value `json:"value"`
	Description string `json:"description,omitempty"`
	Deprecated  string `json:"deprecated,omitempty"`
}

// Name returns what SDKs call the definition: the last part of its token, or Provider for a provider's settings.
func (d *Definition) Name() string {
	if strings.HasPrefix(d.Token, PulumiProviderPrefix) {
		return "Provider"
	}
	return TokenName(d.Token)
}

// Property returns the field or input with that name, or nil.
func (d *Definition) Property(name string) *Property { return propertyNamed(d.Properties, name) }

// Member returns the enum's member that equals v, or nil.
func (d *Definition) Member(v *Value) *EnumValue {
	for i := range d.Values {
		if d.Values[i].Value.SameScalar(v) {
			return &d.Values[i]
		}
	}
	return nil
}

func propertyNamed(properties []*Property, name string) *Property {
	for _, property := range properties {
		if property.Name == name {
			return property
		}
	}
	return nil
}

// TakesArguments reports whether SDKs give a lookup a parameter for its inputs, as they do when it declares any, or an empty set.
func (s *Schema) TakesArguments() bool { return len(s.Properties) > 0 || s.SDKNames["go.Args"] != "" }

// The outputs that Pulumi gives resources, whatever their schema lists.
var (
	IDOutput  = &Property{Name: "id", Type: &Type{Kind: StringType}, Required: true, Description: "The ID that the provider assigns."}
	URNOutput = &Property{Name: "urn", Type: &Type{Kind: StringType}, Required: true, Description: "The resource's name in Pulumi's state."}
)

// AllOutputs lists what a reference can read from the resource.
func (s *Schema) AllOutputs() []*Property {
	if s.TerraformModule != nil || s.TerraformKind != "" || s.Lookup {
		return s.Outputs
	}
	var outputs []*Property
	if !s.Component {
		outputs = append(outputs, IDOutput)
	}
	for _, output := range s.Outputs {
		if output.Name != URNOutput.Name && (s.Component || output.Name != IDOutput.Name) {
			outputs = append(outputs, output)
		}
	}
	return append(outputs, URNOutput)
}

// Schemas holds what the catalog knows about the types that a project names.
type Schemas struct {
	// ByType is keyed by each resource's SchemaKey.
	ByType map[string]*Schema `json:"byType"`
	// Closest suggests a catalog type for each unknown type that resembles one.
	Closest map[string]string `json:"closest,omitempty"`
	// Unreadable says, by type, why one that the project or the catalog has gives no schema.
	Unreadable map[string]string `json:"unreadable,omitempty"`
}

// For returns a resource's schema, or nil when the catalog has none.
func (s Schemas) For(resource *Resource) *Schema { return s.ByType[resource.SchemaKey()] }

// Unknown says that the catalog lacks a type, and what to do about it.
func (s Schemas) Unknown(typeName string) string {
	if reason := s.Unreadable[typeName]; reason != "" {
		return reason
	}
	if typeName == DataPrefix+"terraform_remote_state" {
		return "Formwork has no form for another configuration's state. In Pulumi, read it with a stack reference."
	}
	if closest := s.Closest[typeName]; closest != "" {
		return fmt.Sprintf("Unknown type %q. Did you mean %s?", typeName, closest)
	}
	if strings.HasPrefix(typeName, ModulePrefix) {
		return fmt.Sprintf("Unknown module %q. Paste its variables.tf, or give the call a source. `formwork add` puts a module in the catalog.", typeName)
	}
	return fmt.Sprintf("Unknown type %q. Check its spelling. If the catalog lacks its package, add that with `formwork add`.", typeName)
}

// PropertyNames lists the names of an object's fields.
func (d *Definition) PropertyNames() []string { return propertyNames(d.Properties) }
