package editor

import (
	"cmp"
	"slices"

	"formwork/internal/model"
)

// Limits are what a page that embeds the editor takes away from it. The zero value takes nothing.
type Limits struct {
	// Targets lists those to offer.
	Targets []string `json:"targets,omitempty"`
	// Fields lists the inputs to show, as paths of keys.
	Fields []model.Path `json:"fields,omitempty"`
	// Mode is the one to start in.
	Mode     Mode `json:"mode,omitempty"`
	ReadOnly bool `json:"readOnly,omitempty"`
	// Plain leaves only the form, its problems and the result.
	Plain bool `json:"plain,omitempty"`
	// Type is the resource type that a plain form is for. For a module, Source is the module's source.
	Type   string `json:"type,omitempty"`
	Source string `json:"source,omitempty"`
}

// Limit applies the limits from now on, and moves to a target among them that has code for the project.
func (e *Editor) Limit(limits Limits) *Editor {
	if e.limits = limits; limits.Plain {
		e.selected = limits.Subject(e.scope)
	}
	if e.leaveDeadEnd() || limits.Plain || limits.Targets != nil || limits.Fields != nil || limits.Mode != "" {
		e.mode = cmp.Or(limits.Mode, e.mode)
		e.redraw(nil)
	}
	return e
}

func (l *Limits) targets() []model.Target {
	if len(l.Targets) == 0 {
		return model.Targets
	}
	var offered []model.Target
	for _, name := range l.Targets {
		offered = append(offered, slices.DeleteFunc(slices.Clone(model.Targets), func(target model.Target) bool { return target.Name != name })...)
	}
	return offered
}

func (l *Limits) allows(action Action) bool {
	if l.Plain && slices.Contains(beyondPlain, action) {
		return false
	}
	return !l.ReadOnly || slices.Contains([]Action{Prefill, PickPreset, Select, Reveal, Toggle, Filter, ChooseMode, ChooseTarget}, action)
}

// standing says how an input relates to the listed fields.
type standing int

const (
	// free inputs show as they would with no list: there is none, or they lie inside a listed field.
	free standing = iota
	// listed inputs are in the list, or hold one that is.
	listed
	unlisted
)

func (l *Limits) standingOf(path model.Path) standing {
	if len(l.Fields) == 0 || !path.InResource() || !path.IsField() {
		return free
	}
	keys := keysOf(path)
	switch {
	case model.InOptions(path):
	case slices.ContainsFunc(l.Fields, func(field model.Path) bool { return field.HasPrefix(keys) }):
		return listed
	case slices.ContainsFunc(l.Fields, keys.HasPrefix):
		return free
	}
	return unlisted
}

// keysOf returns an input's path as the listed fields spell it.
func keysOf(input model.Path) model.Path {
	return slices.DeleteFunc(slices.Clone(input.Field()), func(step model.Step) bool { return step.IsIndex })
}

// inListedOrder sorts the fields of the object at path as the list names them. The others follow as they were.
func (l *Limits) inListedOrder(path model.Path, slots []slot) []slot {
	if len(l.Fields) == 0 || !path.InResource() {
		return slots
	}
	position := func(s slot) int {
		keys := keysOf(path.Join(s.at))
		if i := slices.IndexFunc(l.Fields, func(field model.Path) bool { return field.HasPrefix(keys) }); i >= 0 {
			return i
		}
		return len(l.Fields)
	}
	return slices.SortedStableFunc(slices.Values(slots), func(a, b slot) int { return position(a) - position(b) })
}

// sectionOf returns a field's heading. A plain form with its own list of fields has no headings.
func (l *Limits) sectionOf(property *model.Property) string {
	if l.Plain && len(l.Fields) > 0 {
		return ""
	}
	return property.Section
}
