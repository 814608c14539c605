package validate

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

func names(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	outputs := map[string]bool{}
	for _, item := range scope.Project.Items(model.Sections...) {
		name, _ := scope.Project.Item(item)
		path := item.Key(model.NameKey)
		switch isOutput := item[0].Key == model.OutputsKey; {
		case *name == "":
			diagnostics = append(diagnostics, missing(path, "Enter a name."))
		case isOutput && outputs[*name]:
			diagnostics = append(diagnostics, model.Errorf(path, "Another output is called %q. Choose a different name.", *name))
		case isOutput:
			outputs[*name] = true
		case !item.HasPrefix(scope.Named(*name)):
			other := strings.TrimSuffix(scope.Named(*name)[0].Key, "s")
			diagnostics = append(diagnostics, model.Errorf(path, "A %s is already called %q. Choose a different name.", other, *name))
		case item[0].Key == model.VariablesKey && strings.Contains(*name, ":"):
			diagnostics = append(diagnostics, model.Errorf(path, "Remove the colon. Pulumi reads what comes before one as a provider's name."))
		}
	}
	return append(diagnostics, stateNames(scope)...)
}

// stateNames finds resources that have names of their own but would be one resource in the state.
func stateNames(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	first := map[[2]string]string{}
	for i, resource := range scope.Project.Resources {
		key := [2]string{resource.Type, resource.StateName()}
		if schema := scope.Schemas.ByType[resource.Type]; schema != nil {
			key[0] = schema.Token
		}
		other, taken := first[key]
		if !taken {
			first[key] = resource.Name
		} else if other != resource.Name {
			diagnostics = append(diagnostics, model.Errorf(model.ItemPath(model.ResourcesKey, i).Key(model.LogicalNameKey),
				"%s has the same type and the same name in the state, %q. Choose a different one.", other, key[1]))
		}
	}
	return diagnostics
}

// maxCycleNames keeps the message about a long cycle readable.
const maxCycleNames = 8

func cycles(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	_, found := scope.Order()
	for _, cycle := range found {
		closing := cycle[len(cycle)-1]
		name, _ := scope.Project.Item(closing)
		trail := []string{*name}
		for _, item := range cycle[:min(len(cycle), maxCycleNames)] {
			next, _ := scope.Project.Item(item)
			trail = append(trail, *next)
		}
		if len(cycle) > maxCycleNames {
			trail = append(trail, "…")
		}
		var path model.Path
		for _, root := range slices.Backward(model.Values(closing)) {
			_, value := scope.Project.Item(root)
			if found := referenceTo(trail[1], *value, root); found != nil {
				path = found
			}
		}
		diagnostics = append(diagnostics, model.Errorf(path, "This closes a circle of references: %s. Remove one of them.", strings.Join(trail, " → ")))
	}
	return diagnostics
}

// referenceTo returns the path of the first value inside v that refers to name, or nil.
func referenceTo(name string, v *model.Value, path model.Path) model.Path {
	if v.Is(model.Reference) && v.Target[0].Key == name {
		return path
	}
	for i := range v.Len() {
		inner := path
		switch v.Kind {
		case model.Map:
			inner = path.Key(v.Entries[i].Key)
		case model.List, model.Call:
			inner = path.Index(i)
		}
		if found := referenceTo(name, v.Child(model.Step{Index: i, IsIndex: true}), inner); found != nil {
			return found
		}
	}
	return nil
}

func missing(path model.Path, message string) model.Diagnostic {
	return model.Diagnostic{Severity: model.Error, Path: path, Message: message, Missing: true}
}
