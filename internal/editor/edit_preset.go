package editor

import (
	"cmp"
	"fmt"
	"slices"

	"formwork/internal/english"
	"formwork/internal/model"
)

func (e callEdits) prefillPreset(name string) {
	var names []string
	if form := e.schema().Form(); form != nil {
		for _, preset := range form.Presets {
			names = append(names, preset.Name)
		}
	}
	switch {
	case slices.Contains(names, name):
		e.pickPreset(name)
	case names == nil:
		e.effects.Refusal = "preset: this form has none."
	default:
		e.effects.Refusal = fmt.Sprintf("preset: %q is not %s.", name, english.Series(names, "or"))
	}
}

func presetNamed(form *model.Form, name string) *model.Preset {
	if i := slices.IndexFunc(form.Presets, func(preset model.Preset) bool { return preset.Name == name }); i >= 0 {
		return &form.Presets[i]
	}
	return nil
}

// takeBack removes those values of a preset that the person has not changed, and restores what they replaced.
func (e callEdits) takeBack(preset *model.Preset) {
	for _, given := range preset.Values {
		if path := model.ValuePath(e.selected).Join(given.At); e.has(given) {
			own := e.memory[path.String()].replaced
			e.takeAsides(path, asideAt(path, withheldKind))
			e.takeAway(path)
			if delete(e.memory, path.String()); own != nil {
				e.put(path, own)
			}
		}
	}
}

func (e callEdits) pickPreset(name string) {
	form, root := e.schema().Form(), model.ValuePath(e.selected)
	picked := presetNamed(form, name)
	if picked == nil {
		return
	}
	if earlier := cmp.Or(presetNamed(form, e.memory[e.selected.String()].preset), e.matchingPreset(form)); earlier != nil {
		e.takeBack(earlier)
	}
	var replaced []string
	for _, given := range picked.Values {
		path := root.Join(given.At)
		own := e.writtenOrWithheld(path)
		if !own.IsSet() {
			own = nil
		} else if !own.SameLiteral(given.Value) {
			replaced = append(replaced, given.At.String())
		}
		e.put(path, given.Value)
		e.memory.update(path, func(m *fieldMemory) { *m = fieldMemory{touched: true, replaced: own} })
	}
	if replaced != nil {
		e.effects.Announce = "The preset replaced your " + english.Series(replaced, "and") + ". Undo brings that back."
	}
	now := e.infoFor(e.project)
	for _, field := range form.Fields {
		isGiven := slices.ContainsFunc(picked.Values, func(given model.Given) bool { return given.At.HasPrefix(field.At) })
		if isGiven && field.When != "" && truthOf(now, e.selected, field) == fails {
			e.withhold(root.Join(field.At))
		}
	}
	e.memory.update(e.selected, func(m *fieldMemory) { m.preset = name })
}
