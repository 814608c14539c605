package editor

import "slices"

// maxUndo is how many steps can be undone.
const maxUndo = 500

type history struct {
	past, future []state
	// run is the field that the last step typed in, if any. More typing there joins that step.
	run Event
}

func (h *history) record(before state, event Event) {
	run := Event{}
	if event.Action == TypeText || event.Action == TypeKey || event.Action == Reread && event.Path == typedInCode {
		run = Event{Action: event.Action, Path: event.Path}
	}
	if run.Action == "" || run.Action != h.run.Action || run.Path != h.run.Path {
		h.past = append(slices.Delete(h.past, 0, max(len(h.past)+1-maxUndo, 0)), before)
	}
	h.run, h.future = run, nil
}

func (h *history) endRun() { h.run = Event{} }

// travel undoes or redoes one step.
func (e *Editor) travel(from, to *[]state) {
	if len(*from) == 0 {
		return
	}
	*to = append(*to, e.state)
	e.state, *from = (*from)[len(*from)-1], (*from)[:len(*from)-1]
	e.effects.Changed = true
}
