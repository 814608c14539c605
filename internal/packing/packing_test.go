package packing_test

import (
	"bytes"
	"testing"

	"formwork/internal/costtest"
	"formwork/internal/packing"
)

// A first visit asks for dozens of small files at once, and the server packs each of them then.
func TestPackingASmallFileTakesLittleMemory(t *testing.T) {
	script := bytes.Repeat([]byte("export const answer = 42;\n"), 1000)
	if megabytes := costtest.Megabytes(func() { packing.Brotli.Pack(script) }); megabytes > 10 {
		t.Errorf("it takes %d MB", megabytes)
	}
}
