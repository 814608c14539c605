package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/source"
)

// A class file holds a constant in 65,535 bytes, at up to six a character, or two for each byte of UTF-8.
const (
	maxConstantLength = 65535 / 6
	maxConstantBytes  = 65535 / 2
)

var (
	// A text block strips these.
	blockEscaper = strings.NewReplacer(`\`, `\\`, `"""`, `""\"`)
	escapes      = map[rune]string{'\\': `\\`, '"': `\"`, '\n': `\n`, '\r': `\r`, '\t': `\t`}
	beforeU      = regexp.MustCompile(`\\+u`)
)

// quote spells text on one line. Long text is joined when the program runs, as javac would fold a `+` back into one constant.
func quote(text string) string {
	if len(text) <= maxConstantBytes {
		return oneLine(text)
	}
	parts := []string{`""`}
	for _, constant := range constants(text) {
		parts = append(parts, oneLine(constant))
	}
	return "String.join(" + strings.Join(parts, ", ") + ")"
}

// literal spells several lines as a text block, where that is exact.
func literal(text string) doc {
	if len(text) <= maxConstantBytes {
		return constantLiteral(text)
	}
	parts := []doc{layout.Text(`""`)}
	for _, constant := range constants(text) {
		parts = append(parts, constantLiteral(constant))
	}
	return around("String.join", layout.Join(layout.Text(", "), parts))
}

func constants(text string) (all []string) {
	for chunk := range slices.Chunk([]rune(text), maxConstantLength) {
		all = append(all, string(chunk))
	}
	return all
}

// constantLiteral closes a text block on a line of its own, which keeps any indentation that all of the text has.
func constantLiteral(text string) doc {
	if !layout.SuitsBlock(text) {
		return layout.Text(oneLine(text))
	}
	body, endsLine := strings.CutSuffix(blockEscaper.Replace(text), "\n")
	if !endsLine {
		body += `\`
	}
	var rows []doc
	for _, line := range strings.Split(body+"\n"+`"""`, "\n") {
		rows = append(rows, layout.Text(line))
	}
	return chained(`"""`, rows)
}

func oneLine(text string) string {
	if source.IsPlain(text, `\"`) {
		return `"` + text + `"`
	}
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case escapes[r] != "":
			quoted.WriteString(escapes[r])
		case unicode.IsPrint(r):
			quoted.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&quoted, `\u%04X`, unit)
			}
		}
	}
	return `"` + quoted.String() + `"`
}

// withoutUnicodeEscapes makes text safe in a comment, where javac also reads `\u000A` as a new line.
func withoutUnicodeEscapes(text string) string {
	return beforeU.ReplaceAllStringFunc(text, func(run string) string {
		if backslashes := len(run) - 1; backslashes%2 == 1 {
			return `\` + run
		}
		return run
	})
}
