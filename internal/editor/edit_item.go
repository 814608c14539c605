package editor

import (
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/english"
	"formwork/internal/model"
)

func (e *Editor) selectItem(path model.Path) {
	if name, _ := e.project.Item(path); name == nil {
		path = nil
	} else {
		path = path.Item()
	}
	if !slices.Equal(path, e.selected) {
		e.selected, e.filter = path, ""
	}
}

// reveal brings a field into view from anywhere in the project.
func (e *Editor) reveal(path model.Path) {
	e.selectItem(path)
	e.filter = ""
	for end := 3; end < len(path); end++ {
		e.keepOpen(path[:end])
	}
	e.show(path)
	e.redraw(nil)
	if trail := e.view.trail(path); len(trail) > 0 {
		e.effects.Focus = ControlID(trail[len(trail)-1].ID)
	}
}

func (e *Editor) show(path model.Path) {
	e.keepOpen(path)
	e.effects.Focus = ControlID(idOf(path))
}

func (e *Editor) addItem(section, typeName string) {
	var item model.Path
	switch {
	case section == model.ResourcesKey && typeName == model.DeploymentType:
		e.selectItem(e.ensureDeployment())
		return
	case section == model.ResourcesKey:
		item = e.added(edit.AddResource(e.project, model.Resource{Name: edit.NameForType(e.project, typeName), Type: typeName}))
		e.awaitForm(item)
	case section == model.VariablesKey:
		item = e.added(edit.AddVariable(e.project, model.Variable{Name: edit.FreeName(e.project, "variable"), Type: string(model.StringType)}))
	case section == model.LocalsKey:
		item = e.added(edit.AddLocal(e.project, model.NamedValue{Name: edit.FreeName(e.project, "local")}))
	case section == model.OutputsKey:
		item = e.added(edit.AddOutput(e.project, model.NamedValue{Name: edit.FreeName(e.project, "output")}))
	default:
		return
	}
	e.selectItem(item)
	e.itemFilter = ""
	e.effects.Focus = ControlID(idOf(item.Key(model.NameKey)))
	if strings.HasPrefix(typeName, model.BackendPrefix) {
		e.effects.Focus = idOf(model.ValuePath(item)) // its form shows no name
	}
}

// added moves on to a project that has a new item, which can be referred to at once.
func (e *Editor) added(project *model.Project, item model.Path) model.Path {
	e.scope = model.NewScope(project, e.schemas)
	e.change(project)
	return item
}

func (e *Editor) rearrangeItems(action Action, item model.Path, order []int, position int) {
	if name, _ := e.project.Item(item); action == Remove {
		e.effects.Announce = "Removed " + *name + ". Undo brings it back."
		if users := e.usersOf(item); len(users) > 0 {
			e.effects.Announce = "Removed " + *name + ", which is used by " + english.Series(users, "and") + ". Undo brings it back."
		}
	}
	e.change(edit.Reorder(e.project, item.Section(), order))
	e.selected = nil
	if e.selectItem(model.ItemPath(item.Section(), position)); action == Duplicate {
		e.effects.Focus = ControlID(idOf(e.selected.Key(model.NameKey)))
	}
}

// usersOf names the items that refer to item.
func (e *Editor) usersOf(item model.Path) []string {
	var users []string
	for _, other := range e.project.Items(model.LocalsKey, model.ResourcesKey, model.OutputsKey) {
		if slices.ContainsFunc(e.scope.Dependencies(other), item.HasPrefix) {
			users = append(users, e.project.Place(other))
		}
	}
	return users
}
