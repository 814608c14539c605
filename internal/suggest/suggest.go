// Package suggest finds what a person probably meant.
package suggest

import (
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// maxLength keeps the comparison cheap. No name in a schema comes near it.
const maxLength = 200

// Closest returns the choice that typed is a slip for, or "" when none is near enough.
// Case and separators cost nothing, so `KUBERNETESCLUSTER` finds `KUBERNETES_CLUSTER`.
func Closest(typed string, choices []string) string {
	if len(typed) > maxLength {
		return ""
	}
	typed = fold(typed)
	best, limit := "", min((len(typed)+2)/3, 3)
	for _, choice := range choices {
		folded := fold(choice)
		if max(len(folded)-len(typed), len(typed)-len(folded)) > limit {
			continue
		}
		if distance := levenshtein.Distance(typed, folded, nil); distance <= limit && distance < len(typed) {
			best, limit = choice, distance-1
		}
	}
	return best
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// IsSlip reports whether two lower-case words differ by one key, or by two if they are long.
func IsSlip(typed, word string) bool {
	limit := 1
	if len(typed) > 5 {
		limit = 2
	}
	return max(len(word)-len(typed), len(typed)-len(word)) <= limit && levenshtein.Distance(typed, word, nil) <= limit
}
