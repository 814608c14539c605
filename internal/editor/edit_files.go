package editor

import (
	"slices"

	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// A Reread event has one of these for its Path, which says why the files were read again. Opening another module has none.
const (
	typedInCode   = "typed"
	fromDisk      = "disk"
	takenFromDisk = "taken"
)

// reread switches to the project that the server has read from changed files, and stays on the item that was open.
func (e itemEdits) reread(file string) {
	project, err := projectfile.Decode([]byte(file))
	if err != nil || project.Own == nil || e.project.Own == nil {
		e.effects.Refusal = "The files cannot be read."
		return
	}
	link.Read(project, e.schemas)
	isSameModule, selected := project.Own.Folder == e.project.Own.Folder, OpeningItem(project)
	if project.Own.Language == model.HCLSource {
		project.Name = e.project.Name // Terraform's files have none
	}
	for i, variable := range project.Variables {
		// A Pulumi program does not hold its stack's values either.
		if j := slices.IndexFunc(e.project.Variables, func(old model.Variable) bool { return old.Name == variable.Name }); j >= 0 && project.Own.Language == model.YAMLSource {
			project.Variables[i].Value = e.project.Variables[j].Value
		}
	}
	if isSameModule && e.selected == nil {
		selected = nil
	} else if isSameModule {
		items := project.Items(e.selected.Section())
		if i := slices.IndexFunc(items, func(item model.Path) bool { return project.KeyOf(item) == e.project.KeyOf(e.selected) }); i >= 0 {
			selected = items[i]
		} else if i := e.selected.ItemIndex(); i < len(items) {
			selected = items[i]
		}
	}
	if !isSameModule || !slices.Equal(selected, e.selected) {
		e.memory, e.filter = memory{}, ""
	}
	if !isSameModule {
		e.groups, e.itemFilter = nil, ""
	}
	e.change(project)
	e.selected = selected
}

// saved records what is on disk now, in every step of the history. Undoing a step then shows up as an unsaved change.
func (e itemEdits) saved(file string) {
	disk, err := projectfile.Decode([]byte(file))
	if err != nil || disk.Own == nil {
		return
	}
	note := func(s *state) {
		if s.project.Own != nil {
			s.project = s.project.Copy()
			s.project.Own = s.project.Own.OnDisk(disk.Own.Files)
		}
	}
	for _, states := range [][]state{e.history.past, e.history.future} {
		for i := range states {
			note(&states[i])
		}
	}
	note(&e.state)
	e.change(e.project)
}
