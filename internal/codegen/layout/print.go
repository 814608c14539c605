package layout

import (
	"slices"
	"strings"

	"formwork/internal/codegen/source"
)

// Print writes d where w stands, at its indentation, in lines of at most width columns wherever d can be broken.
// It does not end the last line. Each choice looks no further ahead than one line, so time grows with the code's length.
// It returns which of the named groups broke.
func Print(w *source.Writer, width int, d Doc) map[*ID]bool {
	p := &printer{w: w, width: width, column: Columns(w.CurrentLine()), broken: map[*ID]bool{}, stack: []task{{doc: d}}}
	for len(p.stack) > 0 {
		next := p.stack[len(p.stack)-1]
		p.stack = p.stack[:len(p.stack)-1]
		if next.doc != nil {
			p.do(next)
		}
	}
	w.Write(p.blanks)
	return p.broken
}

// task is a Doc that waits to be printed.
type task struct {
	doc    Doc
	indent string
	flat   bool
	// from is the next of the Doc's parts.
	from int
	// firstLine is where a span began.
	firstLine int
}

func (t task) with(d Doc, flat bool) task { return task{doc: d, indent: t.indent, flat: flat} }

type printer struct {
	w             *source.Writer
	width, column int
	// blanks are held back until code follows them, so that no line ends in one.
	blanks string
	stack  []task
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
		p.stack = pushNextPart(p.stack, t)
	case indentKind:
		if t.indent += d.text; d.text == "" {
			t.indent += p.w.Unit()
		}
		p.push(t.with(d.parts[0], t.flat))
	case marginKind:
		p.push(task{doc: d.parts[0], flat: t.flat})
	case groupKind:
		chosen := p.choose(t)
		if d.id != nil {
			p.broken[d.id] = !chosen.flat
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
		p.w.Line()
		p.remeasure = p.remeasure || t.flat
		p.blanks, p.column = t.indent, len(p.w.Indentation())+len(t.indent)
	case spanKind:
		if t.from > 0 {
			p.w.EndSpan(d.path, t.firstLine)
			return
		}
		p.push(task{doc: d, from: 1, firstLine: p.w.LineCount() + 1})
		p.push(t.with(d.parts[0], t.flat))
	}
}

func pushNextPart(stack []task, t task) []task {
	if t.from == len(t.doc.parts) {
		return stack
	}
	part := t.with(t.doc.parts[t.from], t.flat)
	if t.from++; t.from < len(t.doc.parts) {
		stack = append(stack, t)
	}
	return append(stack, part)
}

func (p *printer) write(d Doc) {
	code := strings.TrimRight(d.text, " ")
	if code != "" {
		p.w.Write(p.blanks, code)
		p.blanks = ""
	}
	p.blanks += d.text[len(code):]
	p.column += d.width
	if last := strings.LastIndexByte(d.text, '\n'); last >= 0 {
		p.column, p.remeasure = Columns(d.text[last+1:]), true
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
			if room -= d.width; d.breaksParent && d.text != "" {
				return room >= 0
			}
		case lineKind, hardLineKind:
			if !t.flat || d.kind == hardLineKind {
				return true
			}
			room -= d.width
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
