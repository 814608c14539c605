package layout

import "strings"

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
			for i, line := range strings.Split(d.text, "\n") {
				if i > 0 {
					column = 0
				}
				column += Columns(line)
				widest = max(widest, column)
			}
		case lineKind, hardLineKind:
			column = indent
		case indentKind:
			if indent += len(d.text); d.text == "" {
				indent += unit
			}
			measure(d.parts[0], indent)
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
