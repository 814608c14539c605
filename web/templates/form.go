package templates

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/editor"
	"formwork/internal/english"
)

func tallyText(tally editor.Tally) string {
	var parts []string
	if tally.Errors > 0 {
		parts = append(parts, english.Count(tally.Errors, "error"))
	}
	if tally.Missing > 0 {
		parts = append(parts, strconv.Itoa(tally.Missing)+" to fill in")
	}
	if tally.Warnings > 0 {
		parts = append(parts, english.Count(tally.Warnings, "warning"))
	}
	if len(parts) == 0 {
		return "No problems"
	}
	return strings.Join(parts, ", ")
}

// maxRows is how tall a text box grows in browsers that cannot size it by its content.
const maxRows = 16

func rowsOf(text string) int { return min(strings.Count(text, "\n")+1, maxRows) }

// textareaContent starts with a line break, because HTML drops the first one.
func textareaContent(text string) string { return "\n" + text }

// The browser skips a chunk that is out of sight. Skipping each row or line by itself costs more than it saves.
const (
	rowsInAChunk  = 20
	linesInAChunk = 40
)

func chunks[T any](all []T, size int) [][]T { return slices.Collect(slices.Chunk(all, size)) }
