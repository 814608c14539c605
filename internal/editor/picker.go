package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/model"
)

// picker finds and ranks what a field could refer to.
type picker struct{ *builder }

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

func (b picker) open(f *Field) *Menu {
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

func (b picker) offerNewVariable(menu *Menu, f *Field) {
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
func (b picker) candidates(f *Field, slot *model.Type) []candidate {
	query := &search{words: strings.Fields(strings.ToLower(b.menu.query))}
	found := b.rank(f, slot, slices.DeleteFunc(b.references(f), func(reference model.Path) bool { return !query.matches(reference.String()) }))
	return found[:min(len(found), maxCandidates)]
}

// fitsAsItem reports whether the slot takes a list, and the referent fits only as one item of it.
func fitsAsItem(referent *model.Referent, slot *model.Type) bool {
	return slot.Kind == model.ListType && slot.Element.IsPrimitive() && referent.Fit(slot) == nil && referent.Fit(slot.Element) != nil
}

// rank returns the references that fit the slot, the likeliest first.
func (b picker) rank(f *Field, slot *model.Type, references []model.Path) []candidate {
	var found []candidate
	for _, reference := range references {
		referent, _ := b.scope.Resolve(reference)
		if referent == nil || slot.Plain && referent.Deferred() {
			continue
		}
		if referent.Fit(slot) != nil || fitsAsItem(referent, slot) {
			found = append(found, candidate{reference, referent.Type.String(), b.likelihood(f, reference, referent), b.likeness(f, reference, referent) > 0})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return found
}

// references lists what the selected item can refer to without making a cycle. A query that is itself a path is listed too.
func (b picker) references(f *Field) []model.Path {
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
func (b picker) outputsOf(item model.Path, links []model.Link) []model.Path {
	if !item.InResource() {
		return nil
	}
	schema, root := b.schemas.For(b.scope.ResourceAt(item)), model.Path{b.scope.Handle(item)}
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

const maxNewTypes = 2

// offerNewResource offers to add a resource of each type that the field is known to take.
// The most usual type goes to the top of the picker when no existing output is known to fit.
func (b picker) offerNewResource(menu *Menu, f *Field, hasLinked bool) {
	if f.slot.Plain {
		return
	}
	links := b.linksOf(f)
	for i, link := range links[:min(len(links), maxNewTypes)] {
		item := MenuItem{Label: "New " + link.ProjectType(), Action: FindType, Value: link.ProjectType()}
		if i == 0 && !hasLinked && menu.Query == "" {
			menu.Items = slices.Insert(menu.Items, 0, item)
		} else {
			menu.New = append(menu.New, item)
		}
	}
	other := MenuItem{Label: "New resource…", Action: FindType}
	if len(links) > 0 {
		other.Label = "Another type…"
	}
	menu.New = append(menu.New, other)
}
