package editor

import (
	"formwork/internal/link"
	"formwork/internal/model"
)

// menus builds the menu of the field that has one open.
type menus struct{ *builder }

// Menu is what opens at a field: its actions, or the picker of references.
type Menu struct {
	Items []MenuItem
	// New holds the picker's offers to create something. They stay visible below the Items.
	New      []MenuItem
	IsPicker bool
	Query    string
	// CanInsert is true when a reference can go into the field's text, and Insert when it will.
	CanInsert, Insert bool
}

// MenuItem is one thing to choose.
type MenuItem struct {
	Label, Detail string
	Action        Action
	Value         string
}

// MenuID is the ID of the open menu, which passes the focus on to its first control.
const MenuID = "menu"

type openMenu struct {
	path     model.Path
	isPicker bool
	query    string
	insert   bool
	caret    int
}

func (b menus) open(f *Field) *Menu {
	if b.menu.isPicker {
		return b.picker.open(f)
	}
	menu := &Menu{}
	offer := menu.offer
	isText := f.variant.isText() && f.Control != ExpressionControl
	isItem := f.path.Last().IsIndex && b.valueAt(f.path.Parent()).Is(model.List, model.Map)
	offer(f.IsSet, "Unset", Unset, "")
	offer(isText && !f.variant.strict, "Set to empty text", SetEmpty, "")
	offer(f.blank != nil && f.Control != CallControl, "Set to an empty "+string(f.Control), SetEmpty, "")
	offer(f.nullable && !f.value.Is(model.Null), "Set to null", SetNull, "")
	if f.Control == TextControl || f.Control == NumberControl {
		for _, choice := range f.choices[:min(len(f.choices), maxOffers)] {
			offer(true, "Use "+choice.Text, Choose, optionOf(choice))
		}
	}
	b.offerSpellings(menu, f, isText)
	canBeVariable := f.CanRefer && !f.value.Is(model.Reference, model.Source) && variableTypeFor(b.schema, f.slot) != ""
	offer(canBeVariable && f.Secret, "Make it a secret variable", MakeVariable, model.SecretKey)
	offer(canBeVariable && !f.Secret, "Make it a variable", MakeVariable, "")
	offer(b.moduleCallOf(f.path) != nil, externalLabel, TakeExternal, "")
	offer(b.outputFor(f) != nil, "Export as an output", MakeOutput, "")
	// A document's rows have no room for these as buttons.
	movesHere := isItem && f.slot.IsUntyped()
	offer(movesHere && f.path.Last().Index > 0, "Move up", MoveUp, "")
	offer(movesHere && !b.isLast(f), "Move down", MoveDown, "")
	offer(isItem, "Duplicate", Duplicate, "")
	offer(isItem, "Remove", Remove, "")
	offer(len(menu.Items) == 0, "Unset", Unset, "")
	return menu
}

// offerSpellings adds the other ways to write what a field holds.
func (b menus) offerSpellings(menu *Menu, f *Field, isText bool) {
	offer, isExpression := menu.offer, f.Control == ExpressionControl
	offer(isText && f.CanRefer && f.Control != TemplateControl && f.Control != FixedControl, "Edit as text with references", AsTemplate, "")
	offer(f.Control == TemplateControl || literalJSON(f.value) != nil, "Edit as plain text", AsPlainText, "")
	offer(f.takesExpression && !isExpression && (!f.IsSet || link.Spell(b.scope, f.value) != ""), "Edit as an expression", AsExpression, "")
	offer(isExpression && !f.value.IsHCL() && !isCondition(f.path), "Edit as a plain value", AsPlainText, "")
	offer(b.repeats.isBlock(f) && !f.value.IsRepeatedBlock(), "Repeat", Repeat, string(byItem))
	offer(b.repeats.isBlock(f) && !f.value.IsRepeatedBlock(), "Only when", Repeat, string(blockOnlyWhen))
	for _, call := range callOffers {
		offer(isText && f.CanRefer && len(f.choices) == 0 && callFor(call.Value, f.value) != nil, call.Label, AsCall, call.Value)
	}
}

func (m *Menu) offer(when bool, text string, action Action, value string) {
	if when {
		m.Items = append(m.Items, MenuItem{Label: text, Action: action, Value: value})
	}
}

const externalLabel = "Another deployment's output…"
