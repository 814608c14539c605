package model

// Aside is what a field held before another kind of value, or another field of its one-of group,
// was chosen. It is kept for switching back, and is neither checked nor written as code.
type Aside struct {
	// At is the field's path within its item, such as `inputs.kubernetes`.
	At Path
	// Kind names the form that the value had. It is empty for a field of a one-of group.
	Kind  string
	Value *Value
	// Inside holds what had been set aside within Value.
	Inside []Aside
}

// ReplacedAsides is Value.Replaced for what is set aside, at every depth.
func ReplacedAsides(asides []Aside, change func(*Value) *Value) []Aside {
	var changed []Aside
	for _, aside := range asides {
		aside.Value, aside.Inside = aside.Value.Replaced(change), ReplacedAsides(aside.Inside, change)
		changed = append(changed, aside)
	}
	return changed
}
