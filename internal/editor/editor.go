// Package editor is the form's behaviour: events change a project, and a view describes what to show.
// It does no I/O, so the server paints the first view with the code that the browser then runs.
//
// The files edit_*.go and store*.go change the project. The others read a session and describe the view.
package editor

import (
	"maps"
	"slices"

	"formwork/internal/edit"
	"formwork/internal/link"
	"formwork/internal/model"
)

// Editor holds a project and how it is being looked at. It hands each event to one of its groups of edits.
type Editor struct {
	store
	fields      fieldEdits
	expressions expressionEdits
	lists       listEdits
	items       itemEdits
	references  referenceEdits
	deployment  deploymentEdits
	calls       callEdits
}

// Effects are what the page has to do after an event, beside showing the new view.
type Effects struct {
	// Changed is true when the code has to be generated anew.
	Changed bool `json:"changed,omitempty"`
	// Focus is the ID of the element that should have the focus.
	Focus string `json:"focus,omitempty"`
	// Caret, unless zero, is how many UTF-16 units into that element's text the caret goes.
	Caret int `json:"caret,omitempty"`
	// Announce is news for a status line.
	Announce string `json:"announce,omitempty"`
	// Refusal says why nothing was done.
	Refusal string `json:"refusal,omitempty"`
	// Search asks for a type from the catalog, for a ReferToNew event.
	Search *TypeSearch `json:"search,omitempty"`
}

// New opens a project, with what the catalog knows of its types.
func New(project *model.Project, schemas model.Schemas, target string) *Editor {
	link.Read(project, schemas)
	e := &Editor{}
	e.fields, e.expressions, e.lists, e.items = fieldEdits{e}, expressionEdits{e}, listEdits{e}, itemEdits{e}
	e.references, e.deployment, e.calls = referenceEdits{e}, deploymentEdits{e}, callEdits{e}
	e.session = &session{
		state:   state{project: project, selected: OpeningItem(project), memory: memory{}},
		schemas: model.Schemas{ByType: map[string]*model.Schema{}, Closest: map[string]string{}, Unreadable: map[string]string{}},
		asked:   map[string]bool{},
		target:  target,
		mode:    ShowSet,
	}
	e.learn(e.MissingTypes(), schemas)
	return e
}

// OpeningItem is the path of the resource that a project opens on, or nil.
func OpeningItem(project *model.Project) (item model.Path) {
	for i := range project.Resources {
		// Programs tend to end with the resource that they are about.
		if i == 0 || !project.Resources[i].IsSetup() && !project.Resources[i].IsProvider() {
			item = model.ItemPath(model.ResourcesKey, i)
		}
	}
	return item
}

// NewProject returns a project that has one resource with nothing entered.
func NewProject(schema *model.Schema) *model.Project {
	project := &model.Project{Name: "my-stack"}
	project.Resources = []model.Resource{schema.NewResource(edit.NameForType(project, schema.Type))}
	project.Resources[0].Inputs = blankObject(&schema.Definition)
	return startedCall(project, model.ItemPath(model.ResourcesKey, 0), schema)
}

// Project returns the project, which the caller must not change.
func (e *Editor) Project() *model.Project { return e.project }

// View returns what to show. Parts that an event left alone are shared with the view before it.
func (e *Editor) View() *View { return e.view }

// MissingTypes lists the keys of the project's schemas that the catalog has yet to be asked about.
func (e *Editor) MissingTypes() []string {
	var missing []string
	for _, resource := range e.project.Resources {
		if key := resource.SchemaKey(); !e.asked[key] && !slices.Contains(missing, key) {
			missing = append(missing, key)
		}
	}
	return missing
}

// AddSchemas takes the catalog's answer about some types.
// If the chosen target turns out to have no code for the project, another is chosen.
// It reports whether the project changed, as it does when a new call was waiting for its module's form.
func (e *Editor) AddSchemas(types []string, schemas model.Schemas) (changed bool) {
	e.learn(types, schemas)
	if changed = e.calls.startCalls(); changed {
		e.refresh()
	}
	if e.leaveDeadEnd() {
		e.redraw(nil)
	}
	return changed
}

func (e *Editor) learn(types []string, schemas model.Schemas) {
	for _, typeName := range types {
		e.asked[typeName] = true
	}
	maps.Copy(e.schemas.ByType, schemas.ByType)
	maps.Copy(e.schemas.Closest, schemas.Closest)
	maps.Copy(e.schemas.Unreadable, schemas.Unreadable)
	e.refresh()
}

// SetGenerated takes what the generator said about the project as it is now.
func (e *Editor) SetGenerated(diagnostics []model.Diagnostic) {
	if len(diagnostics)+len(e.problems.generated) > 0 {
		e.problems.generated = diagnostics
		e.redraw(e.view)
	}
}

// Update applies an event. One that makes no sense, as for a field that is gone, does nothing.
func (e *Editor) Update(event Event) Effects {
	e.effects = Effects{}
	path, err := model.ParsePath(event.Path)
	if err != nil || !e.limits.allows(event.Action) {
		return e.effects
	}
	// Leave arrives between other events, so it neither closes a menu nor ends a run of typing.
	if event.Action == Leave {
		e.leave(path, event.Value)
		return e.effects
	}
	before, menu := e.clone(), e.menu
	e.menu, e.typingAt = nil, ""
	onlyText := e.apply(event, path, menu)
	if e.effects.Changed && e.calls.followForms(event.Action, before.project) {
		onlyText = false
	}
	// Undoing a change that came from disk would take back other people's work, so the history starts anew.
	// The one exception is when the person chose the version on disk over their own, which they may undo.
	isFromDisk := event.Action == Reread && (event.Path == fromDisk || event.Path == takenFromDisk)
	if isFromDisk && e.effects.Changed {
		e.history = history{}
	}
	isStep := event.Action != Undo && event.Action != Redo && event.Action != Saved
	if e.effects.Changed && isStep && (!isFromDisk || event.Path == takenFromDisk) {
		e.history.record(before, event)
	} else {
		e.history.endRun()
	}
	switch {
	case onlyText && menu == nil:
		e.problems.checkSelected(e)
		e.redraw(e.view)
	case e.effects.Changed:
		e.problems.generated = nil // their paths may have moved
		if event.Action == Choose || event.Action == TypeText {
			e.calls.followVersion(before)
		}
		e.calls.forgetChangedModules(before.project.Modules)
		if e.differsOnlyInSelected(before.project) {
			e.refreshSelected()
		} else {
			e.refresh()
		}
	default:
		e.redraw(nil)
	}
	if event.Action == ChooseTarget {
		e.effects.Changed = true
	}
	return e.effects
}

// refresh validates and draws everything.
func (e *Editor) refresh() {
	e.scope = model.NewScope(e.project, e.schemas)
	e.problems.checkAll(e)
	e.redraw(nil)
}

// refreshSelected is refresh after an edit of the selected item's values.
func (e *Editor) refreshSelected() {
	e.scope = model.NewScope(e.project, e.schemas)
	e.problems.checkStructure(e)
	e.problems.checkSelected(e)
	e.redraw(nil)
}

// clone copies what events change in place. Edits leave a project as it was, so that is shared.
func (s state) clone() state {
	s.memory = maps.Clone(s.memory)
	return s
}
