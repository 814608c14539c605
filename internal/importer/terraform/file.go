package terraform

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Files are the parsed files of one module. Each has a name of its own.
type Files []*File

// File is a file in the native syntax, into which JSON is first translated.
type File struct {
	name     string
	source   []byte
	body     *hclsyntax.Body
	comments []comment
	// margin is the number of spaces or tabs that were taken from the start of every line.
	margin int
	// origins holds, for a translated file, the place in the JSON that each line came from.
	origins []hcl.Pos
}

// Parse reads clean UTF-8 in either syntax. Its errors are *model.SyntaxError.
func Parse(name string, text []byte) (*File, error) {
	f := &File{name: name}
	if hclfile.IsOverride(name) {
		return nil, hclfile.ErrorAt(hcl.Range{Filename: name}, "Formwork does not apply override files. Merge this one into the others, or leave it out.")
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	var err error
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		f.source, f.margin = withoutMargin(text)
	} else if f.source, f.origins, err = fromJSON(name, text); err != nil {
		return nil, err
	}
	var tokens hclsyntax.Tokens
	if f.body, tokens, err = hclfile.Parse(name, f.source); err != nil {
		return nil, f.restore(err)
	}
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			f.comments = append(f.comments, comment{Range: token.Range})
		}
	}
	return f, nil
}

// withoutMargin undoes the indentation of a snippet from a page, which would become part of its heredocs.
func withoutMargin(text []byte) ([]byte, int) {
	margin := len(text)
	for line := range bytes.Lines(text) {
		if rest := bytes.TrimLeft(line, " \t"); len(bytes.TrimSpace(rest)) > 0 {
			margin = min(margin, len(line)-len(rest))
		}
	}
	var result []byte
	for line := range bytes.Lines(text) {
		result = append(result, line[min(margin, len(line)-len(bytes.TrimLeft(line, " \t"))):]...)
	}
	return result, margin
}

// original returns a position as it is in the text that was given.
func (f *File) original(position model.Position) model.Position {
	if len(f.origins) > 0 {
		origin := f.origins[min(position.Line, len(f.origins))-1]
		position.Line, position.Column = origin.Line, origin.Column
	}
	position.Column += f.margin
	return position
}

func (f *File) restore(err error) error {
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok {
		syntax.Position = f.original(syntax.Position)
	}
	return err
}

// IsInterface reports whether the files declare variables and deploy nothing, as a module's variables.tf does.
func (files Files) IsInterface() bool {
	blocks := files.blocks()
	return slices.ContainsFunc(blocks, func(block *hclsyntax.Block) bool { return block.Type == variableBlock }) &&
		!slices.ContainsFunc(blocks, func(block *hclsyntax.Block) bool {
			return !slices.Contains([]string{variableBlock, outputBlock, localsBlock, terraformBlock}, block.Type)
		})
}

func (files Files) blocks() []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, f := range files {
		blocks = append(blocks, f.body.Blocks...)
	}
	return blocks
}

func (files Files) named(name string) *File {
	return files[slices.IndexFunc(files, func(f *File) bool { return f.name == name })]
}

func (files Files) position(where hcl.Range) model.Position {
	return files.named(where.Filename).original(hclfile.Position(where))
}

func (files Files) raw(where hcl.Range) string {
	return string(where.SliceBytes(files.named(where.Filename).source))
}

// text returns source to keep, indented as if it stood alone.
func (files Files) text(where hcl.Range) string {
	files.named(where.Filename).saveComments(where)
	// A heredoc's last word needs its line end.
	return strings.TrimSpace(string(hclwrite.Format([]byte(files.raw(where) + "\n"))))
}
