package editor

import (
	"errors"
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/english"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// itemEdits bring new items into the project, or replace it with one that the server has read.
type itemEdits struct{ *Editor }

func (e itemEdits) addItem(section, typeName string) {
	var item model.Path
	switch {
	case section == model.ResourcesKey && typeName == model.DeploymentType:
		e.selectItem(e.deployment.ensureDeployment())
		return
	case section == model.ResourcesKey:
		item = e.added(edit.AddResource(e.project, model.Resource{Name: edit.NameForType(e.project, typeName), Type: typeName}))
		e.calls.awaitForm(item)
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

// importProject adds everything in a project file to the open project.
func (e itemEdits) importProject(file string, inputs []string) {
	added, err := projectfile.Decode([]byte(file))
	if err != nil {
		e.effects.Refusal = "This cannot be read: " + err.Error()
		return
	}
	if len(inputs) > 0 && len(added.Modules) == 1 && e.giveInterface(added.Modules[0].Files, inputs) {
		return
	}
	first := len(e.project.Resources)
	merged, renamed, err := edit.Merge(e.project, added)
	if clash, isClash := errors.AsType[*edit.ClashError](err); isClash {
		e.effects.Refusal = "Both projects have " + clash.Key + ", and source text cannot be merged. Open this one as a new project."
		return
	}
	if e.change(merged); len(added.Resources) > 0 {
		e.selectItem(model.ItemPath(model.ResourcesKey, first))
	}
	e.effects.Announce = "Imported " + english.Count(len(added.Resources), "resource") + "."
	if len(renamed) > 0 {
		e.effects.Announce += " Names that were taken became " + english.Series(renamed, "and") + ". Check their names in the cloud too."
	}
}

// connect switches to the project in which the server has made a connection. That only adds to it, so all paths stay valid.
func (e itemEdits) connect(file string) {
	connected, err := projectfile.Decode([]byte(file))
	if err != nil {
		e.effects.Refusal = "This cannot be read: " + err.Error()
		return
	}
	added := len(connected.Resources) - len(e.project.Resources)
	link.Read(connected, e.schemas)
	e.change(connected)
	e.effects.Announce = "Connected, with " + english.Count(added, "new resource") + ". Undo takes it all back."
}

// addModule stores a module's interface in the project. If an existing call was waiting for it, that gets the form.
// Otherwise a new call is added.
func (e itemEdits) addModule(wanted, text string, inputs []string) {
	if e.giveInterface([]model.ModuleFile{model.PastedModuleFile(text)}, inputs) {
		return
	}
	project, typeName := edit.AddModule(e.project, wanted, text)
	e.change(project)
	e.addItem(model.ResourcesKey, typeName)
}

// giveInterface gives a pasted module's files to the call that was waiting for them, and reports whether there was one.
func (e itemEdits) giveInterface(files []model.ModuleFile, inputs []string) (isGiven bool) {
	call := e.callWaitingFor(inputs)
	if call == nil {
		return false
	}
	e.change(edit.GiveInterface(e.project, call, files))
	e.selectItem(call)
	e.effects.Announce = e.project.ResourceAt(call).Name + " now has its form."
	return true
}

// callWaitingFor finds the call that a pasted module with these inputs is meant for.
// That is the selected call if it has no form, or else the call without a form whose inputs fit best.
// It is nil when no call fits.
func (e itemEdits) callWaitingFor(inputs []string) (best model.Path) {
	bestFit := -1
	for i := range e.project.Resources {
		call, item := &e.project.Resources[i], model.ItemPath(model.ResourcesKey, i)
		if !call.IsModule() || e.schemas.For(call) != nil || e.isLoading(item) {
			continue
		}
		if slices.Equal(item, e.selected) {
			return item
		}
		if fit := fitOf(call, inputs); fit > bestFit {
			best, bestFit = item, fit
		}
	}
	return best
}

// fitOf counts the inputs of a call that the module has, minus those that it lacks.
func fitOf(call *model.Resource, inputs []string) (fit int) {
	if !call.Inputs.Is(model.Map) {
		return 0
	}
	for _, entry := range call.Inputs.Entries {
		if slices.Contains(inputs, entry.Key) {
			fit++
		} else {
			fit--
		}
	}
	return fit
}
