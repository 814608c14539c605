// Package hclfile parses HCL's native syntax within bounds, as it also comes from browsers.
// Its errors are *model.SyntaxError.
package hclfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
	"formwork/internal/prose"
)

var paddedHeredoc = regexp.MustCompile(`^<<-?\w+[ \t]+\r?\n`)

// Parse reads a file in the native syntax.
func Parse(name string, source []byte) (*hclsyntax.Body, hclsyntax.Tokens, error) {
	tokens, diagnostics := hclsyntax.LexConfig(source, name, hcl.InitialPos)
	if len(diagnostics) > 0 && diagnostics[0].Subject != nil {
		if message := strayCharacter(source[diagnostics[0].Subject.Start.Byte:]); message != "" {
			return nil, nil, ErrorAt(*diagnostics[0].Subject, "%s", message)
		}
	}
	if err := cmp.Or(FirstError(name, diagnostics), checkTokens(tokens)); err != nil {
		return nil, nil, err
	}
	file, diagnostics := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
	if diagnostics.HasErrors() && diagnostics[0].Subject != nil && paddedHeredoc.Match(source[diagnostics[0].Subject.Start.Byte:]) {
		return nil, nil, ErrorAt(*diagnostics[0].Subject, "Nothing may follow the word that opens a heredoc. Remove the spaces at the end of this line.")
	} else if err := FirstError(name, diagnostics); err != nil {
		return nil, nil, err
	}
	return file.Body.(*hclsyntax.Body), tokens, nil
}

// strayCharacter returns a message when text starts with a character that pasting tends to bring along, such as a curly quote.
// Otherwise it returns "".
func strayCharacter(text []byte) string {
	switch r, size := utf8.DecodeRune(text); {
	case size == 0:
	case strings.ContainsRune("“”„‘’", r):
		return fmt.Sprintf(`%c is a curly quote, as word processors and chat programs write them. Replace the curly quotes with straight ones (").`, r)
	case bytes.HasPrefix(text, []byte("```")):
		return "A ``` line cannot stand inside the code. Remove it, with any text that is not code."
	case r == '`':
		return "A backtick cannot stand here. Text goes in straight quotes, or in a heredoc."
	case !unicode.IsPrint(r) && r != '\n' && !bytes.HasPrefix(text, []byte("\r\n")):
		return fmt.Sprintf("The invisible character %U cannot stand here. Replace it with a plain space or line end.", r)
	}
	return ""
}

// ParseTemplate reads text that may hold ${…} and %{…}.
func ParseTemplate(source []byte) (hclsyntax.Expression, error) {
	tokens, _ := hclsyntax.LexTemplate(source, "", hcl.InitialPos) // parsing reports the same
	if err := checkTokens(tokens); err != nil {
		return nil, overLimit{err}
	}
	parsed, diagnostics := hclsyntax.ParseTemplate(source, "", hcl.InitialPos)
	return parsed, FirstError("", diagnostics)
}

// ParseExpression reads one expression.
func ParseExpression(source []byte) (hclsyntax.Expression, error) {
	if mayPassALimit(source) {
		tokens, _ := hclsyntax.LexExpression(source, "", hcl.InitialPos) // parsing reports the same
		if err := checkTokens(tokens); err != nil {
			return nil, err
		}
	}
	parsed, diagnostics := hclsyntax.ParseExpression(source, "", hcl.InitialPos)
	return parsed, FirstError("", diagnostics)
}

// Position returns where a range starts.
func Position(where hcl.Range) model.Position {
	return model.Position{File: where.Filename, Line: max(where.Start.Line, 1), Column: max(where.Start.Column, 1)}
}

// ErrorAt returns a syntax error at the start of a range.
func ErrorAt(where hcl.Range, format string, args ...any) error {
	return &model.SyntaxError{Position: Position(where), Message: fmt.Sprintf(format, args...)}
}

// FirstError returns nil when the diagnostics hold no error.
func FirstError(file string, diagnostics hcl.Diagnostics) error {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == hcl.DiagError {
			where := *cmp.Or(diagnostic.Subject, &hcl.Range{})
			where.Filename = file
			return ErrorAt(where, "%s. %s", diagnostic.Summary, prose.PlainText(diagnostic.Detail))
		}
	}
	return nil
}

// InFile adds to an error the name of the file that it is about.
func InFile(name string, err error) error {
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok {
		syntax.File = name
		return syntax
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Tokens returns the tokens of an expression, which may be half typed. It leaves out the end-of-file token.
func Tokens(text string) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexExpression([]byte(text), "", hcl.InitialPos) // what is wrong gives tokens too
	return tokens[:len(tokens)-1]
}
