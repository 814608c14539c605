package model

import (
	"slices"
	"strings"
)

// TerraformMapping says how a resource is written in Terraform. It lists differences only: a field
// with no entry is an attribute of the same name, unless the mapping is Exhaustive.
type TerraformMapping struct {
	// Type is the Terraform resource type.
	Type     string            `json:"type"`
	Provider TerraformProvider `json:"provider"`
	// Exhaustive means that Terraform lacks every field with no entry. A mapping that outlives the
	// schema it was written for needs this, or the fields of a later version would be guessed.
	Exhaustive bool `json:"exhaustive,omitempty"`
	// IsPaired means that the mapping was worked out from the provider's schema, and not written by hand.
	IsPaired bool `json:"paired,omitempty"`
	// Fields is keyed by a definition's token, then by property name. The resource's own token holds its inputs.
	Fields map[string]map[string]TerraformField `json:"fields,omitempty"`
	// Outputs holds the outputs that are not read from where the input of the same name is written.
	Outputs map[string]TerraformField `json:"outputs,omitempty"`
	// Lacking lists inputs that Terraform lacks although Fields has them.
	// That happens where one object of the schema stands for two different blocks. The paths may hold `[*]`.
	Lacking []Path `json:"lacking,omitempty"`
	// Required lists the arguments that only Terraform requires, and that have no Fallback. Each is
	// the path of an object among the inputs, and then Terraform's name.
	Required []Path `json:"required,omitempty"`
	// Constants are arguments whose text never varies.
	Constants map[string]string `json:"constants,omitempty"`
	// Objects are the objects among the arguments that must be written even when they are empty.
	Objects  []Path             `json:"objects,omitempty"`
	Response *TerraformResponse `json:"response,omitempty"`
	// ByID is the argument that takes a resource's ID in the data source of the same type.
	ByID string `json:"byId,omitempty"`
	// ImportQuery follows a resource's ID in an `import` block, after a question mark.
	ImportQuery string `json:"importQuery,omitempty"`
	// Timeouts is set where a Pulumi resource's option of that name has a place in Terraform.
	Timeouts *TerraformTimeouts `json:"timeouts,omitempty"`
}

// TerraformTimeouts describes a resource's `timeouts`.
type TerraformTimeouts struct {
	Keys []string `json:"keys"`
	// Argument asks for `timeouts = { … }` instead of a block.
	Argument bool `json:"argument,omitempty"`
}

// TerraformProvider is an entry of `required_providers`, with the way to sign in to it.
type TerraformProvider struct {
	Name    string `json:"name"`
	Source  string `json:"source"`
	Version string `json:"version,omitempty"`
	// Environment names the environment variables that hold the provider's credentials.
	Environment []string `json:"environment,omitempty"`
	// Login is the command that signs in, as its words.
	Login []string `json:"login,omitempty"`
	// Blocks must be in the `provider` block, even if empty. Arguments are the other settings that it requires.
	Blocks    []string `json:"blocks,omitempty"`
	Arguments []string `json:"arguments,omitempty"`
	// Probed means that the provider itself was asked for its rules.
	Probed bool `json:"probed,omitempty"`
}

// TerraformField says where Terraform keeps a property, and in what form.
type TerraformField struct {
	// At is Terraform's name, or a path of keys such as `body.properties.template`.
	At Path `json:"at,omitempty"`
	// Block asks for block syntax: one block for an object, one for each item of a list, and a
	// labelled one for each entry of a map.
	Block      bool                `json:"block,omitempty"`
	Collection TerraformCollection `json:"collection,omitempty"`
	// Fallback is set where Terraform requires what the schema lets people leave out.
	Fallback TerraformFallback `json:"fallback,omitempty"`
	// Default is Terraform's, where the package has put another in its place.
	Default *Value `json:"default,omitempty"`
	// WriteOnly marks an argument that Terraform keeps out of its state, which needs release 1.11.
	WriteOnly bool `json:"writeOnly,omitempty"`
	// ID is set where the property names another resource and Terraform wants that resource's ID.
	ID *TerraformID `json:"id,omitempty"`
}

// TerraformCollection says how Terraform holds a value, where the schema's type does not.
type TerraformCollection string

