// Package layout breaks code into lines. An emitter describes its code as a Doc, with the places where a line may end,
// and Print chooses among them as Prettier does.
package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Doc is code that is not yet laid out. It never changes, so it may stand in several places. Nil prints nothing.
type Doc = *node

type kind uint8

const (
	textKind kind = iota
	concatKind
	groupKind
	indentKind
	marginKind
	lineKind
	hardLineKind
	ifBreakKind
	fillKind
	spanKind
)

// node is kept to 64 bytes, since a program has several for each of its values.
type node struct {
	kind kind
	// breaksParent makes the group around this one break. A group that has it is broken itself.
	breaksParent bool
	// willBreak is breaksParent, but is passed on by a ConditionalGroup too.
	willBreak bool
	// width is the columns of a text up to its first newline, or the spaces of an indent that has its own.
	width int32
	// text is the code of a text, and what a line is when it does not break.
	text string
	// parts are a group's layouts, an IfBreak's two branches, and the contents of all else.
	parts []Doc
	id    *ID
	path  *model.Path
}

// ID lets IfGroupBreaks and IndentIfBreaks ask about a NamedGroup that starts before them. Make one with new.
type ID struct{ _ byte }

var (
	// Line is a space, or a new line when its group breaks.
	Line = &node{kind: lineKind, text: " ", width: 1}
	// SoftLine is nothing, or a new line when its group breaks.
	SoftLine = &node{kind: lineKind}
	// HardLine is always a new line, and breaks the groups around it.
	HardLine = &node{kind: hardLineKind, breaksParent: true, willBreak: true}
	// BreakParent prints nothing, and breaks the groups around it.
	BreakParent = &node{kind: textKind, breaksParent: true, willBreak: true}
)

// Text is code that is never broken. Newlines in it stay as they are, with no indentation after them, as a literal of
// several lines needs. They break the groups around it.
func Text(parts ...string) Doc {
	text := strings.Join(parts, "")
	switch {
	case text == "":
		return empty
	case len(text) == 1 && text[0] < utf8.RuneSelf:
		return characters[text[0]]
	}
	return newText(text)
}

// Most texts are one mark, such as a comma, so those are made once.
var (
	empty      = newText("")
	characters = func() (all [utf8.RuneSelf]Doc) {
		for character := range all {
			all[character] = newText(string(rune(character)))
		}
		return all
	}()
)

func newText(text string) Doc {
	first, _, hasLines := strings.Cut(text, "\n")
	return &node{kind: textKind, text: text, width: int32(Columns(first)), breaksParent: hasLines, willBreak: hasLines}
}

// holding returns a node with a copy of the parts.
func holding(kind kind, parts ...Doc) Doc {
	d := withRoomFor(len(parts))
	d.kind, d.parts = kind, append(d.parts, parts...)
	return d.withBreaksOfParts()
}

// withRoomFor allocates a node and a few parts in one piece.
func withRoomFor(parts int) Doc {
	switch {
	case parts <= 2:
		both := new(struct {
			node
			room [2]Doc
		})
		both.parts = both.room[:0]
		return &both.node
	case parts <= 4:
		both := new(struct {
			node
			room [4]Doc
		})
		both.parts = both.room[:0]
		return &both.node
	}
	return &node{parts: make([]Doc, 0, parts)}
}

func (d *node) withBreaksOfParts() Doc {
	for _, part := range d.parts {
		if part != nil {
			d.breaksParent, d.willBreak = d.breaksParent || part.breaksParent, d.willBreak || part.willBreak
		}
	}
	return d
}

// Concat is the parts, one after the other.
func Concat(parts ...Doc) Doc {
	switch {
	case len(parts) == 0:
		return empty
	case len(parts) == 1 && parts[0] != nil:
		return parts[0]
	}
	return holding(concatKind, parts...)
}

// Join is the parts with separator between them.
func Join(separator Doc, parts []Doc) Doc {
	if len(parts) < 2 {
		return Concat(parts...)
	}
	return separated(concatKind, separator, parts)
}

func separated(kind kind, separator Doc, parts []Doc) Doc {
	d := withRoomFor(2*len(parts) - 1)
	d.kind = kind
	for i, part := range parts {
		if i > 0 {
			d.parts = append(d.parts, separator)
		}
		d.parts = append(d.parts, part)
	}
	return d.withBreaksOfParts()
}

