package editor

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"formwork/internal/model"
)

// Bounds on what the picker lists: how far into an output it looks, and how many it shows.
const (
	maxOutputDepth = 3
	maxCandidates  = 30
)

type candidate struct {
	target model.Path
	detail string
	score  int
	// isNamed means that the field's name points at it.
	isNamed bool
}

func (b *builder) picker(f *Field) *Menu {
	menu := &Menu{IsPicker: true, Query: b.menu.query}
	menu.CanInsert = f.Text != "" && (f.Control == TextControl || f.Control == TemplateControl)
	menu.Insert = menu.CanInsert && b.menu.insert
	slot := f.slot
	if menu.Insert {
		slot = &model.Type{Kind: model.StringType}
	}
	candidates := b.candidates(f, slot)
	for _, c := range candidates {
		menu.Items = append(menu.Items, MenuItem{Label: c.target.String(), Detail: c.detail, Action: Refer, Value: c.target.String()})
	}
	if b.moduleCallOf(f.path) != nil && !menu.Insert {
		menu.Items = append(menu.Items, MenuItem{Label: externalLabel, Action: TakeExternal})
	}
	if !menu.Insert {
		b.offerNewResource(menu, f, len(candidates) > 0 && candidates[0].score >= linkedScore)
		b.offerNewVariable(menu, f)
		if f.takesExpression && f.Control != ExpressionControl {
			menu.New = append(menu.New, MenuItem{Label: "Write an expression", Action: AsExpression})
		}
	}
	return menu
}

func (b *builder) offerNewVariable(menu *Menu, f *Field) {
	if variableTypeFor(b.schema, f.slot) == "" {
		return
	}
	secret := MenuItem{Label: "New secret variable", Action: MakeVariable, Value: model.SecretKey}
	menu.New = append(menu.New, MenuItem{Label: "New variable", Action: MakeVariable})
	if f.Secret && menu.Query == "" {
		menu.Items = slices.Insert(menu.Items, 0, secret)
	} else if !f.slot.Plain {
		menu.New = append(menu.New, secret)
	}
}

// candidates lists what the picker's query finds for the slot.
func (b *builder) candidates(f *Field, slot *model.Type) []candidate {
	query := &search{words: strings.Fields(strings.ToLower(b.menu.query))}
	found := b.rank(f, slot, slices.DeleteFunc(b.references(f), func(reference model.Path) bool { return !query.matches(reference.String()) }))
	return found[:min(len(found), maxCandidates)]
}

// fitsAsItem reports whether the target is no list for the slot, but can be one of its items.
func fitsAsItem(target *model.Referent, slot *model.Type) bool {
	return slot.Kind == model.ListType && slot.Element.IsPrimitive() && target.Fit(slot) == nil && target.Fit(slot.Element) != nil
}

