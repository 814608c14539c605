package codegen

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/blueprint"
	"formwork/internal/codegen/hcl"
	"formwork/internal/model"
)

// withExternalVariables returns the project with a variable of the root module for each input of a
// module that comes from another deployment. They are source text, since they have no type of ours,
// and their names may be those of resources.
func withExternalVariables(scope *model.Scope) *model.Scope {
	_, settings := blueprint.Deployment(scope)
	external := settings.Field(blueprint.ExternalValues)
	if !external.Is(model.Map) {
		return scope
	}
	project := *scope.Project
	project.Resources, project.Kept = slices.Clone(project.Resources), slices.Clip(project.Kept)
	for _, entry := range external.Entries {
		name, used := entry.Key, false
		value := hclSource("var." + name)
		if item := scope.At(model.Address{Prefix: model.VariableAddress, Label: name}); item != nil {
			value = model.NewReference(model.Path{scope.Handle(item)})
		}
		for i := range project.Resources {
			call := &project.Resources[i]
			schema := scope.Schemas.For(call)
			if call.IsModule() && hclsyntax.ValidIdentifier(name) && !call.Inputs.Field(name).IsSet() && (schema == nil || schema.Property(name) != nil) {
				call.Inputs, used = call.Inputs.With(model.Path{}.Key(name), value), true
			}
		}
		if used && value.Is(model.Source) {
			origin := "The output " + entry.Value.Field(blueprint.FromOutput).Literal() + " of " + entry.Value.Field(blueprint.FromDeployment).Literal() + "."
			declaration := `variable "` + name + "\" {\n  description = " + hcl.Expression(model.NewString(origin)) + "\n}"
			project.Kept = append(project.Kept, model.Entry{Key: value.Text, Value: hclSource(declaration)})
		}
	}
	return model.NewScope(&project, scope.Schemas)
}

// withoutDeploymentInputs returns the project without the values that its deployment's settings replace,
// so that nothing rests on which of the two the service would prefer.
func withoutDeploymentInputs(scope *model.Scope) *model.Scope {
	_, settings := blueprint.Deployment(scope)
	isReplaced := func(name string) bool {
		return settings.Field(blueprint.InputValues).Field(name).IsSet() || settings.Field(blueprint.ExternalValues).Field(name).IsSet()
	}
	project := scope.Project.Copy()
	for i, variable := range project.Variables {
		if isReplaced(variable.Name) {
			project.Variables[i].Value = nil
		}
	}
	project.Kept = slices.DeleteFunc(slices.Clone(project.Kept), func(kept model.Entry) bool {
		name, isValue := strings.CutPrefix(kept.Key, model.KeptValues+".")
		return isValue && isReplaced(name)
	})
	return model.NewScope(project, scope.Schemas)
}

func hclSource(text string) *model.Value {
	return &model.Value{Kind: model.Source, Language: model.HCLSource, Text: text}
}
