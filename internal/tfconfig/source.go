package tfconfig

import (
	"bytes"
	"errors"
	"fmt"
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// Source is a file in the native syntax: as it was given, translated from JSON, or merged with overrides.
type Source struct {
	Name string
	// Text is UTF-8 with no byte-order mark. The ranges in Body and Comments point into it.
	Text     []byte
	Body     *hclsyntax.Body
	Comments []hcl.Range

	// given is the file's own bytes, and json its text when it was translated.
	given, json []byte
	// pieces says where each part of Text came from. It is empty for a file that was neither translated nor merged.
	pieces []piece
}

// piece is a stretch of a Source that was put together. It lasts until the next one starts.
type piece struct {
	start hcl.Pos
	// The piece is a copy of the range `where` in the source `from`.
	// When from is nil, the piece is a translation of that range of the JSON.
	from  *Source
	where hcl.Range
}

// fileKind says what a file holds, which decides how its JSON form is read.
type fileKind int

const (
	configurationFile fileKind = iota
	valuesFile
)

func (m *Module) parse(file File, kind fileKind) (*Source, error) {
	s, err := parseFile(file, kind)
	m.sources[file.Name], m.unmerged[file.Name] = s, s
	return s, err
}

func parseFile(file File, kind fileKind) (*Source, error) {
	text, err := textfile.Decode(file.Data)
	if err != nil {
		return nil, hclfile.InFile(file.Name, err)
	}
	s := &Source{Name: file.Name, Text: text, given: file.Data}
	if strings.HasSuffix(file.Name, ".json") || file.Name == "" && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		s.json, s.Text = text, nil
		if err := s.translate(kind); err != nil {
			return nil, err
		}
	} else if !bytes.Contains(text, []byte("\n")) && bytes.Contains(bytes.TrimSpace(text), []byte("\r")) {
		// After a first comment, all of such a file would be taken for that comment.
		return nil, errorIn(file.Name, "These lines end in CR alone, which Terraform does not take for a line end. Save the file with LF or CRLF.")
	}
	return s, s.parse()
}

func (s *Source) parse() error {
	body, tokens, err := hclfile.Parse(s.Name, s.Text)
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok && len(s.pieces) > 0 {
		// An error has no offset, so it goes to the first piece on its line.
		first := sort.Search(len(s.pieces)-1, func(i int) bool { return s.pieces[i].start.Line >= syntax.Line })
		syntax.Position = s.position(hcl.Range{Start: s.pieces[first].start, End: s.pieces[first].start})
	}
	s.Body = body
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			s.Comments = append(s.Comments, token.Range)
		}
	}
	return err
}

// builder puts a Source together.
type builder struct {
	*Source
	lines int
}

// piece appends text, and records the range that it came from. A nil from means the JSON.
// Columns stay right as long as each copy starts a line or starts with a line end.
func (b *builder) piece(text string, from *Source, where hcl.Range) {
	b.pieces = append(b.pieces, piece{hcl.Pos{Byte: len(b.Text), Line: b.lines + 1, Column: 1}, from, where})
	b.write(text)
}

func (b *builder) write(text string) {
	b.Text, b.lines = append(b.Text, text...), b.lines+strings.Count(text, "\n")
}

func (s *Source) pieceAt(offset int) piece {
	return s.pieces[max(sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].start.Byte > offset })-1, 0)]
}

// origin returns the source of the given file that a range comes from, and the range in that file's text.
func (s *Source) origin(where hcl.Range) (*Source, hcl.Range) {
	if len(s.pieces) == 0 {
		return s, where
	}
	first, last := s.pieceAt(where.Start.Byte), s.pieceAt(max(where.End.Byte-1, where.Start.Byte))
	if first.from == nil {
		return s, hcl.RangeBetween(first.where, last.where)
	}
	copied := hcl.Range{Filename: first.from.Name, Start: first.inOriginal(where.Start), End: first.where.End}
	if last.from == first.from {
		copied.End = last.inOriginal(where.End)
	}
	return first.from.origin(copied)
}

func (p piece) inOriginal(at hcl.Pos) hcl.Pos {
	if at.Line == p.start.Line {
		at.Column += p.where.Start.Column - p.start.Column
	}
	at.Line += p.where.Start.Line - p.start.Line
	if at.Byte += p.where.Start.Byte - p.start.Byte; at.Byte >= p.where.End.Byte {
		return p.where.End
	}
	return at
}

// givenOffset turns an offset in the file's text into one in its bytes.
func (s *Source) givenOffset(offset int) int {
	text := s.Text
	if s.json != nil {
		text = s.json
	}
	if bytes.HasSuffix(s.given, text) { // UTF-8, after a byte-order mark or none
		return offset + len(s.given) - len(text)
	}
	return 2 + 2*len(utf16.Encode(bytes.Runes(text[:offset])))
}

func (s *Source) position(where hcl.Range) model.Position {
	_, where = s.origin(where)
	return hclfile.Position(where)
}

func (s *Source) errorAt(where hcl.Range, format string, args ...any) error {
	return &model.SyntaxError{Position: s.position(where), Message: fmt.Sprintf(format, args...)}
}
