package model

import "slices"

// Order returns the locals and resources so that each comes after those it refers to, and otherwise
// as the project lists them. It also returns each cycle it had to break, as the items on it.
func (s *Scope) Order() (order []Path, cycles [][]Path) {
	const visiting, done = 1, 2
	state := map[string]int{}
	var trail []Path
	var visit func(item Path)
	visit = func(item Path) {
		key := item.String()
		switch state[key] {
		case done:
			return
		case visiting:
			start := len(trail) - 1
			for !trail[start].HasPrefix(item) {
				start--
			}
			cycles = append(cycles, append([]Path(nil), trail[start:]...))
			return
		}
		state[key] = visiting
		trail = append(trail, item)
		for _, dependency := range s.referredTo(item) {
			if dependency[0].Key != VariablesKey {
				visit(dependency)
			}
		}
		trail = trail[:len(trail)-1]
		state[key] = done
		order = append(order, item)
	}
	for _, item := range s.Project.Items(ResourcesKey, LocalsKey) {
		visit(item)
	}
	return order, cycles
}

// Dependencies lists the items that an item refers to, also in kept HCL, each once.
func (s *Scope) Dependencies(item Path) []Path {
	dependencies := s.referredTo(item)
	for _, address := range s.Project.Mentions(item) {
		if other := s.At(address); other != nil && !item.HasPrefix(other) && !slices.ContainsFunc(dependencies, other.HasPrefix) {
			dependencies = append(dependencies, other)
		}
	}
	return dependencies
}

// referredTo leaves out kept HCL, which Terraform orders by itself.
func (s *Scope) referredTo(item Path) []Path {
	seen := map[string]bool{}
	var dependencies []Path
	for _, reference := range s.Project.References(item) {
		name := reference[0].Key
		if dependency := s.Named(name); dependency != nil && !seen[name] {
			seen[name] = true
			dependencies = append(dependencies, dependency)
		}
	}
	return dependencies
}
