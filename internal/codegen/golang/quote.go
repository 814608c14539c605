package golang

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// quote returns a string literal: a raw one where that is easier to read and carries the text
// exactly, or else an escaped one for each line.
func quote(text string) string {
	multiline := strings.Contains(strings.TrimRight(text, "\n"), "\n")
	if (multiline || strings.ContainsAny(text, `"\`) && !strings.Contains(text, "\n")) && fitsRawLiteral(text) {
		return "`" + text + "`"
	}
	if !multiline {
		return strconv.Quote(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strconv.Quote(line))
	}
	return strings.Join(lines, " +\n")
}

// fitsRawLiteral also refuses spaces at the ends of lines, which editors trim.
func fitsRawLiteral(text string) bool {
	needsEscape := func(r rune) bool { return r == '`' || r != '\n' && r != '\t' && !strconv.IsPrint(r) }
	return utf8.ValidString(text) && !strings.ContainsFunc(text, needsEscape) &&
		!strings.Contains(text, " \n") && !strings.Contains(text, "\t\n")
}

// numberLiteral spells an exponent as gofmt does.
func numberLiteral(text string) string { return strings.ToLower(text) }
