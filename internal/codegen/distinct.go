package codegen

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// withDistinctNames gives variables, locals and resources the one set of names that Pulumi has for them.
// Variables keep theirs, as they are the stack's interface, and a resource keeps its own in the state.
func withDistinctNames(scope *model.Scope) *model.Scope {
	items, uses := scope.Project.Items(model.Referable...), map[string]int{}
	for _, name := range link.KeptNames(scope.Project.Kept, model.YAMLSource) {
		uses[name]++
	}
	for _, item := range items {
		name, _ := scope.Project.Item(item)
		uses[*name]++
	}
	unspellable := link.Unspellable(scope)
	shared := slices.DeleteFunc(items, func(item model.Path) bool {
		name, _ := scope.Project.Item(item)
		return uses[*name] == 1 && !slices.Contains(unspellable, *scope.Project.ID(item)) || item.InVariable()
	})
	if len(shared) == 0 {
		return scope
	}
	// Counting on from a stem's last number keeps thousands of namesakes from trying all the earlier ones.
	project, lastNumber := scope.Project.Copy(), map[string]int{}
	for _, item := range shared {
		name, _ := project.Item(item)
		stem := *name + "_" + model.LocalAddress
		if item.InResource() {
			resource := project.ResourceAt(item)
			stem, resource.LogicalName = qualifiedName(resource), resource.StateName()
		}
		stem = model.ASCIILabel(stem)
		free := stem
		for uses[free] > 0 {
			lastNumber[stem] = max(lastNumber[stem]+1, 2)
			free = stem + "_" + strconv.Itoa(lastNumber[stem])
		}
		*name, uses[free] = free, 1
	}
	return model.NewScope(link.Respell(project), scope.Schemas)
}

// qualifiedName returns a name such as `subnet_main` for `aws_subnet.main`.
func qualifiedName(resource *model.Resource) string {
	if _, thing, found := strings.Cut(resource.Type, "_"); found && !strings.Contains(resource.Type, ":") {
		return thing + "_" + resource.Name
	}
	return resource.Name + "_" + naming.Snake(model.TokenName(resource.Type))
}

// unspellableVariables reports those that YAML source text uses but cannot name. They cannot be given another name.
func unspellableVariables(scope *model.Scope) (diagnostics []model.Diagnostic) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(link.Unspellable(scope)))) {
		diagnostics = append(diagnostics, model.Errorf(scope.WithID(id).Key(model.NameKey), "Source text uses this, and cannot hold this name. Use only letters, digits, _ and -."))
	}
	return diagnostics
}
