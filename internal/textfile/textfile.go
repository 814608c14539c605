// Package textfile turns a file's bytes into text, and offsets in it into positions.
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"formwork/internal/model"
)

// Decode returns data as UTF-8 with no byte-order mark.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return nil, ErrorAt(text, len(text), "This is not UTF-8 text. Save the file as UTF-8.")
	}
	return text, nil
}

// PositionAt returns the line and column of the byte at offset.
func PositionAt(text []byte, offset int) model.Position {
	before := text[:min(max(offset, 0), len(text))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return model.Position{Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1}
}

// ErrorAt returns a syntax error at offset.
func ErrorAt(text []byte, offset int, message string) error {
	return &model.SyntaxError{Position: PositionAt(text, offset), Message: message}
}

// JSONError gives a position to an error from decoding text as JSON, where the error has one.
func JSONError(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return ErrorAt(text, int(syntax.Offset)-1, "This is not valid JSON: "+syntax.Error()+".")
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return ErrorAt(text, int(mistyped.Offset)-1, "A JSON "+mistyped.Value+" does not belong here.")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrorAt(text, len(text), "The JSON ends too early.")
	}
	return err
}

// MaxSize is the most that ReadAll takes, counted after unzipping. The largest known schema has 94 MB.
const MaxSize = 512 << 20

// ReadAll returns the text of a file that may be gzipped.
func ReadAll(r io.Reader) ([]byte, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("the gzip header is damaged: %w", err)
		}
		r = unzipped
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the file cannot be read to its end: %w", err)
	case len(data) > MaxSize:
		return nil, fmt.Errorf("the file is larger than %d MB", MaxSize>>20)
	}
	return Decode(data)
}
