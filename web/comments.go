package web

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"sync"
)

// withoutComments gives our scripts and style sheets without the comments that fill whole lines, which are a
// fifth of their packed size. The lines stay, so a browser's error still names the right one.
type withoutComments struct{ fs.FS }

// wholeLineComment cannot tell a comment from a line of a template literal, so a test keeps each of those on one line.
var wholeLineComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*(?://.*|/\*(?:[^*]|\*+[^*/])*\*+/)$`)
})

// isOurs leaves Go's loader as it comes, with its licence.
func isOurs(name string) bool {
	return (path.Ext(name) == ".js" || path.Ext(name) == ".css") && name != "wasm_exec.js"
}

// ReadFile is how the server and the Worker's assembly read static files.
func (w withoutComments) ReadFile(name string) ([]byte, error) {
	content, err := fs.ReadFile(w.FS, name)
	if !isOurs(name) {
		return content, err
	}
	return wholeLineComment().ReplaceAllFunc(content, func(comment []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(comment, []byte("\n")))
	}), err
}
