package editor

import (
	"formwork/internal/english"
	"formwork/internal/model"
)

// Tab is a target on offer.
type Tab struct {
	model.Target
	// Lacking says which of the project's types have no code in it, if any.
	Lacking string
}

// maxNamed is how many types a tab names.
const maxNamed = 3

func (o overview) tabs() []Tab {
	var tabs []Tab
	for _, target := range o.limits.targets() {
		tab := Tab{Target: target}
		if types, _ := typesLacking(o.scope, target.Name); len(types) > 0 {
			if len(types) > maxNamed {
				types = append(types[:maxNamed], english.Count(len(types)-maxNamed, "other type"))
			}
			tab.Lacking = "No " + target.Label + " for " + english.Series(types, "or")
		}
		tabs = append(tabs, tab)
	}
	return tabs
}

// leaveDeadEnd switches from a target that has no code for any of the project's types to one that has code for all.
// It reports whether it did.
func (e *Editor) leaveDeadEnd() (moved bool) {
	if lacking, others := typesLacking(e.scope, e.target); len(lacking) == 0 || others > 0 {
		return false
	}
	for _, target := range e.limits.targets() {
		if FirstWholeTarget(e.scope, target.Name) != "" {
			e.target, e.problems.generated = target.Name, nil
			return true
		}
	}
	return false
}
