package source

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/model"
)

// Writer builds a file in memory. It indents lines and records which lines belong to which path.
type Writer struct {
	unit     string
	depth    int
	text     strings.Builder
	newlines int
	midLine  bool
	// unindented counts the newlines that came inside parts.
	unindented int
	spans      []Span
}

// NewWriter returns a writer that indents each level by unit.
func NewWriter(unit string) *Writer { return &Writer{unit: unit} }

// Fork returns an empty writer at the same depth, for text that is appended later.
func (w *Writer) Fork() *Writer { return &Writer{unit: w.unit, depth: w.depth} }

// Write adds to the current line. Newlines inside the parts stay as they are, with no indentation
// after them, as multi-line string literals need.
func (w *Writer) Write(parts ...string) {
	for _, part := range parts {
		if part == "" {
			continue
		}
		if !w.midLine {
			w.text.Grow(w.depth * len(w.unit))
			w.text.WriteString(w.Indentation())
			w.midLine = true
		}
		w.text.Grow(len(part)) // which doubles the room, where appending to a long text adds only a quarter
		w.text.WriteString(part)
		inside := strings.Count(part, "\n")
		w.newlines, w.unindented = w.newlines+inside, w.unindented+inside
	}
}

// Line writes the parts and ends the line.
func (w *Writer) Line(parts ...string) {
	w.Write(parts...)
	w.text.WriteByte('\n')
	w.newlines++
	w.midLine = false
}

// Gap writes an empty line, unless the file is empty or already ends with one.
func (w *Writer) Gap() {
	if w.text.Len() > 0 && !strings.HasSuffix(w.text.String(), "\n\n") {
		w.Line()
	}
}

// Paragraphs returns a function to call before each paragraph of a block. It leaves a gap before all but the first.
func (w *Writer) Paragraphs() func() {
	started := false
	return func() {
		if started {
			w.Gap()
		}
		started = true
	}
}

// Indentation is what a new line starts with at the current depth.
func (w *Writer) Indentation() string { return strings.Repeat(w.unit, w.depth) }

// Unit is one level of indentation.
func (w *Writer) Unit() string { return w.unit }

// CurrentLine is what stands before the next thing to be written, on its line.
func (w *Writer) CurrentLine() string {
	if !w.midLine {
		return w.Indentation()
	}
	text := w.text.String()
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// Indented runs body one level deeper.
func (w *Writer) Indented(body func()) {
	w.depth++
	body()
	w.depth--
}

// Block ends the current line with open, runs body one level deeper, and starts a line with end.
func (w *Writer) Block(open, end string, body func()) {
	w.Line(open)
	w.Indented(body)
	w.Write(end)
}

// Span records that the lines which body touches belong to path.
func (w *Writer) Span(path model.Path, body func()) {
	first := w.newlines + 1
	body()
	w.EndSpan(path, first)
}

// EndSpan records that the lines from first, counted from 1, up to here belong to path.
func (w *Writer) EndSpan(path model.Path, first int) {
	last := w.newlines
	if w.midLine {
		last++
	}
	w.spans = append(w.spans, Span{Path: path, First: first, Last: last})
}

var (
	// Every character that ends a line comment in some target.
	lineBreak = regexp.MustCompile(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)
	// Compilers refuse these, or they change how the code around them is displayed.
	unprintable = regexp.MustCompile(`[^\P{Cc}\t]|[\x{202A}-\x{202E}\x{2066}-\x{2069}\x{FEFF}\x{FFFE}\x{FFFF}]`)
)

// IsPlain reports whether text is all printable ASCII, with none of the special characters. Most is, and needs no escapes then.
func IsPlain(text, special string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return !strings.ContainsAny(text, special)
}

// Comment writes text as line comments that start with marker. Empty text writes nothing.
func (w *Writer) Comment(marker, text string) {
	if text == "" {
		return
	}
	if IsPlain(text, "") {
		w.Line(strings.TrimRight(marker+" "+text, " "))
		return
	}
	for _, line := range lineBreak.Split(text, -1) {
		w.Line(strings.TrimRightFunc(marker+" "+unprintable.ReplaceAllString(line, " "), unicode.IsSpace))
	}
}

// Append adds what another writer holds, as it is. Emitters print the body first and append it to
// the imports that it turned out to need.
func (w *Writer) Append(other *Writer) {
	w.spans = slices.Grow(w.spans, len(other.spans))
	for _, span := range other.spans {
		w.spans = append(w.spans, Span{Path: span.Path, First: span.First + w.newlines, Last: span.Last + w.newlines})
	}
	w.text.WriteString(other.text.String())
	w.newlines, w.unindented = w.newlines+other.newlines, w.unindented+other.unindented
	w.midLine = other.midLine
}

// LineCount counts the lines that have been ended.
func (w *Writer) LineCount() int { return w.newlines }

// HasUnindentedLines reports whether any part had a newline inside it.
func (w *Writer) HasUnindentedLines() bool { return w.unindented > 0 }

// IsEmpty reports whether nothing has been written.
func (w *Writer) IsEmpty() bool { return w.text.Len() == 0 }

// File returns what was written.
func (w *Writer) File(name string) File {
	return File{Name: name, Text: w.text.String(), Spans: w.spans}
}
