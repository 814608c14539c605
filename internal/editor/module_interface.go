package editor

import (
	"slices"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// giveInterface gives its form to the call that a module's files are meant for, if there is one.
func (e *Editor) giveInterface(files []model.ModuleFile, inputs []string) (isGiven bool) {
	call := e.callWaitingFor(inputs)
	if call == nil {
		return false
	}
	e.change(edit.GiveInterface(e.project, call, files))
	e.selectItem(call)
	e.effects.Announce = e.project.ResourceAt(call).Name + " now has its form."
	return true
}

// callWaitingFor returns the selected call if it has no form, or else the one without a form whose inputs
// fit best. That is none when most of what each call sets is not among the inputs.
func (e *Editor) callWaitingFor(inputs []string) (best model.Path) {
	bestFit := -1
	for i := range e.project.Resources {
		call, item := &e.project.Resources[i], model.ItemPath(model.ResourcesKey, i)
		if !call.IsModule() || e.schemas.ByType[call.SchemaKey()] != nil || e.isLoading(item) {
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

// fitOf counts what a call sets that is among the inputs, less what is not.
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
