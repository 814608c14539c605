package hclfile_test

import (
	"strings"
	"testing"

	"formwork/internal/hclfile"
)

func TestTooManyKeysAreRefusedBeforeParsing(t *testing.T) {
	object := func(keys int) string { return "{" + strings.Repeat("k = 1, ", keys) + "}" }
	if _, err := hclfile.ExpressionIn("[" + object(11_000) + ", " + object(11_000) + "]"); err != nil {
		t.Error(err)
	}
	// The parser would stop at the stray word first.
	if _, err := hclfile.ExpressionIn("[a b, " + object(11_001) + "]"); err == nil || !strings.Contains(err.Error(), "at most 11000") {
		t.Errorf("one more key gives %v", err)
	}
}
