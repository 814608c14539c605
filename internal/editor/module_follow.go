package editor

import (
	"slices"

	"formwork/internal/check"
	"formwork/internal/edit"
	"formwork/internal/model"
)

// truth is what a field's condition comes to. From blank on, the field is withheld.
type truth int

const (
	holds truth = iota
	// unknown waits for a value that only the deployment knows.
	unknown
	// blank waits for an input that has yet to be filled in, or to be put right.
	blank
	fails
)

func truthOf(info *check.Info, call model.Path, field model.FormField) truth {
	switch v, err := info.OfInputs(call, field.When); {
	case err != nil:
		return blank
	case v.Literal() == "true":
		return holds
	case v.IsSet():
		return fails
	}
	for _, name := range field.Reads {
		isOpaque := false
		info.Scope.ResourceAt(call).Inputs.Field(name).Walk(func(v *model.Value) { isOpaque = isOpaque || v.IsOpaque() })
		if isOpaque {
			return unknown
		}
	}
	return blank
}

// withheldKind is the kind of what a field has set aside while its condition does not hold.
const withheldKind = "when"

func (e *Editor) infoFor(project *model.Project) *check.Info {
	return check.New(model.NewScope(project, e.schemas), check.Surroundings{Cache: &e.problems.parsed})
}

// startedCall is edit.StartCall for a call that is alone in its project, with the name that its defaults give.
func startedCall(project *model.Project, call model.Path, schema *model.Schema) *model.Project {
	project = edit.StartCall(project, call, schema)
	scope := model.NewScope(project, model.Schemas{ByType: map[string]*model.Schema{project.ResourceAt(call).SchemaKey(): schema}})
	return autoNamed(check.New(scope, check.Surroundings{}), call)
}

// autoNamed returns the project with the call named as its form says. A call that files hold keeps its name, which is its address in the state.
func autoNamed(info *check.Info, item model.Path) *model.Project {
	call := info.Scope.ResourceAt(item)
	form := info.Scope.Schemas.ByType[call.SchemaKey()].Form()
	if form == nil || form.Name == "" || !call.AutoName || call.Origin.Key != "" {
		return info.Scope.Project
	}
	name, _ := info.OfInputs(item, form.Name) // without one, the call is named for its module
	return edit.AutoName(info.Scope.Project, item, name)
}

// awaitForm notes that a call is new. Its module's schema may come only later.
func (e *Editor) awaitForm(item model.Path) {
	if e.project.ResourceAt(item).IsModule() {
		e.memory.update(item, func(m *fieldMemory) { m.awaitsForm = true })
	}
}

// startCalls reports whether it changed the project.
func (e *Editor) startCalls() bool {
	before := e.project
	for _, item := range e.project.Items(model.ResourcesKey) {
		if !e.project.ResourceAt(item).IsModule() || !e.memory[item.String()].awaitsForm {
			continue
		}
		if e.pinNewest(item); e.isLoading(item) {
			continue
		}
		e.memory.update(item, func(m *fieldMemory) { m.awaitsForm = false })
		if schema := e.schemas.ByType[e.project.ResourceAt(item).SchemaKey()]; schema != nil {
			// The call now names the version that this schema is of.
			started := edit.StartCall(e.project, item, schema)
			key := started.ResourceAt(item).SchemaKey()
			e.schemas.ByType[key], e.asked[key] = schema, true
			e.change(autoNamed(e.infoFor(started), item))
		}
	}
	return e.project != before
}

// followForms does what modules' forms make of an edit, within the same step of the history. It reports whether that changed the project.
func (e *Editor) followForms(action Action, before *model.Project) bool {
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

// followConditions sets aside the value of each field that an edit has taken out of the form, and brings back those that it has put in.
// What a person's own code sets stays there, and shows.
func (e *Editor) followConditions(form *model.Form, before *model.Project) {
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

func (e *Editor) withhold(path model.Path) {
	if e.valueAt(path).IsSet() {
		e.setAside(path, withheldKind, nil)
		e.takeAway(path)
	}
	delete(e.memory, path.String())
}

func (e *Editor) bringBack(path model.Path) {
	for _, aside := range e.takeAsides(path, asideAt(path, withheldKind)) {
		if !e.valueAt(path).IsSet() && e.valueAt(path.Parent()).Is(model.Unset, model.Map) {
			e.put(path, aside.Value)
			e.addAsides(path, aside.Inside...)
			e.memory.update(path, func(m *fieldMemory) { m.touched = true })
		}
	}
}

// takeAway removes an input's value, and the objects around it that hold nothing else.
func (e *Editor) takeAway(path model.Path) {
	e.put(path, nil)
	for path = path.Parent(); path.IsField() && e.valueAt(path).Is(model.Map) && e.valueAt(path).Len() == 0; path = path.Parent() {
		e.put(path, nil)
	}
}
