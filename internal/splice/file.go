package splice

import (
	"cmp"
	"slices"
	"strings"
)

const byteOrderMark = "\uFEFF"

// File is text that is being read or changed. Text has no byte-order mark, and ends with a line end.
type File struct {
	Name, Text string
	// LineEnd is the one that most lines have.
	LineEnd string
	// IsGenerated marks Formwork's own text.
	IsGenerated bool
	// KeptLines holds the start and the end of each value that includes the blank lines after it, as YAML's `|+` does.
	KeptLines [][2]int

	mark, addedEnd string
	lineStarts     []int
}

// NewFile takes a file's text as it is stored.
func NewFile(name, text string) *File {
	f := &File{Name: name, LineEnd: LineEndOf(text)}
	if f.Text = strings.TrimPrefix(text, byteOrderMark); f.Text != text {
		f.mark = byteOrderMark
	}
	if f.Text != "" && !strings.HasSuffix(f.Text, "\n") {
		f.addedEnd = f.LineEnd
		f.Text += f.LineEnd
	}
	return f
}

// LineEndOf returns the line end that most lines of the text have.
func LineEndOf(text string) string {
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		return "\r\n"
	}
	return "\n"
}

// Stored prepares new text for saving as the file. It restores the byte-order mark, and drops the final line end if the file had none.
func (f *File) Stored(text string) string {
	return f.mark + strings.TrimSuffix(text, f.addedEnd)
}

// LineStart returns where the line of an offset starts.
func (f *File) LineStart(offset int) int { return strings.LastIndexByte(f.Text[:offset], '\n') + 1 }

// NextLine returns where the line after that of an offset starts.
func (f *File) NextLine(offset int) int {
	if i := strings.IndexByte(f.Text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(f.Text)
}

// RestOfLine returns what follows an offset, without the line end.
func (f *File) RestOfLine(offset int) string {
	return strings.TrimRight(f.Text[offset:f.NextLine(offset)], "\r\n")
}

// Indentation returns the spaces and tabs that the line of an offset starts with.
func (f *File) Indentation(offset int) string {
	line := f.Text[f.LineStart(offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// StartsLine reports whether only indentation comes before an offset on its line.
func (f *File) StartsLine(offset int) bool {
	return f.LineStart(offset)+len(f.Indentation(offset)) == offset
}

// KeepsLines reports whether a blank line at an offset is, or would be, part of a value.
func (f *File) KeepsLines(offset int) bool {
	return slices.ContainsFunc(f.KeptLines, func(value [2]int) bool { return value[0] <= offset && offset < f.NextLine(value[1]) })
}

// IsBlankLine reports whether an offset lies on a line that has only white space, which is no value's.
func (f *File) IsBlankLine(offset int) bool {
	return offset >= 0 && offset < len(f.Text) && !f.KeepsLines(offset) && strings.TrimSpace(f.RestOfLine(f.LineStart(offset))) == ""
}

// Line returns the number of the line of an offset, counted from 1.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.starts(), offset+1)
	return line
}

func (f *File) starts() []int {
	if f.lineStarts == nil {
		f.lineStarts = []int{0}
		for line := range strings.Lines(f.Text) {
			f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+len(line))
		}
	}
	return f.lineStarts
}

// Splice puts Text in the place of the bytes from Start to End.
type Splice struct {
	File       *File
	Start, End int
	Text       string
}

// Sorted returns the splices of one file by position. Insertions at one place keep their order.
func Sorted(all []Splice, file *File) []Splice {
	own := slices.DeleteFunc(slices.Clone(all), func(s Splice) bool { return s.File != file })
	slices.SortStableFunc(own, func(a, b Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return own
}

// Apply returns the text from start to end with sorted splices made. Removals may overlap.
func Apply(text string, start, end int, splices []Splice) string {
	var result strings.Builder
	for _, s := range splices {
		result.WriteString(text[start:max(start, s.Start)])
		result.WriteString(s.Text)
		start = max(start, s.End)
	}
	return result.String() + text[min(start, end):end]
}
