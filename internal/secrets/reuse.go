package secrets

import (
	"slices"

	"formwork/internal/model"
)

// An edit replaces only the objects on the way down to what it changes. All others keep their nodes, and one
// that holds only literals is not searched again where it was found to have no secret.

// harmlessPlace is where an object was last found to hold no secret.
type harmlessPlace struct {
	traits
	of      *model.Type
	isKnown bool
}

// tree returns the node of one of the project's values.
func (s *search) tree(v *model.Value) *node {
	return s.values.get(v, func() *node {
		// The cache of objects ages only when a tree is built anew. Otherwise a search that reuses every tree would empty it.
		if !s.hasNewTrees {
			s.objects.age()
			s.hasNewTrees = true
		}
		return s.reusing(v)
	})
}

func (s *search) reusing(v *model.Value) *node {
	if !v.Is(model.Map) {
		return fromValueBy(v, s.reusing)
	}
	kept := s.objects.get(v, func() *node {
		n := fromValueBy(v, s.reusing)
		if n.holdsOnlyLiterals() {
			n.harmless = &harmlessPlace{}
		}
		return n
	})
	// Its holder gives the copy a key.
	return new(*kept)
}

func (n *node) holdsOnlyLiterals() bool {
	return !slices.ContainsFunc(n.children, func(child *node) bool {
		return child.kind != literal && child.harmless == nil && (child.kind != list || !child.holdsOnlyLiterals())
	})
}

// objectUnlessHarmless searches an object, unless an earlier search has found nothing in it at such a place.
func (s *search) objectUnlessHarmless(n *node, p destination) {
	if n.harmless == nil || len(p.types) != 1 || len(p.via) > 0 {
		s.object(n, p)
		return
	}
	here, findsBefore := harmlessPlace{p.traits, p.types[0], true}, s.finds
	if *n.harmless == here {
		return
	}
	if s.object(n, p); s.finds == findsBefore {
		*n.harmless = here
	}
}
