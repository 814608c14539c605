package editor

import (
	"slices"

	"formwork/internal/model"
)

// WithoutSecrets returns the project as autosaves hold it, and the places of what it leaves out.
func (e *Editor) WithoutSecrets() (project *model.Project, leftOut []string) {
	return e.problems.parsed.Finder().Without(e.scope)
}

// ForOthers is WithoutSecrets for links, snippets and a playground's host.
func (e *Editor) ForOthers() (project *model.Project, leftOut []string) {
	return e.problems.parsed.Finder().ForOthers(e.scope)
}

// KnowsSecrets is false while inputs wait for the schema that says which of them are secret.
func (e *Editor) KnowsSecrets() bool {
	return !slices.ContainsFunc(e.project.Resources, func(r model.Resource) bool {
		return !e.asked[r.SchemaKey()] && r.Inputs.Len()+len(r.Kept)+len(r.SetAside) > 0
	})
}

// UnknownTypes lists the project's types that the catalog was asked about and lacks.
func (e *Editor) UnknownTypes() []string {
	var unknown []string
	for _, resource := range e.project.Resources {
		if e.asked[resource.SchemaKey()] && e.schemas.For(&resource) == nil && !slices.Contains(unknown, resource.Type) {
			unknown = append(unknown, resource.Type)
		}
	}
	return unknown
}
