package program

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

// PackagesKey is that of a Pulumi YAML program's kept `packages` section.
const PackagesKey = "packages"

// withoutDeclaredPackages drops that section where the target declares each of its packages anyway.
func (l *lowerer) withoutDeclaredPackages(kept []model.Entry) []model.Entry {
	isDeclared := func(name string) bool {
		return slices.ContainsFunc(l.scope.Project.Resources, func(r model.Resource) bool {
			schema := l.scope.Schemas.For(&r)
			return schema != nil && schema.Package.Name == name && schema.Package.Local != nil
		})
	}
	return slices.DeleteFunc(slices.Clone(kept), func(entry model.Entry) bool {
		if entry.Key != PackagesKey || entry.Value.Language != model.YAMLSource || l.language == model.YAMLSource {
			return false
		}
		var sections map[string]any
		err := yaml.Unmarshal([]byte(entry.Value.Text), &sections)
		return err == nil && !slices.ContainsFunc(slices.Collect(maps.Keys(sections)), func(name string) bool { return !isDeclared(name) })
	})
}
