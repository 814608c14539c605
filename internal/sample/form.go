package sample

import (
	"formwork/internal/check"
	"formwork/internal/edit"
	"formwork/internal/model"
)

// asNewCall makes the project's one resource what the module's form would make of those inputs.
func asNewCall(project *model.Project, schema *model.Schema) *model.Project {
	call := model.ItemPath(model.ResourcesKey, 0)
	if project = edit.StartCall(project, call, schema); !project.Resources[0].AutoName {
		return project
	}
	scope := model.NewScope(project, model.Schemas{ByType: map[string]*model.Schema{project.Resources[0].SchemaKey(): schema}})
	name, _ := check.New(scope, check.Surroundings{}).OfInputs(call, schema.Form().Name) // without one, the call is named for its module
	return edit.Rename(project, call, edit.AutoName(project, call, name).Resources[0].Name)
}

func (s *sampler) isHidden(place model.Path) bool {
	return s.schema.Form() != nil && s.schema.Form().Hides(place)
}
