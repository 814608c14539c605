package editor

import (
	"slices"

	"formwork/internal/model"
)

// WithoutSecrets returns the project as links and autosaves hold it, and the places of what it leaves out.
func (e *Editor) WithoutSecrets() (project *model.Project, leftOut []string) {
	project = e.clone().project
	for _, d := range e.problems.all {
		if !d.Exposed {
			continue
		}
		path := e.scope.WrittenAt(d.Path)
		if _, root := project.Item(path); (*root).At(path[3:]).IsSet() {
			*root = (*root).With(path[3:], nil)
			leftOut = append(leftOut, e.project.Place(path))
		}
	}
	return project, leftOut
}

// KnowsSecrets is false while inputs wait for the schema that says which of them are secret.
func (e *Editor) KnowsSecrets() bool {
	return !slices.ContainsFunc(e.project.Resources, func(r model.Resource) bool { return !e.asked[r.Type] && r.Inputs.Len() > 0 })
}

// UnknownTypes lists the project's types that the catalog was asked about and lacks.
func (e *Editor) UnknownTypes() []string {
	var unknown []string
	for _, resource := range e.project.Resources {
		if e.asked[resource.Type] && e.schemas.ByType[resource.Type] == nil && !slices.Contains(unknown, resource.Type) {
			unknown = append(unknown, resource.Type)
		}
	}
	return unknown
}
