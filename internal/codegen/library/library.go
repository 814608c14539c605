// Package library picks the helpers that a generated program needs from the source files that hold them all.
//
// In such a file a line like `// helper: cidrSubnet` or `# helper: cidr_subnet` starts a helper, which runs to the
// next such line. What comes before the first is only there so that the file can be checked by itself.
package library

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// Library is one language's helpers, in the order of their files.
type Library struct {
	names []string
	texts map[string]string
	needs map[string][]string
}

var (
	marker = regexp.MustCompile(`(?m)^[ \t]*(?://|#) helper: (\w+)\n`)
	// A name after a dot is a member of something else.
	mention = regexp.MustCompile(`(?m)^[ \t]*(?://|#|/?\*).*|"(?:[^"\\\n]|\\.)*"|\.{3}|\.?\w+`)
	// end lets a file close a class after its last helper.
	end = regexp.MustCompile(`(?m)^[ \t]*(?://|#) end of helpers\n`)
)

// Read loads the files that match a pattern. They are part of the program, so a failure is a fault of ours.
func Read(files fs.FS, pattern string) *Library {
	l := &Library{texts: map[string]string{}, needs: map[string][]string{}}
	paths, err := fs.Glob(files, pattern)
	if err != nil {
		panic(err)
	}
	for _, path := range paths {
		content, err := fs.ReadFile(files, path)
		if err != nil {
			panic(err)
		}
		text := end.Split(string(content), 2)[0]
		bodies := marker.Split(text, -1)[1:]
		for i, found := range marker.FindAllStringSubmatch(text, -1) {
			l.names, l.texts[found[1]] = append(l.names, found[1]), strings.Trim(bodies[i], "\n")
		}
	}
	for name, text := range l.texts {
		l.needs[name] = slices.DeleteFunc(mention.FindAllString(text, -1), func(word string) bool { return l.texts[word] == "" })
	}
	return l
}

// Names lists all helpers, for a program to keep its own names apart from.
func (l *Library) Names() []string { return l.names }

// Pick returns the source of the wanted helpers and of all that those mention, each once.
func (l *Library) Pick(wanted []string) (texts []string) {
	picked := map[string]bool{}
	for waiting := slices.Clone(wanted); len(waiting) > 0; waiting = waiting[1:] {
		name := waiting[0]
		if l.texts[name] == "" {
			panic("there is no helper " + name)
		}
		if !picked[name] {
			picked[name], waiting = true, append(waiting, l.needs[name]...)
		}
	}
	for _, name := range l.names {
		if picked[name] {
			texts = append(texts, l.texts[name])
		}
	}
	return texts
}
