package model

import (
	"slices"
	"strconv"
	"strings"
)

// SharedNameMark separates a name that several items share from the number that tells them apart, as in `main#2`.
const SharedNameMark = "#"

// index finds the items that references lead to.
type index struct {
	byID map[ItemID]Path
	// byName finds an item by its handle. A name that several items share leads to the first of them.
	byName map[string]Path
	// handles holds the handles of items whose name is shared or empty. The key is the text of the item's path.
	handles map[string]Step
}

func newIndex(project *Project) index {
	x := index{byID: map[ItemID]Path{}, byName: map[string]Path{}, handles: map[string]Step{}}
	items, uses := project.Items(Referable...), map[string]int{}
	for _, item := range items {
		name, _ := project.Item(item)
		if uses[*name]++; uses[*name] == 1 {
			x.byName[*name] = item
		}
		x.byID[*project.ID(item)] = item
	}
	items = slices.DeleteFunc(items, func(item Path) bool {
		name, _ := project.Item(item)
		return uses[*name] == 1 && *name != ""
	})
	addresses, counts := map[Address]int{}, map[string]int{}
	for _, item := range items {
		addresses[project.Address(item)]++
	}
	for _, item := range items {
		name, _ := project.Item(item)
		address := project.Address(item)
		handle := Step{Key: address.String(), IsAddress: true}
		firstWord, _, _ := strings.Cut(handle.Key, ".")
		isClear := address.Prefix != "" && address.Label == *name && addresses[address] == 1 && x.byName[firstWord] == nil
		for !isClear || x.byName[handle.Key] != nil {
			counts[*name]++
			handle, isClear = Step{Key: *name + SharedNameMark + strconv.Itoa(counts[*name])}, true
		}
		x.byName[handle.Key], x.handles[item.String()] = item, handle
	}
	return x
}

// Handle returns the step with which a reference to the item starts. Usually that is the item's name.
// If several items share the name, it is Terraform's address, or else the name with a number, as in `main#2`.
func (s *Scope) Handle(item Path) Step {
	name, _ := s.Project.Item(item)
	handle := Step{Key: *name}
	if len(s.handles) > 0 {
		if longer, isShared := s.handles[item.Item().String()]; isShared {
			handle = longer
		}
	}
	handle.Item = *s.Project.ID(item)
	return handle
}

// Named returns the path of the variable, local or resource with that handle or name, or nil.
func (s *Scope) Named(name string) Path { return s.byName[name] }

// WithID returns the path of the variable, local or resource with that ID, or nil.
func (s *Scope) WithID(id ItemID) Path {
	if id == 0 {
		return nil
	}
	return s.byID[id]
}

// ItemOf returns the path of the item that a reference points at, or nil.
func (s *Scope) ItemOf(reference Path) Path {
	if reference[0].Item == 0 {
		return s.Named(reference[0].Key)
	}
	return s.WithID(reference[0].Item)
}

// Bound ties a reference that was typed or read to the item whose handle or address it starts with.
// A reference that is tied already, or that names no item, is returned unchanged.
func (s *Scope) Bound(reference Path) Path {
	if reference[0].Item != 0 {
		return reference
	}
	item, length := s.ItemOf(reference), 1
	if address, words := reference.Address(); item == nil && words > 0 {
		item, length = s.At(address), words
	}
	if item == nil {
		return reference
	}
	return Path{s.Handle(item)}.Join(reference[length:])
}
