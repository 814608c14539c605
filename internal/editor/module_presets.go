package editor

import (
	"cmp"
	"slices"

	"formwork/internal/model"
	"formwork/internal/naming"
)

// presetKey ends the path of the row of presets.
const presetKey = "preset"

// presets returns the row with a button for each of the form's presets, or nil.
func (b settingRows) presets() *Field {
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

// matchingPreset returns the preset whose values the call has, or nil. Of several, it is the one last picked, or else the largest.
func (s *session) matchingPreset(form *model.Form) (best *model.Preset) {
	for i := range form.Presets {
		switch preset := &form.Presets[i]; {
		case slices.ContainsFunc(preset.Values, func(given model.Given) bool { return !s.has(given) }):
		case preset.Name == s.memory[s.selected.String()].preset:
			return preset
		case best == nil || len(preset.Values) > len(best.Values):
			best = preset
		}
	}
	return best
}

// has reports whether the selected call has that value: written, set aside, or as its default.
func (s *session) has(given model.Given) bool {
	root := model.ValuePath(s.selected)
	return cmp.Or(s.writtenOrWithheld(root.Join(given.At)), s.schema().DefaultAt(s.valueAt(root), given.At)).SameLiteral(given.Value)
}

func (s *session) writtenOrWithheld(path model.Path) *model.Value {
	asides := s.asidesOf(path)
	if i := slices.IndexFunc(asides, asideAt(path, withheldKind)); i >= 0 && !s.valueAt(path).IsSet() {
		return asides[i].Value
	}
	return s.valueAt(path)
}