// The collections.
const (
	TerraformSet       TerraformCollection = "set"       // a list with no order and no repeats
	TerraformListOfOne TerraformCollection = "listOfOne" // a single value, held in a list
	TerraformSetOfOne  TerraformCollection = "setOfOne"  // a single block, held in a set
)

// TerraformFallback says what is written for a property that is not set.
type TerraformFallback string

// The fallbacks.
const (
	FallBackToName     TerraformFallback = "name"     // the resource's logical name
	FallBackToVariable TerraformFallback = "variable" // a new variable
	FallBackToNull     TerraformFallback = "null"     // null, as an object type wants all of its attributes
)

// TerraformID turns a resource's name into its ID.
type TerraformID struct {
	// A reference to this Output of a resource with this Token becomes one to that resource's ID.
	Token  string `json:"token"`
	Output string `json:"output"`
	// Any other name is appended to this Attribute of a DataSource, after the Separator.
	DataSource string `json:"dataSource"`
	Attribute  string `json:"attribute"`
	Separator  string `json:"separator"`
}

// TerraformResponse describes a resource whose Attribute holds parts of an API's response, under
// the API's own names. Only the parts whose paths are listed in Argument are there.
type TerraformResponse struct {
	Attribute string `json:"attribute"`
	Argument  string `json:"argument"`
}

// Field returns the mapping of a definition's property, and whether Terraform has that property.
func (m *TerraformMapping) Field(token, name string) (TerraformField, bool) {
	field, listed := m.Fields[token][name]
	return field.named(name), listed || !m.Exhaustive
}

// Lacks reports whether a path among the inputs matches one of Lacking.
func (m *TerraformMapping) Lacks(place Path) bool {
	return slices.ContainsFunc(m.Lacking, func(pattern Path) bool { return pattern.Matches(place) })
}

// Property returns the definition's property that Terraform knows by that name, or nil.
func (m *TerraformMapping) Property(definition *Definition, name string) *Property {
	listed := m.Fields[definition.Token]
	for _, property := range definition.Properties {
		field, isListed := listed[property.Name]
		known := property.Name
		if len(field.At) > 0 {
			known = field.Name()
		}
		if known == name && (isListed || !m.Exhaustive) {
			return property
		}
	}
	return nil
}

// Output returns the mapping of an output of the resource with that token, and whether Terraform has that output.
func (m *TerraformMapping) Output(token, name string) (TerraformField, bool) {
	if field, listed := m.Outputs[name]; listed || name == IDOutput.Name {
		return field.named(name), true
	}
	field, exists := m.Field(token, name)
	return field, exists && field.ID == nil
}

// ImportID returns what an `import` block calls the resource with that ID. An ID that has a query of its own keeps it.
func (m *TerraformMapping) ImportID(id string) string {
	if m.ImportQuery == "" || strings.Contains(id, "?") {
		return id
	}
	return id + "?" + m.ImportQuery
}

// ImportedID undoes ImportID. It reports false for any other query, which only Terraform would understand.
func (m *TerraformMapping) ImportedID(written string) (id string, ok bool) {
	id, query, hasQuery := strings.Cut(written, "?")
	if m.ImportQuery == "" || !hasQuery {
		return written, true
	}
	return id, id != "" && query == m.ImportQuery
}

// Name returns the name of the argument or block that holds the field.
func (f TerraformField) Name() string { return f.At[0].Key }

func (f TerraformField) named(name string) TerraformField {
	if len(f.At) == 0 {
		f.At = Path{{Key: name}}
	}
	return f
}

// WantsAllMembers reports whether t holds objects that Terraform takes only with all their attributes.
func (m *TerraformMapping) WantsAllMembers(t *Type) bool {
	for _, mapped := range m.Fields[t.Innermost().Token] {
		if mapped.Fallback == FallBackToNull {
			return true
		}
	}
	return false
}

// TakesBlocksToo reports whether an argument of that type may be written as blocks, as a list of such objects may.
func (m *TerraformMapping) TakesBlocksToo(t *Type) bool {
	return t.Kind == ListType && t.Element.Kind == ObjectType && m.WantsAllMembers(t)
}
