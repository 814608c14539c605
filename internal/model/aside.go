package model

// Aside is a value that a field held until the person chose another kind of value, or another field of its one-of group.
// It is stored so that switching back restores it, and is neither checked nor written as code.
type Aside struct {
	// At is the field's path within its item, such as `inputs.kubernetes`.
	At Path
	// Kind says why the value was set aside. Usually it is the ID of the variant that the value had, such as `list<string>`.
	// It is empty for a field of a one-of group.
	Kind  string
	Value *Value
	// Inside holds what had been set aside within Value.
	Inside []Aside
}

// ReplacedAsides applies Value.Replaced to each of the asides, and to the asides inside them.
func ReplacedAsides(asides []Aside, change func(*Value) *Value) []Aside {
	var changed []Aside
	for _, aside := range asides {
		aside.Value, aside.Inside = aside.Value.Replaced(change), ReplacedAsides(aside.Inside, change)
		changed = append(changed, aside)
	}
	return changed
}
