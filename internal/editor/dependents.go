package editor

import (
	"reflect"

	"formwork/internal/model"
)

// dependents returns the selected item and those that need it, by the text of their paths.
func (s *session) dependents() map[string]bool {
	if s.problems.users == nil {
		s.problems.users = map[string][]string{}
		for _, item := range s.project.Items(model.Sections...) {
			for _, dependency := range s.scope.Dependencies(item) {
				s.problems.users[dependency.String()] = append(s.problems.users[dependency.String()], item.String())
			}
		}
	}
	dependents := map[string]bool{}
	for queue := []string{s.selected.String()}; len(queue) > 0; queue = queue[1:] {
		if !dependents[queue[0]] {
			dependents[queue[0]], queue = true, append(queue, s.problems.users[queue[0]]...)
		}
	}
	return dependents
}

// differsOnlyInSelected reports whether the project is an earlier one with another value, default or inputs in the selected item.
func (s *session) differsOnlyInSelected(earlier *model.Project) bool {
	if name, _ := earlier.Item(s.selected); name == nil {
		return false
	}
	parts := []model.Path{model.ValuePath(s.selected)}
	if s.selected.InVariable() {
		parts = append(parts, s.selected.Key(model.ValueKey))
	}
	restored := s.project.Copy()
	for _, part := range parts {
		_, was := earlier.Item(part)
		_, is := restored.Item(part)
		*is = *was
	}
	// This is quick, since the two share all values.
	return reflect.DeepEqual(restored, earlier)
}
