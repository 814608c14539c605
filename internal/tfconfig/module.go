// Package tfconfig loads a tree of Terraform modules from the bytes of their files.
//
// Whatever the files are written in, a Module has only native syntax, with its overrides merged in.
// Module.Origin leads from any range of that syntax back to the bytes that were given.
//
// Files also come from browsers, so size and nesting are bounded and nothing is evaluated. Only Disk
// and ReadFolder touch a file system. What is wrong in a file comes back as a *model.SyntaxError.
package tfconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// MaxSize is the most bytes that the files of one module may have together.
const MaxSize = 5 << 20

// ErrTooLarge refuses a module past MaxSize.
var ErrTooLarge = fmt.Errorf("the input is larger than %d MB", MaxSize>>20)

// Module is the configuration in one folder.
type Module struct {
	// Files are the configuration files that count, as they were given and in the order of reading.
	Files []File
	// Given holds every file that was supplied, whether or not it counts, sorted by name.
	Given []File
	// Replaced names the .tf files that do not count, because each has a .tofu file of its name.
	Replaced []string
	// Sources has one entry for each of Files. That of an override file has only the blocks that it adds.
	Sources   []*Source
	Variables []*Variable
	Outputs   []*Output
	// Children holds the modules that are called with a local source, by that source as it is written.
	Children map[string]Child
	// Values are what the variables files give, each name once. Only a root module has them.
	Values []*hclsyntax.Attribute
	// Locked is what the lock file says. Only a root module has one.
	Locked Lock

	// sources holds every file that was read by name, and unmerged the same before overrides.
	sources, unmerged map[string]*Source
}

// Load reads a root module and the local modules below it. A child that cannot be read is no error.
//
// The valueFiles are read after those that Terraform reads by itself, as with -var-file, so the last one wins.
// They may lie anywhere, and one whose name ends in .json is JSON.
// Positions in them carry their Name, with ./ in front if another file has that name too.
func Load(root Folder, valueFiles ...File) (*Module, error) {
	m, err := LoadCalled(root)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(m.readValues(valueFiles), m.readLock(m.Given)); err != nil {
		return nil, err
	}
	return m, nil
}

func readModule(files []File) (*Module, error) {
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	for i, file := range files {
		if i > 0 && file.Name == files[i-1].Name {
			return nil, errorIn(file.Name, "Two files have this name. Open the files of one folder.")
		}
	}
	m := &Module{Given: files, sources: map[string]*Source{}, unmerged: map[string]*Source{}}
	if m.Files, m.Replaced = inReadingOrder(files); len(m.Files) == 0 {
		return nil, ErrNoFiles
	}
	if err := m.readConfiguration(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Module) readConfiguration() error {
	for _, file := range m.Files {
		source, err := m.parse(file, configurationFile)
		if err != nil {
			return err
		}
		if err := source.checkBlocks(); err != nil {
			return err
		}
		m.Sources = append(m.Sources, source)
	}
	if err := m.merge(); err != nil {
		return err
	}
	for _, block := range m.Blocks() {
		switch block.Type {
		case variableBlock:
			m.Variables = append(m.Variables, m.readVariable(block))
		case outputBlock:
			m.Outputs = append(m.Outputs, m.readOutput(block))
		}
	}
	return nil
}

// Blocks lists the top-level blocks of all files.
func (m *Module) Blocks() []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, source := range m.Sources {
		blocks = append(blocks, source.Body.Blocks...)
	}
	return blocks
}

// Source returns the native syntax that a range of this module lies in.
func (m *Module) Source(where hcl.Range) *Source { return m.sources[where.Filename] }

// Origin returns where a range of the native syntax is in the given files. Its bytes count from the
// start of File.Data, with any byte-order mark. In a JSON file it covers whole keys and values.
func (m *Module) Origin(where hcl.Range) hcl.Range { return m.Source(where).inGivenFile(where) }

func (s *Source) inGivenFile(where hcl.Range) hcl.Range {
	source, where := s.origin(where)
	where.Start.Byte, where.End.Byte = source.givenOffset(where.Start.Byte), source.givenOffset(where.End.Byte)
	return where
}

// Position returns where a range starts in the given files.
func (m *Module) Position(where hcl.Range) model.Position { return m.Source(where).position(where) }

// ErrorAt returns a syntax error at the place in the given files where a range starts.
func (m *Module) ErrorAt(where hcl.Range, format string, args ...any) error {
	return m.Source(where).errorAt(where, format, args...)
}

// Comments lists where the given files have comments, also those that an override has merged away.
func (m *Module) Comments() []model.Position {
	var positions []model.Position
	for _, name := range slices.Sorted(maps.Keys(m.unmerged)) {
		for _, comment := range m.unmerged[name].Comments {
			positions = append(positions, m.unmerged[name].position(comment))
		}
	}
	return positions
}

// IsJSON reports whether the file of that name was given in the JSON syntax.
func (m *Module) IsJSON(name string) bool {
	return m.unmerged[name] != nil && m.unmerged[name].json != nil
}

// Raw returns a range of the native syntax as it stands.
func (m *Module) Raw(where hcl.Range) string { return string(where.SliceBytes(m.Source(where).Text)) }

// Text is Raw with LF line ends, except in the text of heredocs, where they are part of the value.
func (m *Module) Text(where hcl.Range) string {
	raw := m.Raw(where)
	if !strings.Contains(raw, "\r") {
		return raw
	}
	// A heredoc's last word needs its line end.
	tokens, _ := hclsyntax.LexConfig([]byte(raw+"\n"), "", hcl.InitialPos) // it has been parsed
	var text strings.Builder
	copied := 0
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenStringLit {
			text.WriteString(strings.ReplaceAll(raw[copied:token.Range.Start.Byte], "\r\n", "\n"))
			text.Write(token.Bytes)
			copied = min(token.Range.End.Byte, len(raw))
		}
	}
	return text.String() + strings.ReplaceAll(raw[copied:], "\r\n", "\n")
}
