package js

import (
	"fmt"
	"strings"
	"unicode"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/source"
	"formwork/internal/lazy"
)

// Quote returns a string literal on one line.
func Quote(text string) string {
	mark := layout.Quote(text)
	return string(mark) + escape(text, mark, false) + string(mark)
}

// escape spells text for a literal delimited by mark. With lines, newlines and tabs stay as they are.
func escape(text string, mark rune, lines bool) string {
	if source.IsPlain(text, "\\\"'`$") {
		return text
	}
	var escaped strings.Builder
	for i, r := range text {
		switch {
		case r == mark, r == '\\', mark == '`' && strings.HasPrefix(text[i:], "${"):
			escaped.WriteString(`\` + string(r))
		case unicode.IsPrint(r), lines && (r == '\n' || r == '\t'):
			escaped.WriteRune(r)
		case r == '\n':
			escaped.WriteString(`\n`)
		case r == '\r':
			escaped.WriteString(`\r`)
		case r == '\t':
			escaped.WriteString(`\t`)
		case r <= 0xFFFF:
			fmt.Fprintf(&escaped, `\u%04x`, r)
		default:
			fmt.Fprintf(&escaped, `\u{%x}`, r)
		}
	}
	return escaped.String()
}

// letters are those of the common scripts, which every version of the language takes in an identifier.
const letters = `A-Za-z_$À-ÖØ-öø-ɏΑ-Ρα-ωЀ-ҁぁ-ゖァ-ヺー一-龥가-힣`

var plainIdentifier = lazy.Regexp(`^[` + letters + `][0-9` + letters + `]*$`)

// IsIdentifier reports whether name can stand after a dot.
func IsIdentifier(name string) bool {
	// Nearly all are ASCII letters, which are quicker to tell without the pattern.
	isOther := func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }
	return name != "" && !strings.ContainsFunc(name, isOther) || plainIdentifier().MatchString(name)
}

// Key spells a name before the colon of an object or an interface.
func Key(name string) string {
	if IsIdentifier(name) {
		return name
	}
	return Quote(name)
}
