package editor

import (
	"slices"

	"formwork/internal/model"
)

// Event is something that a person did.
type Event struct {
	Action Action `json:"action"`
	// Path names the field or item.
	Path  string `json:"path"`
	Value string `json:"value"`
	// Caret is how many UTF-16 units of the field's text come before the caret.
	Caret int `json:"caret"`
	// Inputs names a module's variables, when Value is that module's interface and no more.
	Inputs []string `json:"inputs"`
}

// Action says what an Event asks for.
type Action string

// The actions on a field. The comments say what the event's Value holds.
const (
	TypeText      Action = "type"      // the control's whole text
	TypeKey       Action = "key"       // a map row's whole key
	EnterKey      Action = "enter-key" // Enter was pressed in a map row's key
	EnterValue    Action = "enter"     // Enter was pressed in a value of a document
	Leave         Action = "leave"     // the ID of the field that the focus has left
	Choose        Action = "choose"    // an Option's Value
	Complete      Action = "complete"  // one of the Suggestions
	ChooseVariant Action = "variant"   // an Option's Value
	ChooseMember  Action = "member"    // the name of the field in a one-of group
	DiscardAside  Action = "discard"   // the kind of value that was set aside
	Unset         Action = "unset"
	SetEmpty      Action = "empty"
	SetNull       Action = "null"
	AsTemplate    Action = "template"
	ReadNotation  Action = "notation" // reads `${…}` in literal text as references
	AsPlainText   Action = "plain"
	AsExpression  Action = "expression"
	Repeat        Action = "repeat" // a way to repeat; also for a resource
	NameIterator  Action = "iterator"
	AsCall        Action = "call" // the name of a function that gives text
	Toggle        Action = "toggle"
	Show          Action = "show" // the name of a field of the object
	ShowOffers    Action = "offers"
	Append        Action = "append"
	OpenMenu      Action = "menu"
	OpenPicker    Action = "picker"
	SearchPicker  Action = "search"   // the query
	InsertInText  Action = "insert"   // "true" or "false"
	Refer         Action = "refer"    // the reference's target
	UseReference  Action = "use"      // the same, outside the picker
	FindType      Action = "find"     // the type, if it is known
	ReferToNew    Action = "create"   // the type of the resource to add
	MakeVariable  Action = "variable" // "secret" or nothing
	MakeOutput    Action = "output"
	TakeExternal  Action = "external"
	CloseMenu     Action = "close"
	Remove        Action = "remove"    // also for an item of the project
	MoveUp        Action = "up"        // also for an item of the project
	MoveDown      Action = "down"      // also for an item of the project
	Duplicate     Action = "duplicate" // also for an item of the project
)

// The actions on the project and on the view.
const (
	Select        Action = "select"
	Reveal        Action = "reveal"
	Add           Action = "add"     // a resource's type; the path is the section
	AddModule     Action = "module"  // the text of its variables; the path is its name
	Import        Action = "import"  // a project file
	Connect       Action = "connect" // the project file with the connection made
	Reread        Action = "reread"  // the project file that its own files give now; the path says why
	Saved         Action = "saved"   // a project file whose own files are what the person has on disk
	Prefill       Action = "prefill" // a JSON object of the selected resource's inputs
	PickPreset    Action = "preset"  // the name of one of the selected call's presets
	ToggleGroup   Action = "group"   // the title of a section of the outline
	FindItem      Action = "item"    // the query
	ApplyFix      Action = "fix"     // the fix's label
	Filter        Action = "filter"  // the query
	ChooseMode    Action = "mode"    // a Mode
	ChooseTarget  Action = "target"  // a target's name
	ToggleDiagram Action = "diagram"
	Undo          Action = "undo"
	Redo          Action = "redo"
)

