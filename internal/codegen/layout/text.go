package layout

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

var wideKinds = []width.Kind{width.EastAsianWide, width.EastAsianFullwidth}

// Columns is the width of text in a terminal, which is what formatters measure.
func Columns(text string) int {
	total := 0
	for _, r := range text {
		switch {
		case r <= unicode.MaxASCII:
			total++
		case unicode.Is(unicode.Mn, r):
		case slices.Contains(wideKinds, width.LookupRune(r).Kind()):
			total += 2
		default:
			total++
		}
	}
	return total
}

// ReadsAsLines reports whether text is best shown as a multi-line literal. That excludes text which
// an editor or Git would change there: carriage returns, and spaces at the end of a line.
func ReadsAsLines(text string) bool {
	return strings.Contains(strings.Trim(text, "\n"), "\n") &&
		!strings.Contains(text, "\r") && !strings.Contains(text, " \n") && !strings.Contains(text, "\t\n")
}

// SuitsBlock is ReadsAsLines for a literal that ends on a line of its own, and has no escapes for what is invisible.
func SuitsBlock(text string) bool {
	invisible := func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }
	return strings.Contains(text, "\n") && ReadsAsLines(text+"\n") && !strings.ContainsFunc(text, invisible)
}

// Quote returns the quotation mark that needs fewer escapes in text, and the double one in a tie.
func Quote(text string) rune {
	if strings.Count(text, `"`) > strings.Count(text, "'") {
		return '\''
	}
	return '"'
}
