package editor

import (
	"errors"

	"formwork/internal/edit"
	"formwork/internal/english"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// importProject adds everything in a project file to the open project.
func (e *Editor) importProject(file string, inputs []string) {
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

// connect takes the project as the server has connected it. That only adds, so every path still leads where it did.
func (e *Editor) connect(file string) {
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
