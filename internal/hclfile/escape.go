package hclfile

import (
	"fmt"
	"strings"
	"unicode"
)

var (
	templateMarkers = strings.NewReplacer("${", "$${", "%{", "%%{")
	quotedEscapes   = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}
)

// EscapeInHeredoc returns literal text as a heredoc holds it, which has no backslash escapes.
func EscapeInHeredoc(text string) string { return templateMarkers.Replace(text) }

// Escape returns literal text as it stands between quotes. hclwrite's own quoting is no use here, as it normalises text.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range EscapeInHeredoc(text) {
		switch escape, special := quotedEscapes[r]; {
		case special:
			out.WriteString(escape)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			fmt.Fprintf(&out, `\U%08X`, r)
		}
	}
	return out.String()
}
