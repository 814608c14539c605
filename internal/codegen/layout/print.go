package layout

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
)

// Print writes d where w stands, at its indentation, in lines of at most width columns wherever d can be broken.
// It does not end the last line. Each choice looks no further ahead than one line, so time grows with the code's length.
// The writer must indent with spaces. It returns the named groups that broke.
func Print(w *source.Writer, width int, d Doc) map[*ID]bool {
	p := &printer{w: w, width: width, margin: len(w.Indentation()), column: Columns(w.CurrentLine()), broken: map[*ID]bool{}}
	p.stack = append(make([]task, 0, typicalDepth), task{doc: d})
	for len(p.stack) > 0 {
		next := p.stack[len(p.stack)-1]
		p.stack = p.stack[:len(p.stack)-1]
		if next.doc != nil {
			p.do(next)
		}
	}
	w.Write(spaces(p.blanks))
	return p.broken
}

// typicalDepth is how many tasks are expected to wait at a time.
const typicalDepth = 32

func spaces(count int) string { return strings.Repeat(" ", count) }

// task is a Doc that waits to be printed.
type task struct {
	doc Doc
	// indent is in spaces, beyond the writer's own.
	indent int32
	// from is the next of the Doc's parts.
	from int32
	// firstLine is where a span began.
	firstLine int32
	flat      bool
}

func (t task) with(d Doc, flat bool) task { return task{doc: d, indent: t.indent, flat: flat} }

type printer struct {
	w *source.Writer
	// width is the page's, and margin the writer's own indentation.
	width, margin int
	column        int
	// blanks counts the spaces that are held back until code follows them, so that no line ends in one.
	blanks int
	stack  []task
	// broken holds the named groups that broke.
	broken map[*ID]bool
	// remeasure is set when a HardLine ends a line inside a group that was measured only up to there.
	remeasure bool
	// measuring is the stack of fits, kept to spare allocations.
	measuring []task
}

func (p *printer) push(t task) { p.stack = append(p.stack, t) }

func (p *printer) do(t task) {
	switch d := t.doc; d.kind {
	case textKind:
		p.write(d)
	case concatKind:
		p.concat(t)
	case indentKind:
		t.indent += cmp.Or(d.width, int32(len(p.w.Unit())))
		p.push(t.with(d.parts[0], t.flat))
	case marginKind:
		p.push(task{doc: d.parts[0], flat: t.flat})
	case groupKind:
		chosen := p.choose(t)
		if d.id != nil && chosen.flat {
			delete(p.broken, d.id)
		} else if d.id != nil {
			p.broken[d.id] = true
		}
		p.push(chosen)
	case ifBreakKind:
		p.push(p.branch(t))
	case fillKind:
		p.fill(t)
	case lineKind, hardLineKind:
		if t.flat && d.kind == lineKind {
			p.write(d)
			return
		}
		p.newLine(t)
	case spanKind:
		p.span(t)
	}
}

// concat prints the texts among its parts at once, and goes to the stack only for other parts.
func (p *printer) concat(t task) {
	for ; int(t.from) < len(t.doc.parts); t.from++ {
		if part := t.doc.parts[t.from]; part != nil && part.kind != textKind {
			p.stack = pushNextPart(p.stack, t)
			return
		} else if part != nil {
			p.write(part)
		}
	}
}

func (p *printer) newLine(t task) {
	p.w.Line()
	p.remeasure = p.remeasure || t.flat
	p.blanks, p.column = int(t.indent), p.margin+int(t.indent)
}

// span is done twice: before its contents, to note the first line, and after them.
func (p *printer) span(t task) {
	if t.from > 0 {
		p.w.EndSpan(*t.doc.path, int(t.firstLine))
		return
	}
	p.push(task{doc: t.doc, from: 1, firstLine: int32(p.w.LineCount() + 1)})
	p.push(t.with(t.doc.parts[0], t.flat))
}

func pushNextPart(stack []task, t task) []task {
	if int(t.from) == len(t.doc.parts) {
		return stack
	}
	part := t.with(t.doc.parts[t.from], t.flat)
	if t.from++; int(t.from) < len(t.doc.parts) {
		stack = append(stack, t)
	}
	return append(stack, part)
}

func (p *printer) write(d Doc) {
	code := strings.TrimRight(d.text, " ")
	if code != "" {
		p.w.Write(spaces(p.blanks), code)
		p.blanks = 0
	}
	p.blanks += len(d.text) - len(code)
	p.column += int(d.width)
	if hasLines := d.breaksParent && d.text != ""; hasLines {
		p.column, p.remeasure = Columns(d.text[strings.LastIndexByte(d.text, '\n')+1:]), true
	}
}

// choose picks a group's layout, and whether that breaks.
func (p *printer) choose(t task) task {
	layouts := t.doc.parts
	if t.flat && !p.remeasure {
		return t.with(layouts[0], !t.doc.breaksParent)
	}
	p.remeasure = false
	for _, candidate := range layouts[:max(1, len(layouts)-1)] {
		if flat := t.with(candidate, true); !t.doc.breaksParent && p.fits(flat, p.stack) {
			return flat
		}
	}
	return t.with(layouts[len(layouts)-1], false)
}

func (p *printer) branch(t task) task {
	if t.doc.id == nil && !t.flat || p.broken[t.doc.id] {
		return t.with(t.doc.parts[0], t.flat)
	}
	return t.with(t.doc.parts[1], t.flat)
}

// fill prints the next item, and breaks the separator after it unless the item after that fits too.
func (p *printer) fill(t task) {
	parts := t.doc.parts[t.from:]
	fitsFlat := func(parts []Doc) bool {
		return !slices.ContainsFunc(parts, WillBreak) && p.fits(t.with(holding(concatKind, parts...), true), nil)
	}
	if len(parts) >= 3 {
		rest := t
		rest.from += 2
		p.push(rest)
		p.push(t.with(parts[1], fitsFlat(parts[:3])))
	}
	if len(parts) > 0 {
		p.push(t.with(parts[0], fitsFlat(parts[:1])))
	}
}

// fits reports whether next, and then the tasks of rest from its end, reach a line's end within the width.
func (p *printer) fits(next task, rest []task) bool {
	p.measuring = append(p.measuring[:0], next)
	stack := p.measuring
	defer func() { p.measuring = stack }()
	for room := p.width - p.column; room >= 0; {
		var t task
		switch {
		case len(stack) > 0:
			t, stack = stack[len(stack)-1], stack[:len(stack)-1]
		case len(rest) > 0:
			t, rest = rest[len(rest)-1], rest[:len(rest)-1]
		default:
			return true
		}
		if t.doc == nil {
			continue
		}
		switch d := t.doc; d.kind {
		case textKind:
			if room -= int(d.width); d.breaksParent && d.text != "" {
				return room >= 0
			}
		case lineKind, hardLineKind:
			if !t.flat || d.kind == hardLineKind {
				return true
			}
			room -= int(d.width)
		case groupKind:
			if t.flat && !d.breaksParent {
				stack = append(stack, t.with(d.parts[0], true))
			} else {
				stack = append(stack, t.with(d.parts[len(d.parts)-1], false))
			}
		case ifBreakKind:
			stack = append(stack, p.branch(t))
		case concatKind, fillKind, indentKind, marginKind, spanKind:
			stack = pushNextPart(stack, t)
		}
	}
	return false
}