// apply reports whether the event changed only literal text, on which no other item depends.
func (e *Editor) apply(event Event, path model.Path, menu *openMenu) (onlyText bool) {
	if e.applyToView(event, path) || e.applyToProject(event, path) {
		return false
	}
	f := e.view.field(path)
	switch {
	case f == nil || !f.accepts(event.Action):
	case f.Control == PresetControl:
		e.calls.pickPreset(event.Value)
	case f.asked != nil:
		e.fields.answer(f, event.Value)
	case f.Control == ExpressionControl && event.Action == TypeText:
		text := withLineEndsOf(f.Text, event.Value)
		before, _ := splitAtCaret(text, event.Caret)
		e.expressions.typeExpression(f, text, len(before))
	case f.Control == ExpressionControl && event.Action == Complete:
		e.expressions.complete(f, event.Value)
	case repeatWords[f.formula].label != "" && event.Action == Unset:
		e.expressions.stopRepeating(f)
	case event.Action == TypeText:
		return e.fields.typeText(f, event.Value)
	default:
		e.applyToField(event, f)
		e.applyToReference(event, f)
		e.applyToMenu(event, f, menu)
	}
	return false
}

func (e *Editor) applyToView(event Event, path model.Path) (handled bool) {
	switch event.Action {
	case Select:
		if e.selectItem(path); path.Section() == model.KeptKey {
			e.reveal(path)
		}
	case Reveal:
		// A plain form has no outline to come back by.
		if !e.limits.Plain || path.HasPrefix(e.selected) {
			e.reveal(path)
		}
	case ToggleDiagram:
		e.showsDiagram = !e.showsDiagram
	case Filter:
		e.filter = event.Value
	case FindItem:
		e.itemFilter = event.Value
	case ToggleGroup:
		e.toggleGroup(event.Value)
	case ChooseMode:
		if slices.Contains(Modes, Mode(event.Value)) {
			e.mode = Mode(event.Value)
		}
	case ChooseTarget:
		if slices.ContainsFunc(e.limits.targets(), func(target model.Target) bool { return target.Name == event.Value }) {
			e.target, e.problems.generated = event.Value, nil
		}
	default:
		return false
	}
	return true
}

func (e *Editor) applyToProject(event Event, path model.Path) (handled bool) {
	switch event.Action {
	case Add:
		e.items.addItem(event.Path, event.Value)
	case AddModule:
		e.items.addModule(event.Path, event.Value, event.Inputs)
	case Import:
		e.items.importProject(event.Value, event.Inputs)
	case Connect:
		e.items.connect(event.Value)
	case Reread:
		e.items.reread(event.Value)
	case Prefill:
		e.calls.prefill(event.Value)
	case PickPreset:
		e.calls.prefillPreset(event.Value)
	case Saved:
		e.items.saved(event.Value)
	case Repeat:
		e.expressions.repeat(path, formula(event.Value))
	case ApplyFix:
		e.fields.applyFix(path, event.Value)
	case DiscardAside:
		e.takeAsides(path, asideAt(path, event.Value))
	case Undo:
		e.travel(&e.history.past, &e.history.future)
	case Redo:
		e.travel(&e.history.future, &e.history.past)
	case Remove, MoveUp, MoveDown, Duplicate:
		e.lists.rearrange(event.Action, path)
	default:
		return false
	}
	return true
}

func (e *Editor) applyToField(event Event, f *Field) {
	switch event.Action {
	case TypeKey:
		e.fields.typeKey(f, event.Value)
	case EnterKey:
		e.lists.enterKey(f)
	case EnterValue:
		e.lists.enterValue(f)
	case Complete:
		e.set(f, model.NewString(event.Value))
		e.effects.Focus = ControlID(f.ID)
	case Choose:
		e.fields.choose(f, event.Value)
	case ChooseVariant:
		e.fields.chooseVariant(f, event.Value)
	case ChooseMember:
		e.fields.chooseMember(f, event.Value)
	case Unset:
		e.fields.unset(f)
	case SetEmpty:
		e.fields.setEmpty(f)
	case SetNull:
		e.set(f, model.NewNull())
		e.effects.Focus = ControlID(f.ID)
	case AsTemplate, ReadNotation, AsPlainText:
		e.fields.changeNotation(f, event.Action)
	case AsExpression:
		e.expressions.writeAsExpression(f)
	case NameIterator:
		e.show(f.path.Parent().Key(model.BlockIterator))
	case AsCall:
		e.fields.writeAsCall(f, event.Value)
	case Toggle:
		e.memory.update(f.path, func(m *fieldMemory) { m.toggled, m.open = true, !f.Open })
	case Show:
		e.show(f.path.Join(e.fields.offered(f, event.Value)))
	case ShowOffers:
		e.memory.update(f.path, func(m *fieldMemory) { m.allOffers = true })
		e.effects.Focus = OfferID(f.ID, f.nextOffer)
	case Append:
		e.lists.appendTo(f)
	}
}

