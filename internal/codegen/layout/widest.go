package layout

import (
	"cmp"
	"strings"
)

// Widest is the columns of d's longest line when every group breaks, and each level indents by unit columns.
func Widest(d Doc, unit int) int {
	widest, column := 0, 0
	var measure func(d Doc, indent int)
	measure = func(d Doc, indent int) {
		if d == nil {
			return
		}
		switch d.kind {
		case textKind:
			column += int(d.width)
			widest = max(widest, column)
			if _, later, hasLines := strings.Cut(d.text, "\n"); hasLines {
				for line := range strings.SplitSeq(later, "\n") {
					column = Columns(line)
					widest = max(widest, column)
				}
			}
		case lineKind, hardLineKind:
			column = indent
		case indentKind:
			measure(d.parts[0], indent+cmp.Or(int(d.width), unit))
		case groupKind:
			measure(d.parts[len(d.parts)-1], indent)
		case ifBreakKind:
			measure(d.parts[0], indent)
		case concatKind, fillKind, spanKind:
			for _, part := range d.parts {
				measure(part, indent)
			}
		}
	}
	measure(d, 0)
	return widest
}