// Group stays on one line if it fits there, along with what follows it up to the next possible break. Otherwise all
// its own lines break, and the groups inside it choose for themselves.
func Group(parts ...Doc) Doc { return holding(groupKind, Concat(parts...)) }

// BrokenGroup is a Group that breaks even if it fits.
func BrokenGroup(parts ...Doc) Doc {
	group := Group(parts...)
	group.breaksParent, group.willBreak = true, true
	return group
}

// NamedGroup is a Group that others can ask about.
func NamedGroup(id *ID, parts ...Doc) Doc {
	group := Group(parts...)
	group.id = id
	return group
}

// ConditionalGroup is the first of the layouts that fits up to its first forced break, with nothing else broken, or
// else the last one, broken. It keeps the forced breaks inside it from the groups around it: see WillBreak.
func ConditionalGroup(first Doc, others ...Doc) Doc {
	return &node{kind: groupKind, parts: append([]Doc{first}, others...), willBreak: WillBreak(first)}
}

// Indent makes the lines that break inside it start one level deeper.
func Indent(parts ...Doc) Doc { return holding(indentKind, Concat(parts...)) }

// Align is Indent by so many spaces, which must be more than none.
func Align(spaces int, parts ...Doc) Doc {
	aligned := Indent(parts...)
	aligned.width = int32(spaces)
	return aligned
}

// AtMargin makes the lines that break inside it start as if nothing around it were indented.
func AtMargin(parts ...Doc) Doc { return holding(marginKind, Concat(parts...)) }

// IfBreak is broken when the group around it breaks, and flat otherwise.
func IfBreak(broken, flat Doc) Doc { return IfGroupBreaks(nil, broken, flat) }

// IfGroupBreaks is IfBreak for the NamedGroup of id.
func IfGroupBreaks(id *ID, broken, flat Doc) Doc {
	choice := holding(ifBreakKind, broken, flat)
	choice.id = id
	return choice
}

// IndentIfBreaks is Indent when the NamedGroup of id breaks.
func IndentIfBreaks(id *ID, contents Doc) Doc { return IfGroupBreaks(id, Indent(contents), contents) }

// Fill puts as many items on each line as fit. Only the separators before those that do not are broken.
func Fill(separator Doc, items []Doc) Doc { return separated(fillKind, separator, items) }

// Span records that the lines which contents touch belong to path, if there is one.
func Span(path model.Path, contents Doc) Doc {
	if path == nil {
		return contents
	}
	both := &struct {
		node
		room [1]Doc
		path model.Path
	}{room: [1]Doc{contents}, path: path}
	both.node = node{kind: spanKind, parts: both.room[:], path: &both.path}
	return both.withBreaksOfParts()
}

// Comment is text as line comments that start with marker, each with a HardLine after it. Empty text gives nothing.
func Comment(marker, text string) Doc {
	if text == "" {
		return empty
	}
	w := source.NewWriter("")
	w.Comment(marker, text)
	var lines []Doc
	for line := range strings.Lines(w.File("").Text) {
		lines = append(lines, Text(strings.TrimSuffix(line, "\n")), HardLine)
	}
	return Concat(lines...)
}

// WillBreak reports whether d takes several lines, however wide the page.
func WillBreak(d Doc) bool { return d != nil && d.willBreak }

// CanBreak reports whether d has any place where a line may end.
func CanBreak(d Doc) bool {
	return d != nil && (d.kind == lineKind || d.kind == hardLineKind || slices.ContainsFunc(d.parts, CanBreak))
}

// Flat is d with no group broken, not even by force. Only a HardLine and a Text give newlines.
func Flat(d Doc) string {
	var text strings.Builder
	writeFlat(&text, d)
	return text.String()
}

func writeFlat(text *strings.Builder, d Doc) {
	if d == nil {
		return
	}
	switch d.kind {
	case textKind, lineKind:
		text.WriteString(d.text)
	case hardLineKind:
		text.WriteByte('\n')
	case groupKind:
		writeFlat(text, d.parts[0])
	case ifBreakKind:
		writeFlat(text, d.parts[1])
	case concatKind, indentKind, marginKind, fillKind, spanKind:
		for _, part := range d.parts {
			writeFlat(text, part)
		}
	}
}
