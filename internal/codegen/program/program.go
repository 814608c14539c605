// Package program lowers a project to the tree that every emitter prints.
//
// Order, references, secrets, union members and each value's type are settled here, so that an
// emitter chooses only syntax. Wrong input is lowered too, typed by its own shape; the validator
// reports it.
package program

import "formwork/internal/model"

// Program is a lowered project.
type Program struct {
	// Name holds only letters, digits and `-_.`, and is never empty.
	Name        string
	Description string
	Variables   []*Variable
	// Resources come after those they refer to.
	Resources []*Resource
	Outputs   []*Output
	// Packages are those that the resources use, each once, by name. A Version may be empty.
	Packages []model.Package

	// Emptied is true when the project has only what Terraform alone can have, and the target is Pulumi's.
	Emptied bool

	// Locals are empty unless the target declares them. Other targets get their values where they are used.
	Locals []*Output
	// Kept holds source text, and is empty unless it is in the target's language.
	Kept []model.Entry
	// ItemAt returns the path of the item that kept HCL means by an address, or nil.
	ItemAt func(model.Address) model.Path
}

// Variable is a value given at deployment time.
type Variable struct {
	Path        model.Path
	Name        string
	Description string
	// Type is a primitive or a list of one.
	Type   *model.Type
	Secret bool
	// Default is a literal of Type, or nil.
	Default Expr
	// Used is false when nothing refers to the variable.
	Used bool
	Kept []model.Entry
}

// Resource is one declaration. When its Schema is a Lookup, it is a call of that function.
type Resource struct {
	Path model.Path
	// Name is the person's name for it, from which emitters derive an identifier.
	Name string
	// LogicalName must reach the deployment's state unchanged.
	LogicalName string
	Comment     string
	// Schema is made up from the type's name, with no inputs, when the catalog lacks the type.
	Schema *model.Schema
	// DataSource is the schema of Terraform's data source for a resource that is looked up by its ID, or nil.
	DataSource *model.Schema
	// Inputs has no fields when the resource is looked up by its ID.
	Inputs  *Object
	Options Options
	// Source and Version are a module call's. A call's Source is never empty.
	Source, Version string
	// Used is false when nothing refers to the resource.
	Used bool
	// Kept holds source text, and is empty unless it is in the target's language.
	Kept []model.Entry
}

// Options are a resource's. One that is not set is nil.
type Options struct {
	// Path holds each option under its key in package model.
	Path model.Path
	// DependsOn are declared earlier, and in Pulumi's targets none is a Lookup.
	DependsOn           []*Resource
	Protect             *Bool
	CreateBeforeDestroy *Bool
	// IgnoreChanges are paths of inputs under the schema's names, or model.AllInputs.
	IgnoreChanges []*String
	ImportID      *String
	// ExistingID gives text. With it the resource is only read, and DependsOn is the only other option.
	ExistingID Expr
}

// Output is a value that the deployment exports.
type Output struct {
	Path  model.Path
	Name  string
	Value Expr
	// Secret is true when the value draws on a secret variable or output.
	Secret bool
	Kept   []model.Entry
}
