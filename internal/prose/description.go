// Package prose adapts descriptions and messages to the place where they are shown.
package prose

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	markdownLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	sentenceEnd  = regexp.MustCompile(`[^.\s]{2}[.!?] [A-Z]`)
	// A comment that starts a line is not rendered. Elsewhere it may be quoted code.
	htmlComment = regexp.MustCompile(`(?ms)^ *<!--.*?-->\s*`)
	emphasis    = strings.NewReplacer("`", "", "**", "")
)

func withoutComments(description string) string {
	if !strings.Contains(description, "<!--") {
		return description
	}
	return htmlComment.ReplaceAllString(description, "")
}

// PlainText returns a description's Markdown as one line of text.
func PlainText(description string) string {
	if strings.Contains(description, "](") {
		description = markdownLink.ReplaceAllString(description, "$1")
	}
	return strings.Join(strings.Fields(emphasis.Replace(withoutComments(description))), " ")
}

// Summary returns the first sentence of a description, as plain text.
func Summary(description string) string {
	paragraph, _, _ := strings.Cut(withoutComments(description), "\n\n")
	text := strings.TrimLeft(PlainText(paragraph), "#> ")
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		return text[:end[1]-len(" A")]
	}
	return text
}

var (
	codeSpan   = regexp.MustCompile("`[\\w.]+`")
	joinedName = regexp.MustCompile(`\w+[_A-Z]\w*`)
)

// Respelled replaces names inside a description's code spans. It leaves single words, which may as well be values.
func Respelled(description string, names map[string]string) string {
	if len(names) == 0 || !strings.Contains(description, "`") {
		return description
	}
	return codeSpan.ReplaceAllStringFunc(description, func(span string) string {
		return joinedName.ReplaceAllStringFunc(span, func(name string) string { return cmp.Or(names[name], name) })
	})
}
