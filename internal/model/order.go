package model

import (
	"slices"
	"sync"
)

// Order returns the locals and resources so that each comes after those it refers to, and otherwise
// as the project lists them. It breaks any cycle.
func (s *Scope) Order() []Path {
	order, _ := s.search(s.referredTo)
	return order
}

// OrderAfterProviders is a stricter Order.
// A resource also comes after its provider's settings, and after the items that its source text mentions.
// A module's call comes after the settings that it may pass on. It also returns the cycles that it had to break.
func (s *Scope) OrderAfterProviders() (order []Path, cycles [][]Path) {
	early := sync.OnceValue(s.earlyProviders)
	return s.search(func(item Path) []Path {
		if !s.isCall(item) {
			return s.neededBy(item)
		}
		namesSome := NewMap(s.ResourceAt(item).Kept...).Field(ProvidersKey) != nil
		passed := slices.DeleteFunc(slices.Clone(early()), func(provider Path) bool { return !namesSome && !s.ResourceAt(provider).AsksToBeDefault() })
		return append(passed, s.neededBy(item)...)
	})
}

// ProvidersKey is the argument with which a module's call passes providers' settings on.
const ProvidersKey = "providers"

func (s *Scope) isCall(item Path) bool {
	return item.InResource() && s.ResourceAt(item).IsModule()
}

// neededBy lists a resource's provider, and all that an item reads, also in its kept HCL.
func (s *Scope) neededBy(item Path) []Path {
	needed := s.readBy(item)
	if slices.ContainsFunc(*s.Project.KeptBy(item), func(kept Entry) bool { return kept.Value.IsHCL() }) {
		needed = s.Dependencies(item)
	}
	if item.InResource() {
		if provider, _ := s.ProviderOf(s.ResourceAt(item)); provider != nil {
			return append([]Path{provider}, needed...)
		}
	}
	return needed
}

// earlyProviders lists the providers' settings that do not depend on any module's output, and so can come before every call.
func (s *Scope) earlyProviders() []Path {
	order, _ := s.search(s.neededBy)
	isLate := map[string]bool{}
	for _, item := range order {
		isLate[item.String()] = s.isCall(item) || slices.ContainsFunc(s.neededBy(item), func(other Path) bool { return isLate[other.String()] })
	}
	return slices.DeleteFunc(slices.Clone(s.Providers()), func(provider Path) bool { return isLate[provider.String()] })
}

// Cycles returns the first cycles of references, each as the items on it. A way through a module's call is
// none, because each of its outputs waits only for the inputs that it uses.
func (s *Scope) Cycles() [][]Path {
	_, cycles := s.search(func(item Path) []Path {
		return slices.DeleteFunc(s.readBy(item), s.isCall)
	})
	return cycles
}

// maxCycles bounds those that a search lists. A project can have one for each reference, each as long as the project.
const maxCycles = 100

func (s *Scope) search(waitsFor func(item Path) []Path) (order []Path, cycles [][]Path) {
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
			if len(cycles) == maxCycles {
				return
			}
			start := len(trail) - 1
			for !trail[start].HasPrefix(item) {
				start--
			}
			cycles = append(cycles, append([]Path(nil), trail[start:]...))
			return
		}
		state[key] = visiting
		trail = append(trail, item)
		for _, dependency := range waitsFor(item) {
			if !dependency.InVariable() {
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

// Dependencies lists the items that an item refers to, also in source text, each once.
func (s *Scope) Dependencies(item Path) []Path {
	dependencies := s.referredTo(item)
	s.Project.Contents(item).Walk(func(v *Value) {
		for _, mention := range v.Mentions {
			if other := s.WithID(mention.Item); other != nil && !item.HasPrefix(other) {
				dependencies = append(dependencies, other)
			}
		}
	})
	return eachOnce(dependencies)
}

// eachOnce drops the later mentions of an item.
func eachOnce(items []Path) []Path {
	seen := map[[2]Step]bool{}
	return slices.DeleteFunc(items, func(item Path) bool {
		isRepeated := seen[[2]Step(item)]
		seen[[2]Step(item)] = true
		return isRepeated
	})
}

// referredTo lists the items that an item's references point at.
// It ignores source text, which Terraform and Pulumi YAML order by themselves.
func (s *Scope) referredTo(item Path) []Path {
	seen := map[Step]bool{}
	var dependencies []Path
	for _, reference := range s.Project.References(item) {
		if dependency := s.ItemOf(reference); dependency != nil && !seen[reference[0]] {
			seen[reference[0]] = true
			dependencies = append(dependencies, dependency)
		}
	}
	return dependencies
}

// readBy is referredTo plus the items that the item's HCL expressions mention, which may include the item itself.
func (s *Scope) readBy(item Path) []Path {
	dependencies := s.referredTo(item)
	for _, path := range Values(item) {
		s.Project.ValueAt(path).Walk(func(v *Value) {
			for _, mention := range v.Mentions {
				if other := s.WithID(mention.Item); v.IsHCL() && other != nil {
					dependencies = append(dependencies, other)
				}
			}
		})
	}
	return eachOnce(dependencies)
}
