// Package program lowers a project to the tree that every emitter prints.
//
// Order, references, secrets, union members and each value's type are settled here, so that an
// emitter chooses only syntax. Wrong input is lowered too, typed by its own shape; the validator
// reports it.
package program

import (
	"slices"
	"time"

	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// Program is a lowered project.
type Program struct {
	// Name holds only letters, digits and `-_.`, and is never empty.
	Name        string
	Description string
	Variables   []*Variable
	// BuiltIns are the variables that the deployment knows by itself.
	BuiltIns []*Variable
	// Resources come after those they refer to, except on a cycle in the hcl target.
	Resources []*Resource
	// Statements are what a programming language runs after reading the variables: the Resources, among locals and checks.
	Statements []Statement
	// Records are the object types that this program's file declares, each after those that it holds.
	Records []*term.Record
	// Components are all that the program calls, directly or not, each after those that it calls itself. Only the root program lists them.
	Components []*Component
	Outputs    []*Output
	// Packages are those that the resources use, each once, by name. A Version may be empty.
	Packages []model.Package

	// Stacks are set after lowering, in Pulumi's targets. The first is the one that the README deploys.
	Stacks []Stack
	// Reads are the files that the program and its components read, where their paths are known. Only the root has any.
	Reads []Read

	// Emptied is true when a Pulumi target has had to leave out all of the project's resources and outputs.
	Emptied bool

	// Settings configure the default providers, in Pulumi's targets.
	Settings []Setting

	// Locals are empty unless the target declares them. Other targets get their values where they are used.
	Locals []*Output
	// Kept holds source text, and is empty unless it is in the target's language.
	Kept []model.Entry
	// Backend says where Terraform keeps its state. It is nil in the other targets.
	Backend *Resource
	// Pins are what the project says about Terraform's providers.
	Pins *pins.Pins
	// ItemWithID returns the path of the item that source text mentions, or nil.
	ItemWithID func(model.ItemID) model.Path
}

// Read is a file or a folder that a program reads when it runs.
type Read = source.Read

// Stack is one deployment's values for the variables.
type Stack struct {
	// From is the variables file that gives it its Name, or "".
	Name, From string
	// Values and Defaults go by the variable's name.
	Values   map[string]Given
	Defaults map[string]*model.Value
}

// Given is a variable's value in a stack.
type Given struct {
	Value    *model.Value
	IsSecret bool
}

// Setting is an entry of Pulumi's configuration that a provider reads, such as `aws:region`.
type Setting struct {
	Path model.Path
	Key  string
	// YAML is the whole entry, as the `config` section of Pulumi.yaml holds it. It is empty for a secret,
	// which only Pulumi can encrypt.
	YAML string
	// IsStructured is true for a list, a map or an object.
	IsStructured bool
}

// PublishedPackages lists the packages whose SDKs come from a registry.
func (p *Program) PublishedPackages() []model.Package {
	return slices.DeleteFunc(slices.Clone(p.Packages), func(pkg model.Package) bool { return pkg.Local != nil })
}

// LocalPackages lists the packages whose SDKs `pulumi install` generates, and adds to the project's manifest.
func (p *Program) LocalPackages() []model.Package {
	return slices.DeleteFunc(slices.Clone(p.Packages), func(pkg model.Package) bool { return pkg.Local == nil })
}

// Variable is a value given at deployment time.
type Variable struct {
	Path        model.Path
	Name        string
	Description string
	Comment     string
	// Binding and Fallback are set in a programming language, which needs neither Type nor Default.
	// The Binding's type is nullable where the variable may stay unset. It is deferred for a secret, and for a component's
	// argument that some call gives an output. Configuration holds a primitive as text, and any other value as JSON.
	Binding *term.Binding
	// Fallback is the default, or nil. It is made of literals, and has the Binding's type, but is never deferred.
	Fallback term.Term
	// Type is a primitive or a list of one, or a map for a resource's WholeInputs. In HCL it may be Any.
	Type   *model.Type
	Secret bool
	// Untyped asks Terraform to take any value.
	Untyped bool
	// BuiltIn is one of model.BuiltInTypes, or empty.
	BuiltIn string
	// Default is a literal of Type, or nil. Only in HCL may it be null.
	Default Expr
	// Optional means that the variable may stay unset, which is how Pulumi's targets write a default of null.
	// Each Reference to such a variable is the whole value of an optional Field, with no Steps and no conversion.
	// That field stays unset when the variable does.
	Optional bool
	// InObject says that the configuration holds the value under model.ValueKey, as YAML needs of an Optional one.
	InObject bool
	// Value is what the deployment gives, or nil. It belongs in a file of settings, so Walk leaves it out.
	// Only HCL has one, since Pulumi's are in Program.Stacks.
	Value Expr
	// IsPresence marks a second reading of a secret variable, as a plain value, which only tells whether it is set. It has no Path.
	IsPresence bool
	// Used is false when nothing refers to the variable.
	Used        bool
	Validations []Validation
	Kept        []model.Entry

	bound *translate.Variable
}

// Resource is one declaration. When its Schema is a Lookup, it is a call of that function.
type Resource struct {
	Path model.Path
	// Name is the person's name for it, from which emitters derive an identifier.
	Name string
	// LogicalName must reach the deployment's state unchanged.
	LogicalName string
	Comment     string
	// Binding is set in a programming language. With Each it is a list of the instances, or a map of them if there is a Key.
	Binding *term.Binding
	// Each repeats the resource. Its terms are never deferred.
	Each *term.Each
	// Key is the current instance's key as text, under for_each.
	Key term.Term
	// InstanceName gives the logical name in a programming language, in place of LogicalName. A lookup has none.
	InstanceName term.Term
	// Component is what a module's call makes, with Arguments for its variables. Such a call has no Inputs.
	Component *Component
	Arguments []Argument
	// Schema is made up from the type's name, with no inputs, when the catalog lacks the type.
	Schema *model.Schema
	// DataSource is the schema of Terraform's data source for a resource that is looked up by its ID, or nil.
	DataSource *model.Schema
	// Inputs has no fields when the resource is looked up by its ID.
	Inputs *Object
	// WholeInputs, when set, is the object that stands in place of Inputs. Only TypeScript has one.
	WholeInputs *Variable
	Options     Options
	// Source and Version are a module call's. A call's Source is never empty.
	Source, Version string
	// Used is false when nothing refers to the resource.
	Used bool
	// Kept holds source text, and is empty unless it is in the target's language.
	Kept []model.Entry
}

// IsCalledAtOnce reports whether this is a lookup that is called in the form that blocks, because a count or a for_each needs its result.
// None of its inputs is deferred then, and it is never inside a component.
func (r *Resource) IsCalledAtOnce() bool {
	held := r.Binding.Type
	if r.Each != nil {
		held = held.Element
	}
	return r.Schema.Lookup && !held.Deferred
}

// NeedsInputs reports whether the code has to pass inputs: some are set, or the SDK requires some.
func (r *Resource) NeedsInputs() bool {
	return len(r.Inputs.Fields) > 0 || slices.ContainsFunc(r.Schema.Properties, func(property *model.Property) bool { return property.Required })
}

// Options holds a resource's options. One that is not set is nil.
type Options struct {
	// Path holds each option under its key in package model.
	Path   model.Path
	Repeat *Repeat
	// DependsOn are declared earlier, and in Pulumi's targets none is a Lookup. One that has an Each stands for all its instances.
	DependsOn           []*Resource
	Protect             *Bool
	CreateBeforeDestroy *Bool
	// IgnoreChanges are paths of inputs under the schema's names, or model.AllInputs.
	IgnoreChanges []*String
	// ImportID and each of Aliases is a String, or in a programming language a Computed text that is never deferred.
	// Such an ID is empty for an instance that is not imported.
	ImportID Expr
	// ExistingID gives text. With it the resource is only read, and has only the options that model.AppliesToExisting.
	ExistingID Expr
	// Provider is nil where the target picks the right one by itself. It is the only option of a Lookup.
	Provider *Resource
	// Providers are those that a component's resources get.
	Providers []*Resource
	// InComponent makes the component that is being built the parent, also of a Lookup.
	InComponent bool
	// Parent, RetainOnDelete and PluginVersion exist only in Pulumi. In HCL a resource gets the options that its parent would pass on.
	Parent         *Resource
	RetainOnDelete *Bool
	PluginVersion  *String
	Timeouts       []Timeout
	// Aliases are earlier logical names. Those from the option come first, oldest first.
	Aliases []Expr

	// IsDefault marks the provider's settings that resources get unless they choose others. Of Pulumi's
	// targets only YAML can say that, and elsewhere each resource names them.
	IsDefault bool
	// Alias and Edition are those of a provider's settings, in HCL.
	Alias, Edition *String
}

// Timeout is how long one operation may take.
type Timeout struct {
	Path model.Path
	// Operation is one of model.TimeoutKeys. Text is how Length was written.
	Operation, Text string
	Length          time.Duration
	// Computed, when set, stands in place of Text and Length. It is text such as 1h30m, never deferred, and null leaves the timeout unset.
	Computed term.Term
}

// InWholeUnits returns the length as a number of the largest unit that divides it, down to a millisecond.
func (t Timeout) InWholeUnits() (count int64, unit time.Duration) {
	for _, unit = range []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond} {
		if t.Length%unit == 0 {
			break
		}
	}
	return int64(t.Length / unit), unit
}

// Output is a value that the deployment exports.
type Output struct {
	Path  model.Path
	Name  string
	Value Expr
	// Secret is true when the value draws on a secret variable or output.
	Secret bool
	// Binding is set for a component's output. Value is then a Computed, whose term has exactly the Binding's type.
	Binding *term.Binding
	Comment string
	Kept    []model.Entry
}
