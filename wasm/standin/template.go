package standin

import "io"

// HTML is text that needs no escaping.
type HTML string

// Template is never made.
type Template struct{}

// Execute is never called.
func (*Template) Execute(io.Writer, any) error {
	panic("the browser's module has no templates but templ's")
}
