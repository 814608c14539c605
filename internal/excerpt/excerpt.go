// Package excerpt finds the range of a file that a position stands for, by the file's own syntax.
package excerpt

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/splice/yamlsplice"
)

// File is a text that problems point into.
type File struct {
	text string
	// skipped counts the lines before the text, where that is a part of a file.
	skipped int
	// lineStarts holds the offset of each line.
	lineStarts []int
	// native is set for Terraform's native syntax, and ends for YAML and JSON.
	native *native
	ends   map[int]int
}

// Range is a part of a file. Lines and columns start at 1, columns count characters, and End is just past the part.
type Range struct{ Start, End model.Position }

// Open reads UTF-8 text in Terraform's native syntax, or else as YAML or JSON. A text that is neither stays Unparsed.
func Open(text string, isNative bool) *File {
	f := Unparsed(text)
	if isNative {
		f.native = parseNative(text)
	} else if !f.IsMinified() {
		f.ends = yamlsplice.Ends(text)
	}
	return f
}

// Unparsed returns a file in which each range is one word.
func Unparsed(text string) *File {
	f := &File{text: text, lineStarts: make([]int, 1, 1+strings.Count(text, "\n"))}
	for offset, c := range []byte(text) {
		if c == '\n' {
			f.lineStarts = append(f.lineStarts, offset+1)
		}
	}
	return f
}

// Block returns the top-level block of native syntax around a line, which costs less to parse than the
// file. It goes by the usual indentation, and returns nil where that finds none of at most so many bytes.
func (f *File) Block(line, mostBytes int) *File {
	first := min(line, len(f.lineStarts))
	for first > 0 && !blockHead().MatchString(f.Line(first)) {
		first--
	}
	last := first
	for last <= len(f.lineStarts) && f.Line(last) != "}" {
		last++
	}
	if first < 1 || last < line || last > len(f.lineStarts) {
		return nil
	}
	text := f.text[f.lineStarts[first-1]:f.lineStarts[last-1]]
	if len(text) > mostBytes {
		return nil
	}
	block := Open(text+"}\n", true)
	if block.skipped = first - 1; block.native == nil {
		return nil
	}
	return block
}

// Has reports whether a line of the file lies in this part of it.
func (f *File) Has(line int) bool { return line > f.skipped && line < f.skipped+len(f.lineStarts) }

var blockHead = lazy.Regexp(`^[a-z]+( "[^"]*")* \{$`)

// Text returns all of the file, or of the block.
func (f *File) Text() string { return f.text }

// maxLine is the length of the longest line that is looked into.
const maxLine = 32 << 10

// IsMinified reports whether the lines are too long to be read as YAML, where the work grows with the square of each one's length.
func (f *File) IsMinified() bool {
	work := int64(0)
	for line := range strings.Lines(f.text) {
		work += int64(len(line)) * int64(len(line))
	}
	return work > maxLine*maxLine
}

// Line returns a line without its end, or "" when there is no such line or it is very long.
func (f *File) Line(number int) string {
	if number -= f.skipped; number < 1 || number > len(f.lineStarts) {
		return ""
	}
	line := f.text[f.lineStarts[number-1]:]
	if number < len(f.lineStarts) {
		line = f.text[f.lineStarts[number-1] : f.lineStarts[number]-1]
	}
	if len(line) > maxLine {
		return ""
	}
	return strings.TrimSuffix(line, "\r")
}

// RangeAt returns what starts at a position: an argument with its value, an item, or the head of a block.
func (f *File) RangeAt(at model.Position) Range {
	if found, isFound := f.native.at(f.inText(at)); isFound {
		return f.rangeOf(found)
	}
	line := f.Line(at.Line)
	if at.Column < 1 || at.Column > utf8.RuneCountInString(line) {
		return Range{at, at}
	}
	rest := string([]rune(line)[at.Column-1:])
	start := f.lineStarts[at.Line-f.skipped-1] + len(line) - len(rest)
	if end := f.ends[start]; end > start {
		return f.rangeOf(model.TextRange{Start: start, End: end})
	}
	if end := strings.IndexFunc(rest, unicode.IsSpace); end >= 0 {
		rest = rest[:end]
	}
	return f.rangeOf(model.TextRange{Start: start, End: start + len(rest)})
}

// RangeWithin returns where the file has a part of source text, which was read at a position and may be spaced differently.
// Where the file spells it in another way, as JSON does, this is RangeAt.
func (f *File) RangeWithin(at model.Position, source string, part model.TextRange) Range {
	if found, isFound := f.native.within(f.inText(at), source, part); isFound {
		return f.rangeOf(found)
	}
	return f.RangeAt(at)
}

func (f *File) inText(at model.Position) model.Position {
	return model.Position{Line: at.Line - f.skipped, Column: at.Column}
}

func (f *File) rangeOf(part model.TextRange) Range {
	end := part.Start + len(strings.TrimRight(f.text[part.Start:min(part.End, len(f.text))], "\r\n"))
	return Range{f.positionAt(part.Start), f.positionAt(end)}
}

func (f *File) positionAt(offset int) model.Position {
	line := sort.SearchInts(f.lineStarts, offset+1)
	return model.Position{Line: line + f.skipped, Column: utf8.RuneCountInString(f.text[f.lineStarts[line-1]:offset]) + 1}
}
