package splice

import (
	"errors"
	"slices"
)

// ErrMiswritten refuses text that does not say what was meant. It stands between a layout that nobody foresaw and a wrong file.
var ErrMiswritten = errors.New("the text there is laid out in a way that would change what is written")

// Shows reports whether own, read again after a merge, has what differs between before and after. Before may be nil.
// says compares a value with a leaf. Its first argument is nil for an entry that is absent.
func Shows(own, before, after *Node, says func(own, leaf *Node) bool) bool {
	switch {
	case before != nil && Same(before, after):
		return true
	case after.Kind == Leaf:
		return says(own, after)
	case own == nil || !haveOneShape(own, after), after.Kind == List && len(own.Children) != len(after.Children):
		return false
	}
	// A block that starts or stops repeating keeps its fields in their own spelling, one level further in or out.
	if after.Kind == Map && before != nil && before.Kind == Map && before.Meaning != after.Meaning {
		return true
	}
	if after.Kind == List {
		return showsItems(own, before, after, says)
	}
	for _, wanted := range after.Children {
		// A key that is repeated is an error of its own.
		if after.Child(wanted.Key) == wanted && !Shows(Match(own, before, wanted.Key), before.Child(wanted.Key), wanted, says) {
			return false
		}
	}
	return true
}

// showsItems passes over an item whose earlier self is in doubt, since what is left of that keeps its own spelling.
func showsItems(own, before, after *Node, says func(own, leaf *Node) bool) bool {
	var earlier []*Node
	if before != nil && before.Kind == List {
		earlier = before.Children
	}
	stayed := map[int]bool{}
	for _, pair := range unchanged(earlier, after.Children) {
		stayed[pair[1]] = true
	}
	for i, wanted := range after.Children {
		var old *Node
		switch changed := len(after.Children) - len(stayed); {
		case stayed[i], changed > maxAhead, slices.ContainsFunc(earlier, func(item *Node) bool { return Same(item, wanted) }):
			continue
		case changed == 1 && len(earlier) == len(after.Children):
			old = earlier[i]
		case wanted.Kind != Leaf && len(earlier) > len(stayed):
			continue
		}
		if !Shows(own.Children[i], old, wanted, says) {
			return false
		}
	}
	return true
}

func likeness(a, b *Node) (shared int) {
	for _, child := range a.Children {
		if other := b.Child(child.Key); other != nil && Same(child, other) {
			shared++
		}
	}
	return shared
}
