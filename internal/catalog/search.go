package catalog

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

// Match is a type that a search found.
type Match struct {
	Entry
	Package *Listing
	score   int
}

// Search lists the types that have every word of the query, best first. An empty query lists all.
func (c *Catalog) Search(query string) ([]Match, error) {
	listings, err := c.Packages()
	wanted := suggest.Words(query)
	var matches []Match
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if score, found := relevance(entry, wanted); found {
				matches = append(matches, Match{entry, listing, score})
			}
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(b.score-a.score, cmp.Compare(a.Type, b.Type)) })
	return matches, err
}

func relevance(entry Entry, wanted []string) (score int, found bool) {
	if len(wanted) == 0 {
		return 0, true
	}
	name, whole := suggest.Words(model.TokenName(entry.Type)), suggest.Words(entry.Type)
	for _, word := range wanted {
		starts := func(other string) bool { return strings.HasPrefix(other, word) }
		switch {
		case slices.Contains(name, word):
			score += 100
		case slices.Contains(whole, word):
			score += 80
		case slices.ContainsFunc(whole, starts):
			score += 60
		case strings.Contains(strings.ToLower(entry.Token), word):
			score += 50
		case len(word) > 3 && suggest.Closest(word, whole) != "":
			score += 30
		case strings.Contains(strings.ToLower(entry.Summary), word):
			score += 10
		default:
			return 0, false
		}
	}
	if entry.Deprecated {
		score -= 10
	}
	// Of two types with the same words, the one with fewer others is the closer.
	return score - 2*len(name) - len(whole), true
}
