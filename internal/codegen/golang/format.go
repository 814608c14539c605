package golang

import (
	"go/format"
	"math"
	"strings"
	"unicode/utf8"

	"formwork/internal/codegen/source"
)

// keyLine is a line that holds a whole `Key: value,` of a composite literal.
type keyLine struct {
	// number counts from 0, in the printer's own text.
	number int
	key    string
	// width is that of the widest key which this one is aligned with.
	width int
}

// gofmt's thresholds, past which keys differ too much in length to be aligned.
const (
	shortKey     = 40
	maxKeysRatio = 2.5
)

// align records how gofmt would align the keys of one literal.
func (p *printer) align(keys []keyLine) {
	for len(keys) > 0 {
		count, logSum, width := 0, 0.0, 0
		for ; count < len(keys) && (count == 0 || alignsWith(keys[count], keys[count-1], math.Exp(logSum/float64(count)))); count++ {
			logSum += math.Log(float64(len(keys[count].key)))
			width = max(width, utf8.RuneCountInString(keys[count].key))
		}
		for _, line := range keys[:count] {
			line.width = width
			p.keyLines = append(p.keyLines, line)
		}
		keys = keys[count:]
	}
}

func alignsWith(line, above keyLine, meanLength float64) bool {
	ratio := float64(len(line.key)) / meanLength
	return line.number == above.number+1 && (max(len(line.key), len(above.key)) <= shortKey || 1 < maxKeysRatio*ratio && ratio < maxKeysRatio)
}

// formattedFile returns the file as gofmt writes it. No line moves, so spans stay right.
//
// gofmt takes longer than all the rest of generating. It is needed only for operators, hoisted statements
// and expressions with line breaks of their own: in other code it would just align the keys.
func (p *printer) formattedFile(name string) source.File {
	w := source.NewWriter("\t")
	p.imports.printHeader(w)
	w.Append(p.Writer)
	file := w.File(name)
	if p.needsGofmt || p.HasUnindentedLines() {
		if text, err := format.Source([]byte(file.Text)); err == nil {
			file.Text = string(text)
		}
		return file
	}
	lines := strings.Split(file.Text, "\n")
	own := lines[w.LineCount()-p.LineCount():]
	for _, line := range p.keyLines {
		if padding := line.width - utf8.RuneCountInString(line.key); padding > 0 {
			own[line.number] = strings.Replace(own[line.number], line.key+":", line.key+":"+strings.Repeat(" ", padding), 1)
		}
	}
	file.Text = strings.Join(lines, "\n")
	return file
}
