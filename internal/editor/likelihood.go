package editor

import (
	"math/bits"
	"slices"
	"strings"

	"formwork/internal/format"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

// linkedScore is the lowest score of a reference that the catalog knows the field to take.
const linkedScore = 100

// linksOf returns the outputs that the catalog knows the field to take. An item of a list has those of its list.
func (b picker) linksOf(f *Field) []model.Link {
	if !f.path.IsInput() {
		return nil
	} else if property := b.schema.PropertyAt(f.path.Field()); property != nil {
		return property.Takes
	}
	return nil
}

// likelihood scores a reference for a field, by the catalog's links and else by names.
func (b picker) likelihood(f *Field, reference model.Path, referent *model.Referent) int {
	links := b.linksOf(f)
	if i := model.LinkTo(links, referent.Schema); i >= 0 {
		if position := model.OutputAmong(links[i].Outputs, reference[1:]); position >= 0 {
			return 2*linkedScore - 5*i - position
		} else if model.OutputAmong(links[i].Wrong, reference[1:]) >= 0 {
			return -linkedScore
		}
	}
	score := b.likeness(f, reference, referent) - len(reference)
	if referent.Secret == f.Secret {
		score += 2
	}
	if referent.Type.Kind == f.slot.Innermost().Kind {
		score += 3
	}
	if len(referent.Steps) == 1 && referent.Steps[0].Property != nil {
		// Of outputs that no example reads, those that identify the resource come first.
		if score += min(bits.Len(uint(referent.Steps[0].Property.Rank)), 7); slices.Contains(outputWords, reference.Last().Key) {
			score++
		}
		if slices.Contains(b.outputsByFormat(f), reference.Last().Key) {
			score += 16
		}
	}
	return score
}

// outputsByFormat names the outputs that have the format which the field's rules ask for.
func (b picker) outputsByFormat(f *Field) (names []string) {
	for _, rule := range b.rulesAt(f) {
		for _, name := range rule.Format {
			names = append(names, map[string]string{format.ARN: "arn", format.AzureID: "id"}[name])
		}
	}
	return names
}

// likeness compares names: `resourceGroupName` wants the `name` of a ResourceGroup.
func (b picker) likeness(f *Field, reference model.Path, referent *model.Referent) (score int) {
	wanted, offered := b.namedAfter(f), suggest.Words(reference.Last().Key)
	if len(wanted) == 0 || len(offered) == 0 {
		return 0
	}
	if slices.Equal(wanted, offered) {
		score += 8
	}
	// A field such as `network` or `role` is named after the resource that it points at.
	if slices.Equal(offered, []string{"id"}) && slices.Contains(suggest.Words(b.typeOf(referent.Item)), wanted[len(wanted)-1]) {
		score += 10
	}
	if last := len(wanted) - 1; wanted[last] == offered[len(offered)-1] {
		score += 8
		owner := strings.ToLower(reference[0].Key + " " + b.typeOf(referent.Item))
		for _, word := range wanted[:last] {
			if len(offered) == 1 && strings.Contains(owner, word) {
				score += 12 / last
			}
		}
	}
	return score
}

// noteSameName suggests a reference when the typed text equals the name of a resource that the field could refer to.
func (b controls) noteSameName(f *Field) {
	links := b.picker.linksOf(f)
	if len(links) == 0 || !f.CanRefer || f.Text == "" {
		return
	}
	for i, resource := range b.project.Resources {
		item, link := model.ItemPath(model.ResourcesKey, i), model.LinkTo(links, b.schemas.For(&resource))
		if link < 0 || !resource.Inputs.Is(model.Map) {
			continue
		}
		for _, entry := range resource.Inputs.Entries {
			output := model.Path{}.Key(entry.Key)
			isName := entry.Key == "name" || model.OutputAmong(links[link].Outputs, output) >= 0
			if !isName || !entry.Value.SameScalar(f.value) || b.dependents()[item.String()] {
				continue
			}
			if best := b.picker.rank(f, f.slot, b.picker.outputsOf(item, links)); len(best) > 0 {
				f.Messages = append(f.Messages, Message{
					Level: NoteLevel, Text: "This is also the " + entry.Key + " of " + resource.Name + ". A reference follows its changes, and waits for it.",
					Path: f.Path, Action: UseReference, ActionLabel: "Use " + best[0].target.String(), Value: best[0].target.String(),
				})
			}
			return
		}
	}
}

// outputWords end the names of fields that point at another resource.
var outputWords = []string{"id", "name", "arn", "self", "link", "identifier"}
