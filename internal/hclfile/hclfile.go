// Package hclfile parses Terraform's files within bounds, as they also come from browsers.
// Its errors are *model.SyntaxError.
package hclfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"formwork/internal/model"
)

// IsConfiguration reports whether Terraform would load a file of that name.
func IsConfiguration(name string) bool {
	return !strings.HasPrefix(name, ".") && strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tf")
}

// IsOverride reports whether a file of that name changes the blocks of the others.
func IsOverride(name string) bool {
	return strings.HasSuffix("_"+strings.TrimSuffix(name, ".json"), "_override.tf")
}

var paddedHeredoc = regexp.MustCompile(`^<<-?\w+[ \t]+\n`)

// Parse reads a file in the native syntax.
func Parse(name string, source []byte) (*hclsyntax.Body, hclsyntax.Tokens, error) {
	tokens, diagnostics := hclsyntax.LexConfig(source, name, hcl.InitialPos)
	if len(diagnostics) > 0 && diagnostics[0].Subject != nil {
		// Text copied from a page brings characters that look like spaces.
		if r, _ := utf8.DecodeRune(diagnostics[0].Subject.SliceBytes(source)); !unicode.IsPrint(r) && r != '\n' {
			return nil, nil, ErrorAt(*diagnostics[0].Subject, "The invisible character %U cannot stand here. Replace it with a plain space or line end.", r)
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
	body := file.Body.(*hclsyntax.Body)
	if stray := slices.Collect(maps.Values(body.Attributes)); len(stray) > 0 {
		first := slices.MinFunc(stray, func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte })
		return nil, nil, ErrorAt(first.NameRange, "%q is set outside any block, as in a .tfvars file. A module declares its inputs in variable blocks.", first.Name)
	}
	return body, tokens, nil
}

// ParseJSON reads a file in the JSON syntax.
func ParseJSON(name string, source []byte) (hcl.Body, error) {
	if err := checkJSON(source); err != nil {
		return nil, InFile(name, err)
	}
	file, diagnostics := hcljson.Parse(source, name)
	return file.Body, FirstError(name, diagnostics)
}

// ParseExpression reads what a JSON string spells in the native syntax.
func ParseExpression(source []byte) (hclsyntax.Expression, error) {
	tokens, _ := hclsyntax.LexExpression(source, "", hcl.InitialPos) // parsing reports the same
	if err := checkTokens(tokens); err != nil {
		return nil, err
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
			return ErrorAt(where, "%s. %s", diagnostic.Summary, model.PlainText(diagnostic.Detail))
		}
	}
	return nil
}

// InFile names the file that an error is about.
func InFile(name string, err error) error {
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok {
		syntax.File = name
		return syntax
	}
	return fmt.Errorf("%s: %w", name, err)
}
