package secrets

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// comparison is the two sides of `==` or `!=`, or a list and what is looked for in it.
type comparison [2]*node

// readValidations parses the conditions of the project's variables, and returns their messages.
func (s *search) readValidations() (messages []*node) {
	for _, variable := range s.scope.Project.Variables {
		variable.Validations.Walk(func(v *model.Value) {
			if v.Is(model.Source) {
				s.read(v, asValue)
			}
		})
		for _, validation := range itemsOf(variable.Validations) {
			messages = append(messages, s.tree(validation.Field(model.MessageKey)))
		}
	}
	return messages
}

// findCompared finds the text that a secret is compared with, since that is or was the secret, and the messages that repeat it.
// These get no warning, as the text may as well be a weak password that is forbidden.
func (s *search) findCompared(messages []*node) {
	var texts []string
	seen := map[*node]bool{}
	leaveOut := func(n *node) {
		s.literal(n, destination{traits: traits{level: whole, name: "compared", isDoubtful: true}})
	}
	for i := 0; i < len(s.documents); i++ { // following a local can add a document
		messages = append(messages, s.documents[i].messages...)
		for _, sides := range s.documents[i].comparisons {
			for side, other := range sides {
				if !s.readsSecret(sides[1-side]) {
					continue
				}
				s.eachText(other, seen, func(n *node) {
					if leaveOut(n); n.scalar == model.String && !isSeparator(n.text) && len(texts) < maxCompared {
						texts = append(texts, n.text)
					}
				})
			}
		}
	}
	if len(texts) == 0 {
		return
	}
	s.eachText(newNode(either, messages...), seen, func(n *node) {
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(n.text, text) }) || len(texts) == maxCompared {
			leaveOut(n)
		}
	})
}

// maxCompared bounds the texts that are looked for in each message. With more, every message goes.
const maxCompared = 100

// eachText visits the literals that a value is made of, also through locals.
func (s *search) eachText(n *node, seen map[*node]bool, visit func(*node)) {
	if seen[n] || n.kind == unrelated {
		return
	}
	seen[n] = true
	if n.kind == literal {
		visit(n)
	}
	for _, inner := range s.madeOf(n) {
		s.eachText(inner, seen, visit)
	}
}

// madeOf returns a node's children, with source text parsed and a local's value in place of a reference to all of it.
func (s *search) madeOf(n *node) []*node {
	switch {
	case n.kind == source:
		return []*node{s.read(n.written, asValue).root}
	case n.kind == reference && len(n.steps) == 0:
		if t := s.namedBy(n); t != nil && !t.isVariable {
			return t.values
		}
	}
	return n.children
}

// readsSecret reports whether a value is a secret's, perhaps passed through a function such as `lower`.
// A field counts by its own name, since most fields of a secret object are ordinary settings.
func (s *search) readsSecret(n *node) bool {
	if reads, isKnown := s.secretReads[n]; isKnown {
		return reads
	}
	s.secretReads[n] = false // locals may lead in a circle
	var reads bool
	switch field := lastKey(n.steps); {
	case field != "":
		reads = IsSecretName(field)
	case n.kind == unrelated, n.kind == object:
	case n.kind == reference && s.namedBy(n) != nil && s.namedBy(n).isSecret, n.kind == marked:
		reads = true
	case n.kind == reference && IsSecretName(n.text[strings.LastIndex(n.text, ".")+1:]):
		reads = true
	default:
		reads = slices.ContainsFunc(s.madeOf(n), s.readsSecret)
	}
	s.secretReads[n] = reads
	return reads
}
