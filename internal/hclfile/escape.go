package hclfile

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	templateMarkers = strings.NewReplacer("${", "$${", "%{", "%%{")
	quotedEscapes   = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}
)

// EscapeInHeredoc escapes literal text for a heredoc, where only `${` and `%{` are special.
func EscapeInHeredoc(text string) string { return templateMarkers.Replace(text) }

// Escape escapes literal text for use between quotes. We cannot use hclwrite for this, because it normalises Unicode.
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

var backslashed = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// QuotedTemplate puts a template between quotes. Only the text outside its ${…} and %{…} is escaped.
func QuotedTemplate(template string) string {
	tokens, _ := hclsyntax.LexTemplate([]byte(template), "", hcl.InitialPos) // parsing reports the same
	var out strings.Builder
	depth, copied := 0, 0
	for _, token := range tokens {
		text := template[copied:token.Range.End.Byte]
		copied = token.Range.End.Byte
		switch {
		case token.Type == hclsyntax.TokenTemplateInterp, token.Type == hclsyntax.TokenTemplateControl:
			depth++
		case token.Type == hclsyntax.TokenTemplateSeqEnd:
			depth--
		case depth == 0:
			text = backslashed.Replace(text)
		}
		out.WriteString(text)
	}
	return `"` + out.String() + `"`
}
