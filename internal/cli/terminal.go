package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl reports whether a terminal would act on the character, or reorder or break the line at it.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func hasControl(text string) bool { return escaped(text) != text }

// escaped returns text as one line that a terminal shows and does not obey.
func escaped(text string) string {
	var line strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		character := text[:size]
		if isControl(r) || !utf8.ValidString(character) {
			character = strings.Trim(strconv.QuoteToASCII(character), `"`)
		}
		line.WriteString(character)
		text = text[size:]
	}
	return line.String()
}

// runnerCommands are obeyed by GitHub's and Azure's CI runners wherever they stand in a line.
var runnerCommands = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`)

// forLog is escaped for a line that quotes a person's file.
func forLog(text string) string { return runnerCommands.Replace(escaped(text)) }

// escapedError keeps the lines of an error, which may quote another program. A bar starts each line after
// the first, so that none passes for a problem or for a command to a CI runner.
func escapedError(err error) string {
	lines := strings.Split(strings.TrimRight(err.Error(), "\n"), "\n")
	for i, line := range lines {
		lines[i] = escaped(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Join(lines, "\n  | ")
}

// escapedJSON escapes the control characters that JSON allows inside its strings. The values stay the same.
func escapedJSON(document []byte) []byte {
	var result []byte
	for _, r := range string(document) {
		if r >= ' ' && isControl(r) {
			result = fmt.Appendf(result, `\u%04x`, r)
		} else {
			result = utf8.AppendRune(result, r)
		}
	}
	return result
}

// printCode escapes code only for a terminal. A file or a pipe must get the exact bytes, which source text may need.
func printCode(w io.Writer, code string) error {
	if isTerminal(w) {
		code = escapedCode(code)
	}
	_, err := io.WriteString(w, code)
	return err
}

func escapedCode(code string) string {
	lines := strings.Split(strings.ReplaceAll(code, "\r\n", "\n"), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells {
			cells[j] = escaped(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(interface{ Stat() (os.FileInfo, error) })
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
