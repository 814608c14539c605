package editor

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/model"
)

// search finds fields by name, path or description, at any depth of a schema that may recurse.
type search struct {
	words []string
	// steps are those of a query that is a path, and schema is where it is followed.
	steps  []string
	schema *model.Schema
	// inProse is true when no name matches, so that descriptions are searched.
	inProse bool
	// distances holds, by token, how many sections lie between an object and its nearest match.
	distances map[string]int
	// budget is how many more sections with no value may open.
	budget int
}

const (
	noMatch     = math.MaxInt / 2
	openedLimit = 60
)

// newSearch returns nil for an empty query.
func newSearch(schema *model.Schema, query string) *search {
	s := &search{words: strings.Fields(strings.ToLower(query)), distances: map[string]int{}, budget: openedLimit}
	if len(s.words) == 0 {
		return nil
	}
	steps := strings.FieldsFunc(positions.ReplaceAllString(s.words[0], ""), func(c rune) bool { return c == '.' })
	if len(s.words) == 1 && strings.Contains(query, ".") && len(steps) > 0 {
		s.steps, s.schema = steps, schema
	}
	for _, s.inProse = range []bool{false, true} {
		for token, definition := range schema.Definitions {
			if slices.ContainsFunc(definition.Properties, s.matchesProperty) {
				s.distances[token] = 0
			}
		}
		if len(s.distances) > 0 || slices.ContainsFunc(schema.Properties, s.matchesProperty) {
			break
		}
	}
	s.measureDistances(schema)
	return s
}

// measureDistances works outwards from the objects that have a match. Types can recurse, so it repeats until nothing improves.
func (s *search) measureDistances(schema *model.Schema) {
	for improved := true; improved; {
		improved = false
		for token, definition := range schema.Definitions {
			for _, property := range definition.Properties {
				known, found := s.distances[token]
				if distance := s.distance(property.Type) + 1; distance < noMatch && (!found || distance < known) {
					s.distances[token], improved = distance, true
				}
			}
		}
	}
}

func (s *search) matches(text string) bool {
	text = strings.ToLower(text)
	for _, word := range s.words {
		if !strings.Contains(text, word) && !strings.Contains(text, strings.ReplaceAll(word, "_", "")) {
			return false
		}
	}
	return true
}

var positions = regexp.MustCompile(`\[[^\]]*\]?`)

func namesOf(property *model.Property) string {
	text := property.Name + " " + property.Title
	for _, name := range property.SDKNames {
		text += " " + name
	}
	return text
}

func (s *search) matchesProperty(property *model.Property) bool {
	switch {
	case s.inProse:
		return s.matches(namesOf(property) + " " + property.Description)
	case s.steps != nil:
		return s.starts(property, s.steps)
	}
	return s.matches(namesOf(property))
}

// starts reports whether the steps lead through the property and the fields inside it.
func (s *search) starts(property *model.Property, steps []string) bool {
	if !(&search{words: steps[:1]}).matches(namesOf(property)) {
		return false
	}
	inner := s.schema.Definitions[property.Type.Innermost().Token]
	return len(steps) == 1 || inner != nil && slices.ContainsFunc(inner.Properties, func(next *model.Property) bool { return s.starts(next, steps[1:]) })
}

func (s *search) distance(t *model.Type) int {
	if t.Element != nil {
		return s.distance(t.Element)
	}
	nearest, found := s.distances[t.Token]
	if !found {
		nearest = noMatch
	}
	for _, member := range t.Members {
		nearest = min(nearest, s.distance(member))
	}
	return nearest
}

// shows reports whether the field matches or leads to a match, and notes which for the fields inside it.
func (s *search) shows(at *fieldContext) bool {
	leads := s.distance(at.property.Type) < noMatch
	if s.steps != nil && !s.inProse {
		for _, steps := range [][]string{at.pending, s.steps} {
			if len(steps) > 0 && s.starts(at.property, steps) {
				at.pending, at.matched = steps[1:], len(steps) == 1
				return true
			}
		}
		at.pending = nil
		return leads
	}
	at.matched = !leads && s.matchesProperty(at.property)
	return at.matched || leads || s.matchesProperty(at.property)
}

// opens reports whether a section is open because of what is inside it.
func (s *search) opens(f *Field, at fieldContext) bool {
	if at.matched || len(at.pending) == 0 && s.distance(f.slot) == noMatch {
		return false
	}
	if !f.IsSet {
		s.budget--
	}
	return f.IsSet || s.budget >= 0 && at.unsetDepth <= maxUnsetDepth
}
