package validate

import (
	"slices"

	"formwork/internal/model"
)

// renames warns of each resource and variable whose name differs from the one in its file. A deployment would replace such a resource.
func renames(scope *model.Scope) (diagnostics []model.Diagnostic) {
	project := scope.Project
	for i, variable := range project.Variables {
		item := model.ItemPath(model.VariablesKey, i)
		if old := project.FirstName(item); old != "" && old != variable.Name {
			diagnostics = append(diagnostics, model.Warningf(item.Key(model.NameKey), "What sets %s from outside these files needs the new name too, such as a -var-file or a stack's configuration.", old))
		}
	}
	for i := 0; project.Own != nil && i < len(project.Resources); i++ {
		resource, item := &project.Resources[i], model.ItemPath(model.ResourcesKey, i)
		old, aliases := project.FirstName(item), resource.Options.Field(model.Aliases)
		isRenamedInState := old != "" && old != resource.Name && resource.LogicalName == ""
		if !isRenamedInState || resource.IsExisting() || resource.IsOn(model.StackConfig) || !takesAliases(scope, resource) {
			continue
		}
		isTaken := slices.ContainsFunc(project.Resources, func(other model.Resource) bool { return other.Type == resource.Type && other.StateName() == old })
		earlier := model.NewList()
		if aliases.Is(model.List) {
			earlier = aliases.ShallowCopy()
		}
		if slices.ContainsFunc(earlier.Items, func(alias *model.Value) bool { return alias.Literal() == old }) {
			continue
		}
		warning, label := model.Warningf(item.Key(model.NameKey), "If %s is deployed, this name destroys it and makes a new one.", old), "Add a moved block"
		if project.Own.Language == model.YAMLSource {
			label = "Add an alias"
		}
		if earlier.Items = append(earlier.Items, model.NewString(old)); !isTaken {
			warning.Fix = &model.Fix{Label: label, At: model.OptionsPath(item).Key(model.Aliases), Value: earlier}
		}
		diagnostics = append(diagnostics, warning)
	}
	return diagnostics
}

func takesAliases(scope *model.Scope, resource *model.Resource) bool {
	schema := scope.Schemas.For(resource)
	return resource.IsModule() || schema != nil && schema.Options().Property(model.Aliases) != nil
}
