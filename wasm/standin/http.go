// Package standin takes the place of net/http, html/template and html where the browser's module links templ; see ../modfile.sh.
// It has only the names that templ mentions. The browser calls none of them but EscapeString.
package standin

import (
	"context"
	"net/url"
)

// StatusInternalServerError is HTTP's status 500.
const StatusInternalServerError = 500

// Flusher is a writer that can send on what it holds.
type Flusher interface{ Flush() }

// Handler answers requests.
type Handler interface {
	ServeHTTP(ResponseWriter, *Request)
}

// ResponseWriter takes an answer.
type ResponseWriter interface {
	Header() Header
	Write([]byte) (int, error)
	WriteHeader(status int)
}

// Header holds an answer's headers.
type Header interface{ Set(key, value string) }

// Request is never made.
type Request struct{ URL *url.URL }

// Context is never called.
func (*Request) Context() context.Context { panic(noServer) }

// WithContext is never called.
func (*Request) WithContext(context.Context) *Request { panic(noServer) }

// Error is never called.
func Error(ResponseWriter, string, int) { panic(noServer) }

const noServer = "the browser's module serves no HTTP"
