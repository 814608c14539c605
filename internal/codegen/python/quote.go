package python

import (
	"strconv"
	"strings"
	"unicode"

	"formwork/internal/codegen/layout"
)

// quote returns a string literal on one line.
func quote(text string) string {
	mark := layout.Quote(text)
	return string(mark) + escape(text, func(i int) bool { return rune(text[i]) == mark }, false) + string(mark)
}

// literal is quote, or a multi-line literal where that reads better.
func literal(text string) string {
	if !layout.ReadsAsLines(text) {
		return quote(text)
	}
	endsLiteral := func(i int) bool { return strings.HasPrefix(text[i:], `"""`) || text[i:] == `"` }
	return `"""\` + "\n" + escape(text, endsLiteral, true) + `"""`
}

// escape spells text for the inside of a literal. With lines, newlines and tabs stay as they are.
func escape(text string, endsLiteral func(offset int) bool, lines bool) string {
	var escaped strings.Builder
	for i, r := range text {
		switch {
		case r == '\\', endsLiteral(i):
			escaped.WriteString(`\` + string(r))
		case unicode.IsPrint(r), lines && (r == '\n' || r == '\t'):
			escaped.WriteRune(r)
		default:
			// Python reads all the escapes that Go writes for a character.
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}
