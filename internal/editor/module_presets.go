package editor

import (
	"cmp"
	"slices"

	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// presetKey ends the path of the row of presets.
const presetKey = "preset"

// presets returns the row with a button for each of the form's presets, or nil.
func (b *builder) presets() *Field {
	form := b.schema.Form()
	if form == nil || form.Presets == nil {
		return nil
	}
	f, matching := b.newSetting(b.selected.Key(presetKey), "Preset", ""), b.matchingPreset(form)
	f.Control, f.IsSet = PresetControl, matching != nil
	for i, preset := range form.Presets {
		f.Options = append(f.Options, Option{Value: preset.Name, Label: naming.UpperFirst(preset.Name), Selected: matching == &form.Presets[i]})
	}
	return f
}

func presetNamed(form *model.Form, name string) *model.Preset {
	if i := slices.IndexFunc(form.Presets, func(preset model.Preset) bool { return preset.Name == name }); i >= 0 {
		return &form.Presets[i]
	}
	return nil
}

// matchingPreset returns the preset whose values the call has, or nil. Of several, it is the one last picked, or else the largest.
func (e *Editor) matchingPreset(form *model.Form) (best *model.Preset) {
	for i := range form.Presets {
		switch preset := &form.Presets[i]; {
		case slices.ContainsFunc(preset.Values, func(given model.Given) bool { return !e.has(given) }):
		case preset.Name == e.memory[e.selected.String()].preset:
			return preset
		case best == nil || len(preset.Values) > len(best.Values):
			best = preset
		}
	}
	return best
}

// has reports whether the selected call has that value: written, set aside, or as its default.
func (e *Editor) has(given model.Given) bool {
	root := model.ValuePath(e.selected)
	return cmp.Or(e.writtenOrWithheld(root.Join(given.At)), e.schema().DefaultAt(e.valueAt(root), given.At)).SameLiteral(given.Value)
}

func (e *Editor) writtenOrWithheld(path model.Path) *model.Value {
	asides := e.asidesOf(path[:3])
	if i := slices.IndexFunc(asides, asideAt(path, withheldKind)); i >= 0 && !e.valueAt(path).IsSet() {
		return asides[i].Value
	}
	return e.valueAt(path)
}

// takeBack removes those values of a preset that the person has not changed, and restores what they replaced.
func (e *Editor) takeBack(preset *model.Preset) {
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

func (e *Editor) pickPreset(name string) {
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
