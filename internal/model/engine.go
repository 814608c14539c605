package model

import (
	"slices"
	"strings"
)

// The types of built-in variables, whose values the deployment knows by itself. They are spelled as in Pulumi YAML.
const (
	StackName        = "pulumi.stack"
	ProjectName      = "pulumi.project"
	OrganizationName = "pulumi.organization"
	WorkingDirectory = "pulumi.cwd"
	RootDirectory    = "pulumi.rootDirectory"
)

// BuiltInTypes lists the types of built-in variables. Their values are all text.
var BuiltInTypes = []string{StackName, ProjectName, OrganizationName, WorkingDirectory, RootDirectory}

// IsBuiltIn reports whether the variable has one of BuiltInTypes.
func (v *Variable) IsBuiltIn() bool { return slices.Contains(BuiltInTypes, v.Type) }

// StackReference is the type that reads another Pulumi stack, whose outputs it has in the map StackOutputs.
const (
	StackReference = "pulumi:pulumi:StackReference"
	StackOutputs   = "outputs"
)

// documentEndings end the names of the inputs that providers parse as JSON.
var documentEndings = []string{"policy", "policydata", "json", "document", "definition", "definitions", "pattern"}

// IsDocument reports whether the provider compares this input as JSON, so that spacing and the order of keys change nothing.
// Schemas do not say, so it goes by the name.
func (p *Property) IsDocument() bool {
	name := strings.ToLower(p.Name)
	return slices.ContainsFunc(documentEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}
