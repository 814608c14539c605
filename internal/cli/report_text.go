package cli

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"formwork/internal/check"
	"formwork/internal/english"
)

// A long line is cut to shownCharacters, of which at most leadingCharacters come before the range.
const (
	shownCharacters   = 120
	leadingCharacters = 40
)

func writeText(w io.Writer, r *report) error {
	out := bufio.NewWriter(w)
	for _, found := range r.findings {
		_, _ = fmt.Fprintln(out, problemLine(found.path, found.Problem)) // Flush reports a failure
		if line := []rune(found.sourceLine); len(line) > 0 {
			start, end := min(max(found.Column-1, 0), len(line)), len(line)
			if found.EndLine == found.Line {
				end = min(max(found.EndColumn-1, start), end)
			}
			shown, carets := marked(line, start, end)
			number := strconv.Itoa(found.Line)
			_, _ = fmt.Fprintf(out, "  %s | %s\n  %*s | %s\n", number, shown, len(number), "", carets)
		}
	}
	return out.Flush()
}

// uncheckedSentence returns "" when every value was judged.
func uncheckedSentence(count check.Unchecked) string {
	var parts []string
	add := func(n int, reason string) {
		if n > 0 {
			parts = append(parts, english.Count(n, "value")+" "+reason)
		}
	}
	add(count.Later, "known only at deployment (types were checked)")
	add(count.Untyped, "of no known type")
	add(count.TooCostly, "too costly to work out")
	if parts == nil {
		return ""
	}
	return "Not checked against rules: " + english.Series(parts, "and") + "."
}

// marked returns a line as a terminal may show it, and the carets that go under its characters from start to end.
func marked(line []rune, start, end int) (shown, carets string) {
	from, to := 0, len(line)
	if len(line) > shownCharacters {
		from = min(max(start-leadingCharacters, 0), len(line)-shownCharacters)
		to = from + shownCharacters
	}
	end = min(end, to)
	upTo := func(end int) string {
		part := forLog(strings.ReplaceAll(string(line[from:end]), "\t", "  "))
		if from > 0 {
			return "…" + part
		}
		return part
	}
	if shown = upTo(to); to < len(line) {
		shown += "…"
	}
	before := cells(upTo(start))
	return shown, strings.Repeat(" ", before) + strings.Repeat("^", max(cells(upTo(end))-before, 1))
}

// cells counts the columns that text takes in a terminal.
func cells(text string) (count int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}
