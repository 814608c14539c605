package model

import "slices"

// Language is a target that code can be generated for.
type Language struct {
	// Name is what commands and routes call it.
	Name  string
	Label string
}

// Targets lists the targets in the order in which they are offered.
var Targets = []Language{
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
