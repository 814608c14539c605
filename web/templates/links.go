package templates

import (
	"context"
	"strings"

	"github.com/a-h/templ"
)

type baseKey struct{}

// WithBase returns a context in which components put base, such as `/tools/formwork`, before each path of the site.
func WithBase(ctx context.Context, base string) context.Context {
	return context.WithValue(ctx, baseKey{}, base)
}

func baseOf(ctx context.Context) string {
	base, _ := ctx.Value(baseKey{}).(string)
	return base
}

// At returns the address of a path of the site. It leaves an anchor as it is.
func At(ctx context.Context, path string) templ.SafeURL {
	if strings.HasPrefix(path, "#") || strings.HasPrefix(path, "?") {
		return templ.SafeURL(path)
	}
	return templ.SafeURL(baseOf(ctx) + path)
}
