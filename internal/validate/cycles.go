package validate

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// maxCycleNames keeps the message about a long cycle readable.
const maxCycleNames = 8

func cycles(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	for _, cycle := range scope.Cycles() {
		closing := cycle[len(cycle)-1]
		trail := []string{scope.Handle(closing).Key}
		for _, item := range cycle[:min(len(cycle), maxCycleNames)] {
			trail = append(trail, scope.Handle(item).Key)
		}
		if len(cycle) > maxCycleNames {
			trail = append(trail, "…")
		}
		var path model.Path
		for _, root := range slices.Backward(model.Values(closing)) {
			_, value := scope.Project.Item(root)
			if found := referenceTo(scope, cycle[0], *value, root); found != nil {
				path = found
			}
		}
		diagnostics = append(diagnostics, model.Errorf(path, "This closes a circle of references: %s. Remove one of them.", strings.Join(trail, " → ")))
	}
	return diagnostics
}

// referenceTo returns the path of the first value inside v that refers to item, or nil.
func referenceTo(scope *model.Scope, item model.Path, v *model.Value, path model.Path) model.Path {
	if v.Is(model.Reference) && slices.Equal(scope.ItemOf(v.Target), item) {
		return path
	} else if v.IsHCL() && slices.ContainsFunc(v.Mentions, func(m model.Mention) bool { return slices.Equal(scope.WithID(m.Item), item) }) {
		return path
	}
	for i := range v.Len() {
		inner := path
		switch v.Kind {
		case model.Map:
			inner = path.Key(v.Entries[i].Key)
		case model.List, model.Call:
			inner = path.Index(i)
		case model.Unset, model.Null, model.Bool, model.Number, model.String, model.Reference, model.Template, model.Source:
		}
		if found := referenceTo(scope, item, v.Nth(i), inner); found != nil {
			return found
		}
	}
	return nil
}
