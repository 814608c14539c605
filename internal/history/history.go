// Package history says what the instances of a resource were called before, and which of them are imported.
//
// A resource's options hold its plain renames and its one import ID. The `moved` and `import` blocks that name
// single instances stay in the project as source text, and this package reads them for the checks and for Pulumi's targets.
package history

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/model"
)

// Key is an instance's count.index or each.key. It is unset for a resource that does not repeat.
type Key struct {
	Text  string
	IsSet bool
}

// KeyOf returns the key with that text.
func KeyOf(text string) Key { return Key{Text: text, IsSet: true} }

// Name is the name of one instance in the state.
type Name struct {
	Label string
	Key   Key
}

// String spells the name as Pulumi's state has it: `web`, or `web-0` for an instance.
func (n Name) String() string {
	if n.Key.IsSet {
		return n.Label + "-" + n.Key.Text
	}
	return n.Label
}

// Rename is an earlier name of a whole resource, whose instances kept their keys. Path is where the project says so.
type Rename struct {
	Path  model.Path
	Label string
}

// Move is an earlier name of one instance.
type Move struct {
	Path model.Path
	From Name
}

// Import takes over an existing object as one instance.
type Import struct {
	Path model.Path
	Key  Key
	ID   string
}

// History holds the blocks of one module that Pulumi code can express.
type History struct {
	scope *model.Scope
	// renames holds the moves of whole resources, and moves those of single instances, by where they lead.
	renames map[model.Address][]Rename
	moves   map[model.Address]map[Key][]Move
	imports map[model.Address][]Import
	// movedAway holds the keys of single instances by where their moves start.
	movedAway map[model.Address][]Key
	// held has the keys of the kept entries that those came from.
	held map[string]bool
}

// IsEmpty reports whether the module keeps no such blocks.
func (h *History) IsEmpty() bool { return len(h.held) == 0 }

// Holds reports whether one of the project's kept entries is part of this history, and so is not left out of the code.
func (h *History) Holds(kept model.Entry) bool { return h.held[kept.Key] }

// Imports returns the import blocks for a resource's instances. No two have one key.
func (h *History) Imports(item model.Path) []Import {
	if h.IsEmpty() {
		return nil
	}
	return h.imports[h.scope.Address(item)]
}

// Renames returns the earlier names of a whole resource: those in its options, and then those that lead to any of them.
func (h *History) Renames(item model.Path) (all []Rename) {
	if aliases := h.scope.ResourceAt(item).Options.Field(model.Aliases); aliases.Is(model.List) {
		for i, alias := range aliases.Items {
			if alias.Is(model.String) {
				all = append(all, Rename{Path: model.OptionsPath(item).Key(model.Aliases).Index(i), Label: alias.Text})
			}
		}
	}
	if h.IsEmpty() {
		return all
	}
	address := h.scope.Address(item)
	waiting, seen := labelsOf(address, all), map[string]bool{}
	for _, label := range waiting {
		seen[label] = true
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		for _, rename := range h.renames[model.Address{Prefix: address.Prefix, Label: waiting[0]}] {
			if !seen[rename.Label] {
				seen[rename.Label] = true
				all, waiting = append(all, rename), append(waiting, rename.Label)
			}
		}
	}
	return all
}

// labelsOf returns a resource's label, and then its earlier ones.
func labelsOf(address model.Address, renames []Rename) []string {
	labels := []string{address.Label}
	for _, rename := range renames {
		labels = append(labels, rename.Label)
	}
	return labels
}

// Moves returns, by each instance's present key, the earlier names that it has beside the resource's Renames.
func (h *History) Moves(item model.Path) map[Key][]Move {
	if len(h.moves) == 0 {
		return nil
	}
	address := h.scope.Address(item)
	labels := labelsOf(address, h.Renames(item))
	all := map[Key][]Move{}
	for _, label := range labels {
		for key := range h.moves[model.Address{Prefix: address.Prefix, Label: label}] {
			if _, isDone := all[key]; !isDone {
				all[key] = h.movesTo(address.Prefix, labels, key)
			}
		}
	}
	return all
}

// MovedAway returns the keys of a resource's instances that blocks move to another address.
func (h *History) MovedAway(item model.Path) []Key { return h.movedAway[h.scope.Address(item)] }

// movesTo follows the blocks backwards from the instance with that key, under each of the labels.
func (h *History) movesTo(prefix string, labels []string, key Key) (all []Move) {
	var waiting []Name
	seen := map[Name]bool{}
	for _, label := range labels {
		seen[Name{label, key}], waiting = true, append(waiting, Name{label, key})
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		to := model.Address{Prefix: prefix, Label: waiting[0].Label}
		earlier := slices.Clone(h.moves[to][waiting[0].Key])
		for _, rename := range h.renames[to] {
			earlier = append(earlier, Move{Path: rename.Path, From: Name{rename.Label, waiting[0].Key}})
		}
		for _, move := range earlier {
			if !seen[move.From] {
				seen[move.From] = true
				all, waiting = append(all, move), append(waiting, move.From)
			}
		}
	}
	return all
}

// SortedKeys returns the keys of what Moves gave, in an order that is the same every time.
func SortedKeys(moves map[Key][]Move) []Key {
	return slices.SortedFunc(maps.Keys(moves), func(a, b Key) int { return strings.Compare(a.Text, b.Text) })
}
