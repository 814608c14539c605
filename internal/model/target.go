package model

import "slices"

// Target is a language or a service that code can be generated for.
type Target struct {
	// Name is what commands and routes call it.
	Name  string
	Label string
}

// Targets lists the targets in the order in which they are offered.
var Targets = []Target{
	{"yaml", "YAML"},
	{"typescript", "TypeScript"},
	{"python", "Python"},
	{"go", "Go"},
	{"csharp", "C#"},
	{"java", "Java"},
	{"hcl", "HCL"},
	{InfraManager, "Infra Manager"},
}

// TargetNames lists the names of the Targets.
func TargetNames() []string {
	names := make([]string, len(Targets))
	for i, target := range Targets {
		names[i] = target.Name
	}
	return names
}

// LanguageNames is TargetNames without InfraManager, which needs a deployment's settings beside the resources.
func LanguageNames() []string {
	return slices.DeleteFunc(TargetNames(), func(name string) bool { return name == InfraManager })
}

// TargetLabel returns what people call a target.
func TargetLabel(name string) string {
	if i := slices.IndexFunc(Targets, func(target Target) bool { return target.Name == name }); i >= 0 {
		return Targets[i].Label
	}
	return name
}

// IsTerraformTarget reports whether a target runs Terraform. The others run Pulumi.
func IsTerraformTarget(name string) bool { return name == HCLSource || name == InfraManager }

// Gives reports whether the type can be written in a target.
// For a module in Pulumi it is false, although the module's code may be translated to a component.
func (s *Schema) Gives(target string) bool {
	switch {
	case s.Type == DeploymentType:
		return target == InfraManager
	case s.TerraformKind == TerraformBackend:
		return target == HCLSource
	case IsTerraformTarget(target):
		return s.Terraform != nil
	}
	return s.TerraformKind == "" && s.TerraformModule == nil || s.Pulumi != nil || s.HasTwin
}
