package yaml

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

// quote spells text on one line so that YAML reads it back as that text.
func quote(text string) string {
	switch {
	case !isVisible(text):
		// Each of Go's escapes means the same in YAML.
		return strconv.Quote(text)
	case isPlain(text):
		return text
	case strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return `"` + text + `"`
}

func isVisible(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

var word = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

// isPlain reports whether text needs no quotes. The library also quotes what YAML 1.1 retypes, such as NO,
// but leaves out two of that version's special keys.
func isPlain(text string) bool {
	// Asking the library is slow, and no word that it retypes is this long.
	if len(text) > len("false") && word.MatchString(text) {
		return true
	}
	spelled, err := yaml.Marshal(text)
	return err == nil && string(spelled) == text+"\n" && text != "<<" && text != "="
}

// literalBlock returns the header and lines of a `|` block, if one carries the text exactly and would
// survive an editor that trims the ends of lines and files.
func literalBlock(text string) (header string, lines []string, ok bool) {
	body, endsLine := strings.CutSuffix(text, "\n")
	lines = strings.Split(body, "\n")
	if !strings.Contains(text, "\n") || lines[0] == "" || lines[len(lines)-1] == "" {
		return "", nil, false
	}
	for _, line := range lines {
		if strings.TrimRight(line, " \t") != line || !isVisible(strings.ReplaceAll(line, "\t", " ")) {
			return "", nil, false
		}
	}
	header = "|"
	if text[0] == ' ' || text[0] == '\t' {
		header += strconv.Itoa(len(indent))
	}
	if !endsLine {
		header += "-"
	}
	return header, lines, true
}

// escapeDollars keeps text from being read as an interpolation.
func escapeDollars(text string) string { return model.NewString(text).Interpolated() }
