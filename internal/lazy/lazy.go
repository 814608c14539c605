// Package lazy keeps work out of a program's start, which a Worker goes through on every request.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern at its first use. It is for those that are slow to compile: ones with
// Unicode classes, case folding or large counts.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
