package splice

import (
	"errors"
	"slices"
)

// ErrMiswritten is returned when the edited text, read again, does not say what was meant.
// It keeps an unforeseen layout from causing a wrong file.
var ErrMiswritten = errors.New("the text there is laid out in a way that would change what is written")

// Shows checks a merge: it reports whether own, read again, has everything that changed from before to after. before may be nil.
// says reports whether a node of own has the value of a leaf. That node is nil for an absent entry.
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
	inOwn, inBefore, inAfter := indexOf(own), indexOf(before), indexOf(after)
	for _, wanted := range after.Children {
		// A key that is repeated is an error of its own.
		if inAfter.child(wanted.Key) == wanted && !Shows(inOwn.match(inBefore, wanted.Key), inBefore.child(wanted.Key), wanted, says) {
			return false
		}
	}
	return true
}

// showsItems is Shows for a list.
// It skips an item if it is unclear which old item that was, since the unchanged parts keep the person's spelling and cannot be compared.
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
