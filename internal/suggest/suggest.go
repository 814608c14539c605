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
	letters := lettersOf(typed)
	for _, choice := range choices {
		if letters.leastEdits(choice) > limit {
			continue
		}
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

// letterCounts holds how often a word has each of the letters a to z, in either case.
type letterCounts [26]int16

func lettersOf(word string) (counts letterCounts) {
	for i := range len(word) {
		if letter := word[i] | ('a' - 'A'); 'a' <= letter && letter <= 'z' {
			counts[letter-'a']++
		}
	}
	return counts
}

// leastEdits is a quick lower bound on the distance to a word, as one edit adds at most one letter and removes at most one.
func (c *letterCounts) leastEdits(word string) int {
	added, removed := 0, 0
	for letter, count := range lettersOf(word) {
		added, removed = added+int(max(count-c[letter], 0)), removed+int(max(c[letter]-count, 0))
	}
	return max(added, removed)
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