// rank returns the references that fit the slot, the likeliest first.
func (b *builder) rank(f *Field, slot *model.Type, references []model.Path) []candidate {
	var found []candidate
	for _, reference := range references {
		if target, _ := b.scope.Resolve(reference); target != nil && (target.Fit(slot) != nil || fitsAsItem(target, slot)) && (!slot.Plain || !target.Deferred()) {
			found = append(found, candidate{reference, target.Type.String(), b.likelihood(f, reference, target), b.likeness(f, reference, target) > 0})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return found
}

// references lists what the selected item can refer to without closing a circle, and the query if it is a path.
func (b *builder) references(f *Field) []model.Path {
	var references []model.Path
	dependents := b.dependents()
	for _, item := range b.project.Items(model.VariablesKey, model.LocalsKey, model.ResourcesKey) {
		name, _ := b.project.Item(item)
		switch root := (model.Path{b.scope.Handle(item)}); {
		case *name == "" || dependents[item.String()]:
		case b.typeOf(item) == model.DeploymentType:
		case !item.InResource():
			references = append(references, root)
		default:
			references = append(references, b.outputsOf(item, b.linksOf(f))...)
		}
	}
	typed, err := model.ParsePath(b.menu.query)
	if err == nil && len(typed) > 1 {
		typed = b.scope.Bound(typed)
	}
	if len(typed) > 1 && !slices.ContainsFunc(references, func(p model.Path) bool { return slices.Equal(p, typed) }) {
		references = append(references, typed)
	}
	return references
}

// outputsOf lists a resource's outputs. Those inside a list are there only where a link names them.
func (b *builder) outputsOf(item model.Path, links []model.Link) []model.Path {
	if !item.InResource() {
		return nil
	}
	schema, root := b.schemas.ByType[b.scope.ResourceAt(item).SchemaKey()], model.Path{b.scope.Handle(item)}
	if schema == nil {
		return nil
	}
	references := appendOutputs(nil, schema, root, schema.AllOutputs())
	if i := model.LinkTo(links, schema); i >= 0 {
		for _, output := range links[i].Outputs {
			if path, err := model.ParsePath(output); err == nil && strings.Contains(output, "[") {
				references = append(references, root.Join(path))
			}
		}
	}
	return references
}

func appendOutputs(references []model.Path, schema *model.Schema, holder model.Path, outputs []*model.Property) []model.Path {
	for _, output := range outputs {
		references = append(references, holder.Key(output.Name))
		if output.Type.Kind == model.ObjectType && len(holder) < maxOutputDepth {
			references = appendOutputs(references, schema, holder.Key(output.Name), schema.Definitions[output.Type.Token].Properties)
		}
	}
	return references
}

// dependents returns the selected item and those that need it, by the text of their paths.
func (e *Editor) dependents() map[string]bool {
	users := map[string][]string{}
	for _, item := range e.project.Items(model.Sections...) {
		for _, dependency := range e.scope.Dependencies(item) {
			users[dependency.String()] = append(users[dependency.String()], item.String())
		}
	}
	dependents := map[string]bool{}
	for queue := []string{e.selected.String()}; len(queue) > 0; queue = queue[1:] {
		if !dependents[queue[0]] {
			dependents[queue[0]], queue = true, append(queue, users[queue[0]]...)
		}
	}
	return dependents
}

func (e *Editor) pick(f *Field, targetText string, picker *openMenu) {
	target, err := model.ParsePath(targetText)
	if err != nil || len(target) == 0 || target[0].IsIndex {
		return
	}
	reference := model.NewReference(target)
	if !picker.insert || f.Text == "" {
		e.referTo(f, target)
		return
	}
	before, after := splitAtCaret(f.Text, picker.caret)
	parts := []*model.Value{model.NewString(before), reference, model.NewString(after)}
	if f.Control == TemplateControl {
		parts[0], parts[2] = readNotation(before), readNotation(after)
	}
	e.refer(f, model.Concatenate(parts...))
}

// splitAtCaret counts as browsers do: in UTF-16 units, and a CRLF as one.
func splitAtCaret(text string, caret int) (before, after string) {
	for offset, letter := range text {
		if caret <= 0 {
			return text[:offset], text[offset:]
		}
		if !strings.HasPrefix(text[offset:], "\r\n") {
			caret -= utf16.RuneLen(letter)
		}
	}
	return text, ""
}

// referTo makes the field a reference, or adds one to it if it is a list and the target is not.
func (e *Editor) referTo(f *Field, reference model.Path) {
	v := model.NewReference(reference)
	if target, _ := e.scope.Resolve(e.scope.Bound(reference)); target != nil && fitsAsItem(target, f.slot) {
		var items []*model.Value
		if f.value.Is(model.List) {
			items = slices.DeleteFunc(slices.Clone(f.value.Items), func(item *model.Value) bool { return !item.IsSet() })
		}
		v = model.NewList(append(items, v)...)
		e.keepOpen(f.path)
	}
	e.refer(f, v)
}

func (e *Editor) refer(f *Field, v *model.Value) {
	e.takeAsides(f.path, asideWithin(f.path))
	e.set(f, v)
	e.memory.update(f.path, func(m *fieldMemory) { m.asTemplate, m.asExpression = false, false })
	e.effects.Focus = ControlID(f.ID)
}
