package check

import (
	"maps"

	"formwork/internal/model"
)

// Follow brings the Info up to date with a project in which only the values of one item have changed, and keeps
// all results that do not rest on them. It returns the items whose results may differ.
// Where it reports false, the edit reaches too far, and the Info is of no more use.
func (i *Info) Follow(scope *model.Scope, edited model.Path) (affected []model.Path, isFollowed bool) {
	holders := i.Secrets().Holders
	i.Scope, i.secrets, i.supposing, i.history = scope, nil, nil, nil
	// Variables read a deployment's settings, and resources their provider's, with no reference to them.
	isReadByAll := edited.InResource() && (scope.ResourceAt(edited).IsSetup() || scope.ResourceAt(edited).IsProvider())
	if isReadByAll || i.modules != nil || i.budget.Exhausted() || !maps.Equal(holders, i.Secrets().Holders) {
		return nil, false
	}
	*i.budget = *NewBudget()

	forgotten := map[itemKey]bool{}
	for _, p := range []*pass{i.literally, i.types, i.values} {
		stale := []itemKey{keyOf(edited)}
		// Only the pass with values gives a variable's value to those that read it.
		if p.mode == withValues || !edited.InVariable() {
			stale = p.withReaders(keyOf(edited))
		}
		for _, key := range stale {
			delete(p.records, key)
			forgotten[key] = true
		}
	}
	for key := range forgotten {
		if key != (itemKey{}) {
			affected = append(affected, model.ItemPath(key.section, key.index))
		}
	}
	return affected, true
}

// withReaders returns an item, and all whose records rest on it.
func (p *pass) withReaders(item itemKey) []itemKey {
	readers := map[itemKey][]itemKey{}
	for key, r := range p.records {
		for read := range r.reads {
			readers[read] = append(readers[read], key)
		}
	}
	all, isListed := []itemKey{item}, map[itemKey]bool{item: true}
	for i := 0; i < len(all); i++ {
		for _, reader := range readers[all[i]] {
			if !isListed[reader] {
				all, isListed[reader] = append(all, reader), true
			}
		}
	}
	return all
}

// noteRead records that what is worked out in the frame rests on an item, which may be nil.
func (f *frame) noteRead(item model.Path) {
	if item == nil || f.record == nil {
		return
	}
	if f.record.reads == nil {
		f.record.reads = map[itemKey]bool{}
	}
	f.record.reads[keyOf(item)] = true
}
