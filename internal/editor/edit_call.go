package editor

import (
	"cmp"
	"slices"

	"formwork/internal/check"
	"formwork/internal/edit"
	"formwork/internal/model"
)

// callEdits keep a module's call in step with the module: its version, and the names, conditions and presets of its form.
type callEdits struct{ *Editor }

// withheldKind is the Kind of a value that is set aside because its field's condition does not hold.
const withheldKind = "when"

// startedCall is edit.StartCall for a call that is alone in its project, with the name that its defaults give.
func startedCall(project *model.Project, call model.Path, schema *model.Schema) *model.Project {
	project = edit.StartCall(project, call, schema)
	scope := model.NewScope(project, model.Schemas{ByType: map[string]*model.Schema{project.ResourceAt(call).SchemaKey(): schema}})
	return autoNamed(check.New(scope, check.Surroundings{}), call)
}

// autoNamed returns the project with the call named as its form says.
// A call that was read from a file keeps its name, since that is its address in the state.
func autoNamed(info *check.Info, item model.Path) *model.Project {
	call := info.Scope.ResourceAt(item)
	form := info.Scope.Schemas.For(call).Form()
	if form == nil || form.Name == "" || !call.AutoName || call.Origin.Key != "" {
		return info.Scope.Project
	}
	name, _ := info.OfInputs(item, form.Name) // without one, the call is named for its module
	return edit.AutoName(info.Scope.Project, item, name)
}

// awaitForm notes that a call is new. Its module's schema may come only later.
func (e callEdits) awaitForm(item model.Path) {
	if e.project.ResourceAt(item).IsModule() {
		e.memory.update(item, func(m *fieldMemory) { m.awaitsForm = true })
	}
}

// startCalls sets up the new calls whose modules' schemas have arrived. It reports whether that changed the project.
func (e callEdits) startCalls() bool {
	before := e.project
	for _, item := range e.project.Items(model.ResourcesKey) {
		if !e.project.ResourceAt(item).IsModule() || !e.memory[item.String()].awaitsForm {
			continue
		}
		if e.pinNewest(item); e.isLoading(item) {
			continue
		}
		e.memory.update(item, func(m *fieldMemory) { m.awaitsForm = false })
		if schema := e.schemas.For(e.project.ResourceAt(item)); schema != nil {
			// The call now names the version that this schema is of.
			started := edit.StartCall(e.project, item, schema)
			key := started.ResourceAt(item).SchemaKey()
			e.schemas.ByType[key], e.asked[key] = schema, true
			e.change(autoNamed(e.infoFor(started), item))
		}
	}
	return e.project != before
}

// followForms applies the consequences of an edit for modules' forms: conditions and automatic names.
// They belong to the same step of the history.
// It reports whether the project changed.
func (e callEdits) followForms(action Action, before *model.Project) bool {
	edited := e.project
	e.startCalls()
	isEdit := !slices.Contains([]Action{Undo, Redo, Reread, Saved, Import}, action)
	if form := e.schema().Form(); form != nil && isEdit {
		e.followConditions(form, before)
		if e.project.ResourceAt(e.selected).AutoName {
			e.change(autoNamed(e.infoFor(e.project), e.selected))
		}
	}
	return e.project != edited
}

// followConditions sets aside the value of each field whose condition an edit has made false, and restores those whose
// condition now holds.
// A value that came from the person's own code is left in place, and stays visible.
func (e callEdits) followConditions(form *model.Form, before *model.Project) {
	position := e.selected.ItemIndex()
	if position >= len(before.Resources) || before.Resources[position].ID != e.project.Resources[position].ID {
		return
	}
	earlier, isFromCode := e.infoFor(before), e.project.Resources[position].Origin.Key != ""
	// One field's value can be another's condition.
	for range form.Fields {
		start, now := e.project, e.infoFor(e.project)
		for _, field := range form.Fields {
			if field.When == "" || form.Fixes(field.At) {
				continue
			}
			path := model.ValuePath(e.selected).Join(field.At)
			if is := truthOf(now, e.selected, field); is < blank {
				e.bringBack(path)
			} else if is == fails && truthOf(earlier, e.selected, field) != fails && (!isFromCode || e.memory[path.String()].touched) {
				e.withhold(path)
			}
		}
		if e.project == start {
			return
		}
	}
}

func (e callEdits) withhold(path model.Path) {
	if e.valueAt(path).IsSet() {
		e.setAside(path, withheldKind, nil)
		e.takeAway(path)
	}
	delete(e.memory, path.String())
}

func (e callEdits) bringBack(path model.Path) {
	for _, aside := range e.takeAsides(path, asideAt(path, withheldKind)) {
		if !e.valueAt(path).IsSet() && e.valueAt(path.Parent()).Is(model.Unset, model.Map) {
			e.put(path, aside.Value)
			e.addAsides(path, aside.Inside...)
			e.memory.update(path, func(m *fieldMemory) { m.touched = true })
		}
	}
}

// forgetChangedModules drops the schemas of the modules that an edit or an undo has replaced.
func (e callEdits) forgetChangedModules(before []model.Module) {
	for _, module := range slices.Concat(before, e.project.Modules) {
		same := func(other model.Module) bool {
			return other.Name == module.Name && slices.Equal(other.Files, module.Files)
		}
		if !slices.ContainsFunc(before, same) || !slices.ContainsFunc(e.project.Modules, same) {
			delete(e.schemas.Unreadable, model.ModulePrefix+module.Name)
			for key := range e.asked {
				if model.TypeInKey(key) == model.ModulePrefix+module.Name {
					delete(e.asked, key)
					delete(e.schemas.ByType, key)
				}
			}
			delete(e.schemas.ByType, model.ModulePrefix+module.Name)
		}
	}
}

// followVersion handles an edit that makes the selected call ask for another version.
// It remembers the old schema, to list the changes, and keeps showing the old form until the catalog answers.
func (e callEdits) followVersion(before state) {
	if !slices.Equal(before.selected, e.selected) || !e.selected.InResource() {
		return
	}
	old, call := before.project.ResourceAt(e.selected), e.project.ResourceAt(e.selected)
	schema := e.schemas.For(old)
	if schema == nil || old.Type != call.Type || old.Name != call.Name || old.SchemaKey() == call.SchemaKey() {
		return
	}
	if !e.asked[call.SchemaKey()] {
		e.schemas.ByType[call.SchemaKey()] = schema
	}
	// Nothing is known of the inputs of a version that the catalog lacks.
	if schema.TerraformModule.Unmet == "" {
		e.memory.update(e.selected.Key(model.VersionKey), func(m *fieldMemory) { m.movedFrom = cmp.Or(m.movedFrom, schema) })
	}
}

// pinNewest makes a new call ask for its module's newest version, whose schema may not be loaded yet.
func (e callEdits) pinNewest(item model.Path) {
	call := e.project.ResourceAt(item)
	schema := e.schemas.For(call)
	if schema == nil || call.SchemaKey() != call.Type || len(schema.TerraformModule.CatalogVersions) == 0 || schema.TerraformModule.CatalogVersions[0] == "" {
		return
	}
	newest := schema.TerraformModule.CatalogVersions[0]
	e.change(edit.MoveCall(e.project, item, newest))
	if key := e.project.ResourceAt(item).SchemaKey(); schema.TerraformModule.CatalogVersion == newest {
		e.schemas.ByType[key], e.asked[key] = schema, true
	}
}
