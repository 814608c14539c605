package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"formwork/internal/codegen/layout"
)

// A class file holds a constant in 65,535 bytes, at up to six a character.
const maxConstantLength = 65535 / 6

var (
	// A text block strips these.
	blockEscaper = strings.NewReplacer(`\`, `\\`, `"""`, `""\"`)
	escapes      = map[rune]string{'\\': `\\`, '"': `\"`, '\n': `\n`, '\r': `\r`, '\t': `\t`}
	beforeU      = regexp.MustCompile(`\\+u`)
)

// quote spells text on one line.
func quote(text string) string { return inConstants(text, oneLine) }

// literal spells several lines as a text block, indented by margin, where that is exact.
func literal(text, margin string) string {
	return inConstants(text, func(text string) string {
		if layout.SuitsBlock(text) {
			return textBlock(text, margin)
		}
		return oneLine(text)
	})
}

// inConstants joins long text when the program runs, as javac would fold a `+` back into one constant.
func inConstants(text string, spell func(string) string) string {
	if len(text) <= 65535/2 {
		return spell(text)
	}
	parts := []string{`""`}
	for chunk := range slices.Chunk([]rune(text), maxConstantLength) {
		parts = append(parts, spell(string(chunk)))
	}
	return "String.join(" + strings.Join(parts, ", ") + ")"
}

// textBlock closes on a line of its own, which keeps any indentation that all of the text has.
func textBlock(text, margin string) string {
	body, endsLine := strings.CutSuffix(blockEscaper.Replace(text), "\n")
	if !endsLine {
		body += `\`
	}
	lines := strings.Split(body, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = margin + line
		}
	}
	return `"""` + "\n" + strings.Join(lines, "\n") + "\n" + margin + `"""`
}

func oneLine(text string) string {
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
