package secrets

import (
	"slices"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/model"
)

// giveInputValues hands each of the deployments' input values to the variables of that name, and returns the rest.
func (s *search) giveInputValues(resources []model.Resource) (stray []*node) {
	for i := range resources {
		deployment := &resources[i]
		if !deployment.IsDeployment() {
			continue
		}
		values := s.scope.Expand(deployment.Inputs.Field(blueprint.InputValues))
		if !values.Is(model.Map) {
			stray = append(stray, s.tree(values))
			continue
		}
		for _, entry := range values.Entries {
			row, isGiven := keyed(entry.Key, s.tree(entry.Value)), false
			name, _, _ := strings.Cut(entry.Key, model.SharedNameMark)
			for _, t := range s.named {
				if t.isVariable && t.name == name {
					t.rows, isGiven = append(t.rows, row), true
				}
			}
			if isRepeated := values.Field(entry.Key) != entry.Value; !isGiven || isRepeated {
				stray = append(stray, row)
			}
		}
	}
	return stray
}

// strayInputValues searches the deployment's input values that belong to no variable of the project.
// One may belong to a secret variable that was deleted, or whose name is being typed, so it is left out to be safe.
// Where a module is deployed by itself, the values are that module's inputs.
func (s *search) strayInputValues(rows []*node) {
	if len(rows) == 0 {
		return
	}
	_, settings := blueprint.Deployment(s.scope)
	root := blueprint.RootCall(s.scope)
	mayBeSecret := root == nil && !settings.Field(blueprint.SourceSetting).IsSet() ||
		slices.ContainsFunc(s.named, func(t *namedValue) bool { return t.isVariable && t.isUsedAsSecret && t.rows == nil })
	for _, row := range rows {
		if root != nil {
			call := s.scope.ResourceAt(root)
			p := inputsOf(call.Type, s.scope.Schemas.For(call))
			s.walk(newNode(object, row), p)
		}
		if mayBeSecret {
			s.walk(row, destination{traits: traits{level: whole, name: row.key, isDoubtful: true}})
		}
	}
	s.finish()
}

// repository notes a Git address with credentials in a deployment's source.
func (s *search) repository(deployment *model.Resource) {
	v := deployment.Inputs
	for _, key := range []string{blueprint.SourceSetting, blueprint.GitSetting, "repo"} {
		v = s.scope.Expand(v.Field(key))
	}
	if safe, _ := withoutCredentials(v.Literal()); safe != v.Literal() {
		s.repositories = append(s.repositories, v)
	}
}
