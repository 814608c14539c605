package editor

import (
	"slices"

	"formwork/internal/model"
)

// FirstWholeTarget returns the first of the targets that has code for all of the project's types, or "".
func FirstWholeTarget(scope *model.Scope, targets ...string) string {
	for _, target := range targets {
		if lacking, _ := typesLacking(scope, target); lacking == nil {
			return target
		}
	}
	return ""
}

// typesLacking lists the project's known types that have no code in a target, and counts the resources that have some.
func typesLacking(scope *model.Scope, target string) (lacking []string, others int) {
	resources := scope.Project.Resources
	hasOnlySetup := !slices.ContainsFunc(resources, func(r model.Resource) bool { return !r.IsSetup() })
	for i := range resources {
		resource := &resources[i]
		// Targets leave out the setup that is not theirs, except that Infrastructure Manager refuses a backend.
		isRefused := target == model.InfraManager && resource.IsBackend()
		if resource.IsSetup() && !hasOnlySetup && !isRefused || slices.Contains(lacking, resource.Type) {
			continue
		}
		if hasCode(scope, resource, target) {
			others++
		} else {
			lacking = append(lacking, resource.Type)
		}
	}
	return lacking, others
}

func hasCode(scope *model.Scope, resource *model.Resource, target string) bool {
	schema := scope.Schemas.For(resource)
	switch {
	case !resource.IsModule():
		return schema == nil || schema.Gives(target)
	case model.IsTerraformTarget(target):
		return true
	case schema == nil || schema.TerraformModule == nil || schema.TerraformModule.Unmet != "":
		return false
	}
	// Pulumi's targets translate the module's code, which a pasted interface does not have.
	return !schema.TerraformModule.IsInterface || scope.Project.ModuleOf(resource.Type) == nil
}
