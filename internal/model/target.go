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

// LanguageNames lists the targets that need nothing beside the resources, as a deployment needs its settings.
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

// Gives reports whether a target has the type. Pulumi has no type for a module, which becomes a component instead.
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

// TypesLacking lists the project's known types that have no code in a target, and counts those that have.
// What only sets up the deployment counts when there is nothing else, or where the target refuses it.
func (s *Scope) TypesLacking(target string) (lacking []string, others int) {
	onlySetup := !slices.ContainsFunc(s.Project.Resources, func(r Resource) bool { return !r.IsSetup() })
	for _, resource := range s.Project.Resources {
		switch schema := s.Schemas.ByType[resource.SchemaKey()]; {
		case resource.IsSetup() && !onlySetup && (target != InfraManager || resource.IsDeployment()), slices.Contains(lacking, resource.Type):
		case resource.IsModule() && !IsTerraformTarget(target) && !s.hasCodeOf(&resource), !resource.IsModule() && schema != nil && !schema.Gives(target):
			lacking = append(lacking, resource.Type)
		default:
			others++
		}
	}
	return lacking, others
}

// hasCodeOf reports whether the module of a call is at hand, so that Pulumi's targets can translate it.
func (s *Scope) hasCodeOf(call *Resource) bool {
	schema := s.Schemas.ByType[call.SchemaKey()]
	if schema == nil || schema.TerraformModule == nil || schema.TerraformModule.Unmet != "" {
		return false
	}
	return !schema.TerraformModule.IsInterface || s.Project.ModuleOf(call.Type) == nil
}

// WholeIn returns the first of the targets that has code for all of the project's types, or "".
func (s *Scope) WholeIn(targets ...string) string {
	for _, target := range targets {
		if lacking, _ := s.TypesLacking(target); lacking == nil {
			return target
		}
	}
	return ""
}
