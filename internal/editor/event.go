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
		e.pickPreset(event.Value)
	case f.asked != nil:
		e.answer(f, event.Value)
	case f.Control == ExpressionControl && event.Action == TypeText:
		text := withLineEndsOf(f.Text, event.Value)
		before, _ := splitAtCaret(text, event.Caret)
		e.typeExpression(f, text, len(before))
	case f.Control == ExpressionControl && event.Action == Complete:
		e.complete(f, event.Value)
	case repeatWords[f.formula][0] != "" && event.Action == Unset:
		e.stopRepeating(f)
	case event.Action == TypeText:
		return e.typeText(f, event.Value)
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
		if e.selectItem(path); len(path) > 0 && path[0].Key == model.KeptKey {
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
		e.addItem(event.Path, event.Value)
	case AddModule:
		e.addModule(event.Path, event.Value, event.Inputs)
	case Import:
		e.importProject(event.Value, event.Inputs)
	case Connect:
		e.connect(event.Value)
	case Reread:
		e.reread(event.Value)
	case Prefill:
		e.prefill(event.Value)
	case PickPreset:
		e.prefillPreset(event.Value)
	case Saved:
		e.saved(event.Value)
	case Repeat:
		e.repeat(path, formula(event.Value))
	case ApplyFix:
		e.applyFix(path, event.Value)
	case DiscardAside:
		e.takeAsides(path, asideAt(path, event.Value))
	case Undo:
		e.travel(&e.history.past, &e.history.future)
	case Redo:
		e.travel(&e.history.future, &e.history.past)
	case Remove, MoveUp, MoveDown, Duplicate:
		e.rearrange(event.Action, path)
	default:
		return false
	}
	return true
}

func (e *Editor) applyToField(event Event, f *Field) {
	switch event.Action {
	case TypeKey:
		e.typeKey(f, event.Value)
	case EnterKey:
		e.enterKey(f)
	case EnterValue:
		e.enterValue(f)
	case Complete:
		e.set(f, model.NewString(event.Value))
		e.effects.Focus = ControlID(f.ID)
	case Choose:
		e.choose(f, event.Value)
	case ChooseVariant:
		e.chooseVariant(f, event.Value)
	case ChooseMember:
		e.chooseMember(f, event.Value)
	case Unset:
		e.unset(f)
	case SetEmpty:
		e.setEmpty(f)
	case SetNull:
		e.set(f, model.NewNull())
		e.effects.Focus = ControlID(f.ID)
	case AsTemplate, ReadNotation, AsPlainText:
		e.changeNotation(f, event.Action)
	case AsExpression:
		e.writeAsExpression(f)
	case NameIterator:
		e.show(f.path.Parent().Key(model.BlockIterator))
	case AsCall:
		e.writeAsCall(f, event.Value)
	case Toggle:
		e.memory.update(f.path, func(m *fieldMemory) { m.toggled, m.open = true, !f.Open })
	case Show:
		e.show(f.path.Join(e.offered(f, event.Value)))
	case ShowOffers:
		e.memory.update(f.path, func(m *fieldMemory) { m.allOffers = true })
		e.effects.Focus = OfferID(f.ID, f.nextOffer)
	case Append:
		e.appendTo(f)
	}
}

func (e *Editor) applyToReference(event Event, f *Field) {
	switch event.Action {
	case FindType:
		e.effects.Search = &TypeSearch{Path: f.Path, Query: e.queryFor(f), Type: event.Value}
	case UseReference:
		e.pick(f, event.Value, &openMenu{})
	case ReferToNew:
		e.referToNew(f, event.Value)
	case MakeVariable:
		e.makeVariable(f, event.Value == model.SecretKey)
	case TakeExternal:
		e.takeExternal(f)
	case MakeOutput:
		e.makeOutput(f)
	}
}

// accepts keeps a resource's inputs an object, and a setting a scalar, whatever event arrives.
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
