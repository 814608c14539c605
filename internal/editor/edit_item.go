package editor

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
	"formwork/internal/naming"
)

func (e *Editor) selectItem(path model.Path) {
	if name, _ := e.project.Item(path); name == nil {
		path = nil
	} else {
		path = path[:2]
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
	project, item := e.project, model.ItemPath(section, len(e.project.Items(section)))
	switch section {
	case model.ResourcesKey:
		if typeName == model.DeploymentType {
			e.selectItem(e.ensureDeployment())
			return
		}
		project.Resources = append(project.Resources, model.Resource{Name: nameForType(project, typeName), Type: typeName})
	case model.VariablesKey:
		project.Variables = append(project.Variables, model.Variable{Name: freeName(project, "variable"), Type: string(model.StringType)})
	case model.OutputsKey:
		project.Outputs = append(project.Outputs, model.NamedValue{Name: freeName(project, "output")})
	default:
		return
	}
	e.selectItem(item)
	e.effects = Effects{Changed: true, Focus: ControlID(idOf(item.Key(model.NameKey)))}
}

// nameForType names a new resource as its own tool would: `containerApp`, but `s3_bucket`.
func nameForType(project *model.Project, typeName string) string {
	if _, withoutProvider, isTerraform := strings.Cut(typeName, "_"); isTerraform && !strings.Contains(typeName, ":") {
		return numbered(naming.Snake(withoutProvider), project)
	}
	name := model.TokenName(typeName)
	if model.NamesFunction(typeName) {
		name = strings.TrimPrefix(name, "get")
	}
	return freeName(project, name)
}

// freeName returns a name like wanted that no item has.
func freeName(project *model.Project, wanted string) string {
	return numbered(naming.Camel(wanted), project)
}

func numbered(stem string, projects ...*model.Project) string {
	taken := map[string]bool{}
	for _, project := range projects {
		maps.Copy(taken, namesIn(project, model.Sections...))
	}
	name := stem
	for n := 2; taken[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

func namesIn(project *model.Project, sections ...string) map[string]bool {
	names := map[string]bool{}
	for _, item := range project.Items(sections...) {
		name, _ := project.Item(item)
		names[*name] = true
	}
	return names
}

func (e *Editor) rearrangeItems(action Action, item model.Path, order []int, position int) {
	project, section := e.project, item[0].Key
	name, _ := project.Item(item)
	if action == Remove {
		e.effects.Announce = "Removed " + *name + ". Undo brings it back."
		if users := e.usersOf(item); len(users) > 0 {
			e.effects.Announce = "Removed " + *name + ", which is used by " + model.Series(users, "and") + ". Undo brings it back."
		}
	}
	copyName := freeName(project, *name)
	switch section {
	case model.VariablesKey:
		project.Variables = inOrder(project.Variables, order)
	case model.LocalsKey:
		project.Locals = inOrder(project.Locals, order)
	case model.ResourcesKey:
		project.Resources = inOrder(project.Resources, order)
		e.dropUnusedModules()
	case model.OutputsKey:
		project.Outputs = inOrder(project.Outputs, order)
	}
	e.selected = nil
	e.selectItem(model.ItemPath(section, position))
	if action == Duplicate {
		name, _ = project.Item(e.selected)
		*name = copyName
		e.put(e.selected.Key(model.LogicalNameKey), nil)
		e.put(model.OptionsPath(e.selected).Key(model.ImportID), nil)
		e.effects.Focus = ControlID(idOf(e.selected.Key(model.NameKey)))
	}
	e.effects.Changed = true
}

// usersOf names the items that refer to item.
func (e *Editor) usersOf(item model.Path) []string {
	var users []string
	for _, other := range e.project.Items(model.LocalsKey, model.ResourcesKey, model.OutputsKey) {
		if slices.ContainsFunc(e.scope.Dependencies(other), item.HasPrefix) {
			name, _ := e.project.Item(other)
			users = append(users, *name)
		}
	}
	return users
}

// rename has references follow. While the new name is empty or taken, they wait under the last good one.
func (e *Editor) rename(item model.Path, name string) {
	current, _ := e.project.Item(item)
	old := e.memory[item.String()].referredAs
	if old == "" && slices.Equal(e.scope.Named(*current), item) {
		old = *current
	}
	owner := e.scope.Named(name)
	*current = name
	if old != "" && name != "" && (owner == nil || slices.Equal(owner, item)) {
		e.project.RenameReferences(old, name)
		old = ""
	}
	e.memory.update(item, func(m *fieldMemory) { m.referredAs = old })
}