func (e *Editor) applyToReference(event Event, f *Field) {
	switch event.Action {
	case FindType:
		e.effects.Search = &TypeSearch{Path: f.Path, Query: e.references.queryFor(f), Type: event.Value}
	case UseReference:
		e.references.pick(f, event.Value, &openMenu{})
	case ReferToNew:
		e.references.referToNew(f, event.Value)
	case MakeVariable:
		e.references.makeVariable(f, event.Value == model.SecretKey)
	case TakeExternal:
		e.deployment.takeExternal(f)
	case MakeOutput:
		e.references.makeOutput(f)
	}
}

// accepts reports whether an action makes sense for the field. It keeps a stray event from, say, turning a resource's inputs into text.
func (f *Field) accepts(action Action) bool {
	switch {
	case f.isFixed:
		return false
	case f.Control == PresetControl:
		return action == Choose
	case f.asked != nil:
		return action == TypeText || action == Complete
	case f.formula != plainExpression:
		return slices.Contains([]Action{TypeText, Complete, Unset, OpenMenu, NameIterator}, action)
	case action == AsExpression:
		return f.takesExpression
	case action == Toggle:
		return f.IsSection()
	case action == Show || action == ShowOffers || action == ChooseMember:
		return f.Control == ObjectControl
	case f.Control == ExternalControl:
		return action == TakeExternal || action == Unset
	case slices.Contains([]Action{OpenPicker, MakeVariable, AsTemplate, ReadNotation, AsCall, UseReference, FindType, ReferToNew}, action):
		return f.CanRefer
	}
	return f.HasMenu || action == TypeText || action == Choose
}

// leave handles the focus leaving a field. If that is required and still empty, its row now shows an error.
// A one-of group has the same path as its object, so id says which of the two was left.
func (e *Editor) leave(path model.Path, id string) {
	f := e.view.field(path)
	if f == nil {
		return
	}
	if i := slices.IndexFunc(f.Children, func(child *Field) bool { return child.ID == id && child.Control == GroupControl }); i >= 0 {
		e.memory.update(path.Key(f.Children[i].group[0]), func(m *fieldMemory) { m.choiceSkipped = true })
	} else if f.IsAwaited() {
		e.memory.update(path, func(m *fieldMemory) { m.touched = true })
	}
	e.redraw(nil)
}

// reveal brings a field into view from anywhere in the project.
func (e *Editor) reveal(path model.Path) {
	e.selectItem(path)
	e.filter = ""
	for end := model.PartSteps; end < len(path); end++ {
		e.keepOpen(path[:end])
	}
	e.show(path)
	e.redraw(nil)
	if trail := e.view.trail(path); len(trail) > 0 {
		e.effects.Focus = ControlID(trail[len(trail)-1].ID)
	}
}

func (e *Editor) applyToMenu(event Event, f *Field, open *openMenu) {
	isOpen := open != nil && slices.Equal(open.path, f.path)
	switch action := event.Action; {
	case action == OpenMenu && (!isOpen || open.isPicker), action == OpenPicker && (!isOpen || !open.isPicker):
		e.menu = &openMenu{path: f.path, isPicker: action == OpenPicker, insert: f.Control == TemplateControl, caret: event.Caret}
		e.effects.Focus = MenuID
	case !isOpen:
	case action == SearchPicker:
		e.menu, open.query = open, event.Value
	case action == InsertInText:
		e.menu, open.insert = open, event.Value == "true"
	case action == Refer:
		e.references.pick(f, event.Value, open)
	}
}

func (e *Editor) toggleGroup(title string) {
	if e.groups == nil {
		e.groups = map[string]bool{}
	}
	for _, section := range e.view.Outline {
		if section.Title == title {
			e.groups[title] = section.IsClosed
		}
	}
}
