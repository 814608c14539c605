// Package packing compresses static files. The build packs the large ones, and the server the rest.
package packing

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"math/bits"
	"path"

	"github.com/andybalholm/brotli"
)

// Encoding is one of HTTP's content codings.
type Encoding struct {
	Name, Ending string
	writer       func(w io.Writer, size int, thorough bool) io.WriteCloser
}

// quickLevel packs megabytes in a fraction of a second.
const quickLevel = 5

// The sizes of window that Brotli's format has.
const leastWindowBits, mostWindowBits = 10, 24

// The encodings.
var (
	Brotli = Encoding{"br", ".br", func(w io.Writer, size int, thorough bool) io.WriteCloser {
		if thorough {
			// The encoder takes about ten times its window, so that is no larger than the content.
			window := min(max(bits.Len(uint(size)), leastWindowBits), mostWindowBits)
			return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: window})
		}
		return brotli.NewWriterLevel(w, quickLevel)
	}}
	Gzip = Encoding{"gzip", ".gz", func(w io.Writer, _ int, _ bool) io.WriteCloser { return gzip.NewWriter(w) }}
	// Encodings has the better one first.
	Encodings = []Encoding{Brotli, Gzip}
)

// Pack returns the content in the encoding, as small as it can be.
func (e Encoding) Pack(content []byte) []byte { return e.pack(content, true) }

func (e Encoding) pack(content []byte, thorough bool) []byte {
	var packed bytes.Buffer
	writer := e.writer(&packed, len(content), thorough)
	_, _ = writer.Write(content) // writing to memory cannot fail
	_ = writer.Close()
	return packed.Bytes()
}

// maxThorough is the size up to which packing well takes only milliseconds.
const maxThorough = 64 << 10

// Read returns a file in the encoding: as the build left it, or else packed now.
func (e Encoding) Read(files fs.FS, name string) ([]byte, error) {
	if packed, err := fs.ReadFile(files, name+e.Ending); err == nil {
		return packed, nil
	}
	content, err := fs.ReadFile(files, name)
	return e.pack(content, len(content) <= maxThorough), err
}

// Originals lists the files that are not the packed form of another.
func Originals(files fs.FS) []string {
	var names []string
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error { // a file that is not listed is not found
		if ending := path.Ext(name); err == nil && !entry.IsDir() && ending != Brotli.Ending && ending != Gzip.Ending {
			names = append(names, name)
		}
		return err
	})
	return names
}
