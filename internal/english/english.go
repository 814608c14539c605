// Package english puts numbers and lists into the words of a message.
package english

import (
	"strconv"
	"strings"
)

// Count spells a number of things, as in `1 rule` and `2 rules`.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Series joins words as in `a, b or c`.
func Series(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
