// Package web holds the static files that the server sends to browsers.
package web

import (
	"embed"
	"io/fs"
)

//go:embed static
var files embed.FS

// Static holds the style sheets, the scripts and, after `make build`, the browser module.
var Static = func() fs.FS {
	static, _ := fs.Sub(files, "static") // fails only for a malformed name
	return withoutComments{static}
}()
