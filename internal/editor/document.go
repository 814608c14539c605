package editor

import (
	"strconv"
	"strings"

	"formwork/internal/model"
)

// A document is a list or a map whose items have no declared type, such as an IAM policy. It is typed from top to bottom with Enter.

// documentHint is what an empty box of a document says.
const documentHint = "Text, or [ or { and Enter"

// itemLabel names a list's item or a map's row. A row of a document, or one that holds others, goes by its key.
func itemLabel(section *Field, i int) string {
	position := strconv.Itoa(i + 1)
	if section.Control == MapControl {
		row := section.value.Entries[i]
		if strings.TrimSpace(row.Key) != "" && (section.holdsUntyped(i) || row.Value.Is(model.List, model.Map)) {
			return row.Key
		} else if section.holdsUntyped(i) || section.path.Last().IsIndex {
			return section.Label + ", row " + position
		}
	} else if strings.TrimRight(section.Label, "0123456789") != section.Label && section.path.Last().IsIndex {
		return section.Label + ", item " + position
	}
	return singular(section.Label) + " " + position
}

func (f *Field) holdsUntyped(i int) bool { return f.variant.of.ElementAt(i).IsUntyped() }
