package hcl

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"formwork/internal/hclfile"
	"formwork/internal/lazy"
)

// quote returns s as a string literal on one line.
func quote(s string) string { return `"` + literal(s).escape(true) + `"` }

// spell returns the text as an expression that starts on a line with the given indentation.
func (t text) spell(indentation string) string {
	if !t.suitsHeredoc() {
		return `"` + t.escape(true) + `"`
	}
	if t.endsLine() {
		return heredoc(t.escape(false), indentation)
	}
	return "chomp(" + heredoc(t.escape(false)+"\n", indentation) + "\n" + indentation + ")"
}

var finalDollars = regexp.MustCompile(`\$+$`)

// escape returns what goes between the quotes, or else into a heredoc, which has no backslash escapes.
func (t text) escape(quoted bool) string {
	var out strings.Builder
	for i, part := range t.parts {
		if part.expression != "" {
			out.WriteString("${" + string(part.expression) + "}")
			continue
		}
		escaped := hclfile.EscapeInHeredoc(part.literal)
		if quoted {
			escaped = hclfile.Escape(part.literal)
		}
		if i < len(t.parts)-1 {
			// A dollar sign would turn the interpolation after it into an escape.
			escaped = finalDollars.ReplaceAllString(escaped, `$${"$0"}`)
		}
		out.WriteString(escaped)
	}
	return out.String()
}

// suitsHeredoc reports whether the text has several lines, and nothing in them that only an escape
// keeps safe from editors: invisible characters, or spaces that end a line.
func (t text) suitsHeredoc() bool {
	var joined strings.Builder
	for _, part := range t.parts {
		joined.WriteString(part.literal + string(part.expression))
	}
	whole := joined.String()
	// chomp takes back the newline that a heredoc adds, but would also take one that ends a reference's value.
	canChomp := !t.constant && t.parts[len(t.parts)-1].expression == ""
	needsEscape := func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) }
	return strings.Contains(strings.Trim(whole, "\n"), "\n") &&
		(t.endsLine() || canChomp) &&
		!strings.ContainsFunc(whole, needsEscape) &&
		!trailingSpace.MatchString(whole)
}

var (
	trailingSpace = regexp.MustCompile(`(?m)[ \t]$`)
	// Terraform removes the indentation that all lines share, counted in graphemes. That is exactly
	// ours if some line has none of its own, and no line starts with what could join our last space.
	unindentedLine = regexp.MustCompile(`(?m)^[^ \t\n]`)
	joiningLine    = lazy.Regexp(`(?m)^[\pM\p{Lm}\x{E33}\x{EB3}\x{1F3FB}-\x{1F3FF}]`)
)

func (t text) endsLine() bool { return strings.HasSuffix(t.parts[len(t.parts)-1].literal, "\n") }

func heredoc(content, indentation string) string {
	word := "EOT"
	for n := 2; strings.Contains(content, word); n++ {
		word = "EOT" + strconv.Itoa(n)
	}
	if !unindentedLine.MatchString(content) || joiningLine().MatchString(content) {
		return "<<" + word + "\n" + content + word
	}
	var out strings.Builder
	for line := range strings.Lines(content) {
		if line != "\n" {
			out.WriteString(indentation + indent)
		}
		out.WriteString(line)
	}
	return "<<-" + word + "\n" + out.String() + indentation + word
}
