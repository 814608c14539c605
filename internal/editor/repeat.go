package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/english"
	"formwork/internal/link"
	"formwork/internal/model"
)

// repeatRows builds the rows that say how a resource or a block repeats.
type repeatRows struct{ *builder }

// repeatWords holds the label of each way to repeat, the hint in its empty box, and its help.
var repeatWords = map[formula]struct{ label, hint, help string }{
	byCount:       {"Count", "Such as 3, or length(var.zones)", "In the fields below, count.index tells the instances apart, from 0."},
	byItem:        {"For each", "Such as var.subnets, or toset(var.names)", "In the fields below, NAME.key and NAME.value are those of the current item."},
	onlyWhen:      {"Only when", `Such as var.env == "prod"`, ""},
	blockOnlyWhen: {"Only when", `Such as var.env == "prod"`, ""},
}

// resourceRepeat returns the row that says how the selected resource repeats, if it does.
func (b repeatRows) resourceRepeat() []*Field {
	option := b.scope.ResourceAt(b.selected).RepeatedBy()
	if option == "" {
		return nil
	}
	path, kind := model.OptionsPath(b.selected).Key(option), byItem
	if option == model.CountOption {
		kind = b.formulaAt(path, byCount, onlyWhen)
	}
	f := b.repeatRow(path, kind, "each", byCount, byItem, onlyWhen)
	if b.isLoading(b.selected) || !f.IsSet || f.Invalid() {
		return []*Field{f}
	}
	switch keys, areKnown := b.problems.info.Keys(b.selected); {
	case !areKnown:
	case len(keys) == 0:
		f.Preview = &Preview{Note: "With the values in force, there is none."}
	case kind == onlyWhen:
		f.Preview = &Preview{Note: "With the values in force, it exists."}
	default:
		shown := min(len(keys), maxPreviewed)
		f.Preview = &Preview{Note: english.Count(len(keys), "instance") + ":", More: len(keys) - shown}
		for _, key := range keys[:shown] {
			f.Preview.Values = append(f.Preview.Values, check.InstanceValue{Text: b.scope.Address(b.selected).String() + key})
		}
	}
	return []*Field{f}
}

// formulaAt says whether the count or for_each at a path is shown as a condition, or in the usual way.
func (b repeatRows) formulaAt(path model.Path, usual, conditional formula) formula {
	v, remembered := b.valueAt(path), b.memory[path.String()]
	if remembered.formula != plainExpression && (remembered.draftOf == v || !v.IsSet()) {
		return remembered.formula
	} else if _, isCondition := conditional.conditionIn(v); isCondition {
		return conditional
	}
	return usual
}

func (b repeatRows) repeatRow(path model.Path, kind formula, iterator string, kinds ...formula) *Field {
	words := repeatWords[kind]
	f := &Field{path: path, value: b.valueAt(path), slot: model.Any, formula: kind, volatile: true}
	f.Row = Row{
		ID: idOf(path), Path: path.String(), Label: words.label, Placeholder: words.hint, Help: strings.ReplaceAll(words.help, "NAME", iterator),
		Control: ExpressionControl, Required: true, IsSet: f.value.IsSet(), HasMenu: true,
	}
	if f.IsSet {
		f.Text = link.Spell(b.scope, f.value)
	}
	if condition, isCondition := kind.conditionIn(f.value); isCondition {
		f.Text = condition
	}
	f.Messages = b.messages(f)
	b.showDraft(f)
	if !b.isLoading(b.selected) {
		b.preview(f)
	}
	if b.menu != nil && slices.Equal(b.menu.path, path) {
		f.Menu = &Menu{}
		for _, other := range slices.DeleteFunc(kinds, func(other formula) bool { return other == kind }) {
			f.Menu.Items = append(f.Menu.Items, MenuItem{Label: "Change to “" + repeatWords[other].label + "”", Action: Repeat, Value: string(other)})
		}
		if kind == byItem && !model.InOptions(path) {
			f.Menu.Items = append(f.Menu.Items, MenuItem{Label: "Name the current item", Action: NameIterator})
		}
		f.Menu.Items = append(f.Menu.Items, MenuItem{Label: "Have exactly one", Action: Unset})
	}
	return f
}

// isBlock reports whether a section is a block that can repeat.
func (b repeatRows) isBlock(f *Field) bool {
	return f.Control == ObjectControl && f.path.IsField() && f.path.InResource() && !model.InOptions(f.path) && b.canRepeat() && b.schema.IsBlockAt(f.path.Field())
}

// blockName returns the name of the block at a path.
func blockName(path model.Path) string { return cmp.Or(path.Last().Key, path.Parent().Last().Key) }

// addBlockRepeat starts a repeated block with the rows that say how.
func (b repeatRows) addBlockRepeat(block *Field) {
	if !block.value.IsRepeatedBlock() {
		return
	}
	path, iterator := block.path.Key(model.BlockForEach), block.value.Iterator(blockName(block.path))
	over := b.repeatRow(path, b.formulaAt(path, byItem, blockOnlyWhen), iterator, byItem, blockOnlyWhen)
	if count, isKnown := b.problems.info.Items(path); isKnown && !over.Invalid() {
		if over.Preview = cmp.Or(over.Preview, &Preview{}); over.formula == blockOnlyWhen || count == 0 {
			over.Preview = &Preview{}
		}
		over.Preview.Note = "With the values in force, this gives " + english.Count(count, "block") + "."
	}
	block.adopt(over)
	if named := block.path.Key(model.BlockIterator); b.valueAt(named).IsSet() || b.memory[named.String()].shown {
		name := b.field(fieldContext{path: named, value: b.valueAt(named), property: &model.Property{Name: "iterator", Title: "Item's name", Type: &model.Type{Kind: model.StringType}}})
		name.CanRefer, name.HasMenu, name.OneLine, name.Placeholder = false, false, true, blockName(block.path)
		block.adopt(name)
	}
}
