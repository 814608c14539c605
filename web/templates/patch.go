package templates

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"formwork/internal/editor"
)

// Patches returns the HTML of the elements that differ between two views. Each has the ID of the
// element that it replaces.
func Patches(ctx context.Context, before, after *editor.View) ([]string, error) {
	var p patcher
	p.unlessEqual(before.Bar, after.Bar, projectBar(after.Bar))
	p.outline(before, after)
	p.unlessEqual(before.Heading, after.Heading, heading(after.Heading))
	if was, is := before.Roots(), after.Roots(); slices.EqualFunc(was, is, sameID) {
		p.fields(was, is)
	} else {
		p.changed = append(p.changed, form(after))
	}
	p.unlessEqual(before.Diagram, after.Diagram, diagram(after.Diagram))
	if before.Target != after.Target || !slices.Equal(before.Targets, after.Targets) {
		p.changed = append(p.changed, targets(after.Targets, after.Target))
	}
	p.unlessEqual(before.Problems.Tally, after.Problems.Tally, problemsSummary(after.Problems.Tally))
	p.unlessEqual(before.Problems, after.Problems, problemsList(after.Problems))

	patches := make([]string, len(p.changed))
	for i, component := range p.changed {
		var html strings.Builder
		if err := component.Render(ctx, &html); err != nil {
			return nil, err
		}
		patches[i] = html.String()
	}
	return patches, nil
}

type patcher struct{ changed []templ.Component }

func (p *patcher) unlessEqual(before, after any, component templ.Component) {
	if !reflect.DeepEqual(before, after) {
		p.changed = append(p.changed, component)
	}
}

func (p *patcher) outline(was, is *editor.View) {
	before, after := was.Outline, is.Outline
	sameShape := func(a, b editor.OutlineSection) bool {
		samePath := func(x, y editor.OutlineItem) bool { return x.Path == y.Path }
		return a.Title == b.Title && a.AddLabel == b.AddLabel && a.AddQuery == b.AddQuery && a.IsClosed == b.IsClosed &&
			slices.Equal(a.Modules, b.Modules) && slices.Equal(a.ValuesFiles, b.ValuesFiles) && slices.EqualFunc(a.Items, b.Items, samePath)
	}
	if was.Finder != is.Finder || !slices.EqualFunc(before, after, sameShape) {
		p.changed = append(p.changed, outline(is))
		return
	}
	for i, section := range after {
		if section.Folds && section.Tally != before[i].Tally {
			p.changed = append(p.changed, outlineFold(section))
		}
		for j, item := range section.Items {
			if item != before[i].Items[j] {
				p.changed = append(p.changed, outlineItem(item))
			}
		}
	}
}

func sameID(a, b *editor.Field) bool { return a.ID == b.ID }

// fields compares two lists that have the same IDs.
func (p *patcher) fields(before, after []*editor.Field) {
	for i, is := range after {
		switch was := before[i]; {
		case was == is:
		case was.Control != is.Control, was.Label != is.Label, was.Heading != is.Heading, was.Open != is.Open, was.MoreOffers != is.MoreOffers,
			!slices.Equal(was.Offers, is.Offers), !slices.EqualFunc(was.Children, is.Children, sameID):
			p.changed = append(p.changed, field(is))
		default:
			p.unlessEqual(&was.Row, &is.Row, row(&is.Row))
			p.fields(was.Children, is.Children)
		}
	}
}
