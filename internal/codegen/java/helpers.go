package java

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"formwork/internal/codegen/library"
	"formwork/internal/codegen/source"
)

// helperClass holds the helpers that a program uses.
const helperClass = "Fn"

//go:embed helpers/*.java
var helperSources embed.FS

// Helpers returns all that a program can call.
var Helpers = sync.OnceValue(func() *library.Library { return library.Read(helperSources, "helpers/*.java") })

// helperImports lists the classes that any helper needs.
var helperImports = sync.OnceValue(func() (classes []string) {
	line := regexp.MustCompile(`(?m)^import ([\w.]+);$`)
	paths, _ := fs.Glob(helperSources, "helpers/*.java")
	for _, path := range paths {
		text, _ := helperSources.ReadFile(path)
		for _, found := range line.FindAllSubmatch(text, -1) {
			classes = append(classes, string(found[1]))
		}
	}
	slices.Sort(classes)
	return slices.Compact(classes)
})

var commentTextOrWord = regexp.MustCompile(`/\*.*|"(?:[^"\\\n]|\\.)*"|\w+`)

// helper returns the name to call a helper by.
func (p *project) helper(name string) string {
	p.helpers = append(p.helpers, name)
	return helperClass + "." + name
}

// helperReference returns a helper as a function.
func (p *project) helperReference(name string) code {
	return word(strings.Replace(p.helper(name), ".", "::", 1))
}

// HelperFile returns the class with the wanted helpers, and with those that they need.
func HelperFile(wanted []string) source.File {
	members := strings.Join(Helpers().Pick(wanted), "\n\n")
	words := commentTextOrWord.FindAllString(members, -1)
	w := header(slices.DeleteFunc(slices.Clone(helperImports()), func(class string) bool { return !slices.Contains(words, simpleName(class)) }))
	w.Line("/** Functions that the program needs, where the JDK has none that gives the same result. */")
	w.Line("final class ", helperClass, " {")
	w.Line(indent, "private ", helperClass, "() {}")
	w.Gap()
	w.Line(members)
	w.Line("}")
	return w.File(fileOf(helperClass))
}
