package snippet

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/lazy"
	"formwork/internal/model"
)

// language says how a target's main file comes apart.
type language struct {
	marker string
	// places says where the imports, the statements and the helpers go.
	places [3]string
	split  func(*listing, *Snippet)
}

func (g *language) comment(text string) string {
	w := source.NewWriter("")
	w.Comment(g.marker, text)
	return w.File("").Text
}

// above puts a comment before code, indented as that is.
func (g *language) above(code, comment string) string {
	var text strings.Builder
	for line := range strings.Lines(g.comment(comment)) {
		text.WriteString(code[:len(code)-len(strings.TrimLeft(code, " \t"))] + line)
	}
	return text.String() + code
}

// sourcesBeside returns the files after the first that hold code in its programming language.
func sourcesBeside(files []source.File) []source.File {
	extension := path.Ext(files[0].Name)
	return slices.DeleteFunc(slices.Clone(files[1:]), func(file source.File) bool {
		return path.Ext(file.Name) != extension || extension == ".tf" || extension == ".yaml"
	})
}

const newImports = "Imports. Leave out those that your file has."

var languages = map[string]*language{
	"typescript": {"//", [3]string{newImports}, program{
		imports: lazy.Regexp(`^import (?:\* as (\S+))?`),
		config:  "const config = new pulumi.Config();",
	}.split},
	"python": {"#", [3]string{newImports}, program{
		imports: lazy.Regexp(`^import (?:\S+ as )?(\S+)$|^from `),
		config:  "config = pulumi.Config()",
	}.split},
	"go": {"//", [3]string{newImports, "Inside the function that pulumi.Run calls:", "Outside that function:"}, splitGo},
	"csharp": {"//", [3]string{newImports, "Inside the function that Deployment.RunAsync calls:", "At the end of the file:"}, program{
		imports: lazy.Regexp(`^using (?:(\S+) = )?`),
		config:  "    var config = new Config();",
		opens:   "{", closes: "});",
	}.split},
	"java": {"//", [3]string{newImports, "Inside the method that Pulumi.run calls, whose Context is ctx:", "Beside that method:"}, program{
		header:  "package ",
		imports: lazy.Regexp(`^import .*\.(\w+);$`),
		config:  "        var config = ctx.config();",
		opens:   "    public static void stack(Context ctx) {", closes: "    }", ends: "}",
	}.split},
	model.YAMLSource: {"#", [3]string{1: "Put each entry under your program's section of that name."}, splitYAML},
	model.HCLSource:  {"#", [3]string{"Your required_providers block needs:"}, splitHCL},
}

// program describes the frame of a main file in a general-purpose language, by its lines.
type program struct {
	// header starts a first line that is no import.
	header string
	// imports matches a line among the imports, and captures any name that it brings in.
	imports func() *regexp.Regexp
	// names returns the names that code uses. Without it they are all of its words.
	names func(code string) map[string]bool
	// config declares the variable through which settings are read.
	config string
	// The statements lie between opens and closes, or else follow the imports. The helpers follow them, up to ends.
	opens, closes, ends string
}

func (p program) split(l *listing, s *Snippet) {
	body := 1
	if p.header != "" && strings.HasPrefix(l.lines[1], p.header) {
		l.cut(1, 1)
		body++
	}
	for body <= l.last() && (l.lines[body] == "" || p.imports().MatchString(l.lines[body])) {
		body++
	}
	p.inlineConfig(l)
	s.Statements = l.text(body, l.last())
	if p.opens != "" {
		opens := l.find(p.opens, 0)
		closes, ends := l.find(p.closes, opens), l.last()
		if p.ends != "" {
			ends--
		}
		s.Statements, s.Helpers = l.text(opens+1, closes-1), l.text(closes+1, ends)
	}
	names := p.names
	if names == nil {
		names = wordsOf
	}
	used := names(s.Statements + s.Helpers)
	for n := 1; n < body; n++ {
		if match := p.imports().FindStringSubmatch(l.lines[n]); match != nil {
			if name := strings.Join(match[1:], ""); name != "" && !used[name] {
				l.cut(n, n)
			}
		}
	}
	s.Imports = l.text(1, body-1)
}

var word = lazy.Regexp(`[\pL\pN_]+`)

func wordsOf(code string) map[string]bool {
	words := map[string]bool{}
	for _, found := range word().FindAllString(code, -1) {
		words[found] = true
	}
	return words
}

var readsConfig = lazy.Regexp(`^([^"'#/]*)\bconfig\.`)

// inlineConfig does without the variable `config`, which most programs have declared already.
func (p program) inlineConfig(l *listing) {
	n := l.find(p.config, 0)
	if p.config == "" || n > l.last() {
		return
	}
	l.cut(n, n)
	_, made, _ := strings.Cut(strings.TrimSuffix(p.config, ";"), " = ")
	for _, span := range l.file.Spans {
		for n := span.First; n <= span.Last && span.Path.IsItem() && span.Path.InVariable(); n++ {
			if readsConfig().MatchString(l.lines[n]) {
				l.lines[n] = readsConfig().ReplaceAllString(l.lines[n], "${1}"+made+".")
				break
			}
		}
	}
}

// splitYAML keeps the entries, and the headings of the sections that still have any.
func splitYAML(l *listing, s *Snippet) {
	hasEntries := false
	for n := l.last(); n >= 1; n-- {
		if line := l.lines[n]; line == "" || l.isCut[n] {
			continue
		} else if strings.HasPrefix(line, " ") {
			hasEntries = true
			continue
		}
		l.isCut[n], hasEntries = !hasEntries, false
	}
	s.Statements = l.text(1, l.last())
}
