package splice

import "slices"

// Syntax writes changes in one language. A method that returns false cannot make its change there, and the value around it is replaced instead.
type Syntax interface {
	// Replace gives own's entry the value of wanted.
	Replace(own, wanted *Node) bool
	// Rekey gives own's entry the key of wanted.
	Rekey(own, wanted *Node) bool
	// Rearrange adds and removes children of own, which is to become like wanted.
	Rearrange(own, wanted *Node, slots []Slot) bool
}

// Slot is a child that stays, goes or is new.
type Slot struct {
	*Node
	IsGone, IsNew bool
}

// Merger collects splices.
type Merger struct {
	Syntax Syntax
	// Reshape, if set, is tried first. It lets a language handle a change in a better way than merging entries or replacing the value.
	Reshape func(own, before, after *Node) bool
	Splices []Splice
}

// Put adds a splice.
func (m *Merger) Put(file *File, start, end int, text string) {
	m.Splices = append(m.Splices, Splice{file, start, end, text})
}

// Merge applies the difference between before and after to own, changing as little text as it can. It reports false when it cannot.
func (m *Merger) Merge(own, before, after *Node) bool {
	if Same(before, after) || Same(own, after) {
		return true
	}
	if m.Reshape != nil && m.Reshape(own, before, after) {
		return true
	}
	count := len(m.Splices)
	if haveOneShape(own, before) && haveOneShape(own, after) {
		if own.Kind == Map && m.Entries(own, before, after) || own.Kind == List && m.items(own, before, after) {
			return true
		}
	}
	m.Splices = m.Splices[:count]
	return m.Syntax.Replace(own, after)
}

func haveOneShape(a, b *Node) bool { return a.Kind == b.Kind && a.Meaning == b.Meaning }

// Entries merges the entries of a map. Unlike Merge, it does not fall back to replacing the whole map.
func (m *Merger) Entries(own, before, after *Node) bool {
	slots := make([]Slot, len(own.Children))
	for i, child := range own.Children {
		slots[i].Node = child
	}
	slotFrom := func(start int, n *Node) int {
		return slices.IndexFunc(slots[start:], func(s Slot) bool { return s.Node == n })
	}
	inOwn, inBefore, inAfter := indexOf(own), indexOf(before), indexOf(after)
	rekeyed, isRearranged := map[*Node]*Node{}, false
	for i, old := range before.Children {
		mine := inOwn.match(inBefore, old.Key)
		switch {
		case mine == nil || inAfter.child(old.Key) != nil:
		case old.IsShared:
			if !m.Merge(mine, old, emptyLike(old)) {
				return false
			}
		case isRekeyed(inBefore, after, i) && inOwn.child(after.Children[i].Key) == nil && m.Syntax.Rekey(mine, after.Children[i]):
			rekeyed[after.Children[i]] = mine
		default:
			slots[slotFrom(0, mine)].IsGone, isRearranged = true, true
		}
	}
	next := 0 // a new entry follows all that precede it in generated code
	for _, wanted := range after.Children {
		old, mine := inBefore.child(wanted.Key), inOwn.match(inBefore, wanted.Key)
		switch {
		case inAfter.child(wanted.Key) != wanted:
			return false // a key is repeated
		case rekeyed[wanted] != nil:
			mine = rekeyed[wanted]
		case mine != nil:
			if !m.Merge(mine, Standing(mine, old), wanted) {
				return false
			}
		case old == nil || !Same(old, wanted):
			mine, isRearranged = wanted, true
			slots = slices.Insert(slots, next, Slot{Node: wanted, IsNew: true})
		}
		next += slotFrom(next, mine) + 1
	}
	return !isRearranged || m.Syntax.Rearrange(own, after, slots)
}

// Standing returns the node to use as before when merging into own.
// If generated code had no such entry, a map gets an empty one, so that its own entries survive.
// Any other value is compared with itself.
func Standing(own, before *Node) *Node {
	if before != nil {
		return before
	} else if own.Kind == Map {
		return emptyLike(own)
	}
	return own
}

func isRekeyed(before index, after *Node, i int) bool {
	return i < len(after.Children) && before.child(after.Children[i].Key) == nil && Same(before.node.Children[i], after.Children[i])
}

// items merges the items of a list.
func (m *Merger) items(own, before, after *Node) bool {
	if !inOneOrder(own.Children, before.Children) {
		return false
	}
	var slots []Slot
	// i walks the old items and j the new ones. Each round handles those up to the next pair that is unchanged.
	i, j := 0, 0
	ends := [2]int{len(before.Children), len(after.Children)}
	for _, pair := range append(unchanged(before.Children, after.Children), ends) {
		for ; i < pair[0] && j < pair[1]; i, j = i+1, j+1 {
			// Of several items that went or changed, the one that is most like the new one has changed.
			for pair[0]-i > pair[1]-j && likeness(before.Children[i+1], after.Children[j]) > likeness(before.Children[i], after.Children[j]) {
				slots = append(slots, Slot{Node: own.Children[i], IsGone: true})
				i++
			}
			for pair[1]-j > pair[0]-i && likeness(before.Children[i], after.Children[j+1]) > likeness(before.Children[i], after.Children[j]) {
				slots = append(slots, Slot{Node: after.Children[j], IsNew: true})
				j++
			}
			if slots = append(slots, Slot{Node: own.Children[i]}); !m.Merge(own.Children[i], before.Children[i], after.Children[j]) {
				return false
			}
		}
		for ; i < pair[0]; i++ {
			slots = append(slots, Slot{Node: own.Children[i], IsGone: true})
		}
		for ; j < pair[1]; j++ {
			item := after.Children[j]
			// An item that is moved or copied keeps its own text.
			if from := slices.IndexFunc(before.Children, func(old *Node) bool { return Same(old, item) }); from >= 0 {
				item = own.Children[from]
			}
			slots = append(slots, Slot{Node: item, IsNew: true})
		}
		if i < len(own.Children) {
			slots, i, j = append(slots, Slot{Node: own.Children[i]}), i+1, j+1
		}
	}
	isRearranged := slices.ContainsFunc(slots, func(s Slot) bool { return s.IsNew || s.IsGone })
	return !isRearranged || m.Syntax.Rearrange(own, after, slots)
}

// inOneOrder reports whether own and before seem to have the same items in the same order, so that they can be paired by position.
func inOneOrder(own, before []*Node) bool {
	for i := 0; len(own) == len(before) && i < len(own); i++ {
		if own[i].Kind == Leaf && !Same(own[i], before[i]) && slices.ContainsFunc(before, func(old *Node) bool { return Same(own[i], old) }) {
			return false
		}
	}
	return len(own) == len(before)
}

// maxAhead bounds the search for an item that has stayed, so that long lists cost little.
const maxAhead = 50

// unchanged pairs the positions of equal items, in order.
func unchanged(before, after []*Node) (pairs [][2]int) {
	for i, j := 0, 0; i < len(before) && j < len(after); i, j = i+1, j+1 {
		if skipped, added, found := nextEqual(before[i:], after[j:]); found {
			i, j = i+skipped, j+added
			pairs = append(pairs, [2]int{i, j})
		}
	}
	return pairs
}

func nextEqual(before, after []*Node) (i, j int, found bool) {
	for distance := range min(len(before)+len(after), maxAhead) {
		for i := range min(distance+1, len(before)) {
			if j := distance - i; j < len(after) && Same(before[i], after[j]) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}
