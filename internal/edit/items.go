package edit

import (
	"formwork/internal/link"
	"formwork/internal/model"
)

// AddResource returns the project with the resource at its end, and that item's path.
func AddResource(project *model.Project, resource model.Resource) (*model.Project, model.Path) {
	project = link.Bind(project)
	project.Resources = append(project.Resources, resource)
	return added(project, model.ItemPath(model.ResourcesKey, len(project.Resources)-1))
}

// AddVariable is AddResource for a variable.
func AddVariable(project *model.Project, variable model.Variable) (*model.Project, model.Path) {
	project = link.Bind(project)
	project.Variables = append(project.Variables, variable)
	return added(project, model.ItemPath(model.VariablesKey, len(project.Variables)-1))
}

// AddLocal is AddResource for a local.
func AddLocal(project *model.Project, local model.NamedValue) (*model.Project, model.Path) {
	project = link.Bind(project)
	project.Locals = append(project.Locals, local)
	return added(project, model.ItemPath(model.LocalsKey, len(project.Locals)-1))
}

// AddOutput is AddResource for an output.
func AddOutput(project *model.Project, output model.NamedValue) (*model.Project, model.Path) {
	project = link.Bind(project)
	project.Outputs = append(project.Outputs, output)
	return added(project, model.ItemPath(model.OutputsKey, len(project.Outputs)-1))
}

func added(project *model.Project, item model.Path) (*model.Project, model.Path) {
	*project.ID(item) = model.NewItemID()
	return link.Respell(project), item
}

// Rename gives an item any name, even one that is empty or taken. References to this item follow, and references to a namesake do not.
func Rename(before *model.Project, item model.Path, to string) *model.Project {
	project := before.Copy()
	name, _ := project.Item(item)
	if *name = to; item.InResource() {
		project.ResourceAt(item).AutoName = false
	}
	if item.InVariable() {
		project = renameDeploymentValues(before, project)
	}
	return link.Respell(project)
}

// Reorder rearranges a section. Each entry of order is the old position of the item that goes there.
// An item that order leaves out is deleted. One that it repeats is copied, and references stay with the first.
func Reorder(project *model.Project, section string, order []int) *model.Project {
	project = link.Bind(project)
	switch section {
	case model.VariablesKey:
		project.Variables = InOrder(project.Variables, order)
	case model.LocalsKey:
		project.Locals = InOrder(project.Locals, order)
	case model.ResourcesKey:
		project.Resources = InOrder(project.Resources, order)
		dropUnusedModules(project)
	case model.OutputsKey:
		project.Outputs = InOrder(project.Outputs, order)
	}
	seen := map[int]bool{}
	for i, old := range order {
		if seen[old] {
			project = setApart(project, model.ItemPath(section, i))
		}
		seen[old] = true
	}
	return link.Respell(project)
}

// setApart gives a copied item its own name and ID, and drops what would tie it to the original in the state.
func setApart(project *model.Project, item model.Path) *model.Project {
	name, _ := project.Item(item)
	*name, *project.ID(item) = Numbered(*name, project), model.NewItemID()
	origin := project.OriginOf(item)
	origin.Key, origin.CopyOf, origin.ValueFile = "", origin.Key+origin.CopyOf, ""
	if !item.InResource() {
		return project
	}
	project.ResourceAt(item).LogicalName = ""
	project = Set(project, model.OptionsPath(item).Key(model.Aliases), nil)
	return Set(project, model.OptionsPath(item).Key(model.ImportID), nil)
}

// InOrder returns the items at the given positions.
func InOrder[T any](items []T, order []int) []T {
	if len(items) == 0 {
		return nil
	}
	result := make([]T, len(order))
	for i, old := range order {
		result[i] = items[old]
	}
	return result
}
