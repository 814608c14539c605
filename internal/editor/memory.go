package editor

import (
	"slices"

	"formwork/internal/model"
)

// memory holds what the form knows about fields beyond their values, by the text of their paths.
type memory map[string]fieldMemory

type fieldMemory struct {
	// shown keeps a field in the form although it is not set.
	shown bool
	// touched means that the person has edited the field or left it empty, so a missing value is now worth an alarm.
	touched bool
	// keepEmpty means that an empty object was asked for, and did not come about by clearing its fields.
	keepEmpty bool
	// toggled means that open overrides the default.
	toggled, open bool
	allOffers     bool
	// answered keeps a provider's questions in the form where one of them was answered.
	answered bool
	// awaitsForm marks a new call that has yet to get what its module's form gives each.
	awaitsForm bool
	// preset is the one that was last picked for a call.
	preset string
	// replaced is the value that the person had entered before a preset replaced it.
	replaced *model.Value
	// other shows a text box instead of the list of known values.
	other bool
	// variant is the ID of the alternative that was chosen.
	variant string
	// chosen marks the member of a one-of group that was chosen.
	chosen bool
	// choiceSkipped marks the first member of a one-of group that the person left without choosing.
	choiceSkipped bool
	// movedFrom is the schema that a call had before its version was first changed.
	movedFrom *model.Schema
	// asTemplate makes `${…}` in typed text a reference.
	// draft is the text exactly as typed. The box shows it for as long as the field's value is still draftOf.
	asTemplate bool
	draft      string
	draftOf    *model.Value
	// asExpression makes the draft Terraform code, which formula says how to store. caret is an offset into it, in bytes.
	asExpression bool
	formula      formula
	caret        int
}

func (m memory) update(path model.Path, change func(*fieldMemory)) {
	key := path.String()
	entry := m[key]
	change(&entry)
	m[key] = entry
}

// rearranged returns the memory after a list's items have moved. order gives each item's old position.
func (m memory) rearranged(list model.Path, order []int) memory {
	result := make(memory, len(m))
	for key, entry := range m {
		path, _ := model.ParsePath(key) // every key is a path's text
		if len(path) == len(list) || !path.HasPrefix(list) {
			result[key] = entry
		} else if position := slices.Index(order, path[len(list)].Index); position >= 0 {
			path[len(list)].Index = position
			result[path.String()] = entry
		}
	}
	return result
}
