package hclsplice

import (
	"strings"

	"formwork/internal/splice"
)

// lineAfter returns where the line after an entry starts, past a comment that begins on its last line.
func lineAfter(n *splice.Node) int {
	f, end := n.File, n.End
	for {
		rest := strings.TrimLeft(f.Text[end:], " \t,")
		length := strings.Index(rest, "*/")
		if !strings.HasPrefix(rest, "/*") || length < 0 {
			return f.NextLine(end)
		}
		end = len(f.Text) - len(rest) + length + len("*/")
	}
}

// withRemarks widens an entry to include the comment after it. For a nested block or a list's item it also includes the comments above.
// A comment above an argument or a row may be the heading of several, so that is left out.
func withRemarks(n *splice.Node) *splice.Node {
	f, wider := n.File, *n
	wider.End = lineAfter(n) - 1
	for (blockOf(n) != nil || n.Parent.Kind == splice.List) && f.LineStart(wider.From) > 0 {
		above := f.LineStart(f.LineStart(wider.From) - 1)
		if line := strings.TrimSpace(f.RestOfLine(above)); !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "//") || strings.HasSuffix(line, "*/") {
			break
		}
		wider.From = above
	}
	return &wider
}

// remarksAbove returns the lines of comment that move with an item of a list.
func remarksAbove(n, list *splice.Node) string {
	if n.Parent != list {
		return ""
	}
	return n.File.Text[n.File.LineStart(withRemarks(n).From):n.File.LineStart(n.From)]
}
