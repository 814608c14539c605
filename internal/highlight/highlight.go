// Package highlight marks up the code that Formwork generates. It runs on every keystroke, so it is
// one pass that knows only comments, strings, numbers and words.
package highlight

import (
	"html"
	"path"
	"slices"
	"strings"
)

// The CSS classes of tokens.
const (
	plain   = ""
	comment = "c"
	text    = "s"
	number  = "n"
	keyword = "k"
	key     = "p"
	name    = "t"
)

// markupRatio is about how much longer code gets with its markup.
const markupRatio = 3

// Lines returns each line of a file as HTML. The file's name gives its language.
func Lines(fileName, code string) []string {
	var out markup
	out.Grow(markupRatio * len(code))
	code = strings.TrimSuffix(code, "\n")
	extension := path.Ext(fileName)
	if language := languages[extension]; language != nil {
		language.scan(&out, code)
	} else if extension == ".yaml" {
		scanYAML(&out, code)
	} else {
		out.write(plain, code)
	}
	return strings.Split(out.String(), "\n")
}

type markup struct{ strings.Builder }

// write closes the token's element at each line end, so that every line stands alone.
func (m *markup) write(class, token string) {
	if class == plain {
		m.WriteString(html.EscapeString(token))
		return
	}
	for line := range strings.Lines(token) {
		content := strings.TrimSuffix(line, "\n")
		if content != "" {
			for _, part := range []string{`<span class="`, class, `">`, html.EscapeString(content), "</span>"} {
				m.WriteString(part)
			}
		}
		m.WriteString(line[len(content):])
	}
}

func (l *language) scan(out *markup, code string) {
	for code != "" {
		class, length := l.token(code)
		if after := code[length:]; class != comment && class != plain && namesField(after) {
			class = key
		}
		if class == name && (code[0] < 'A' || code[0] > 'Z') && !strings.HasPrefix(code[length:], "(") {
			class = plain
		}
		out.write(class, code[:length])
		code = code[length:]
	}
}

func namesField(after string) bool {
	return strings.HasPrefix(after, ":") && !strings.HasPrefix(after, ":=") || strings.HasPrefix(strings.TrimLeft(after, " "), "=")
}

func (l *language) token(code string) (class string, length int) {
	if l.comment != "" && strings.HasPrefix(code, l.comment) {
		return comment, lineLength(code)
	}
	if length := l.stringLength(code); length > 0 {
		return text, length
	}
	for length < len(code) && (isWordByte(code[length]) || length > 0 && code[0] <= '9' && code[length] == '.') {
		length++
	}
	switch {
	case length == 0:
		return plain, len(code) - len(strings.TrimLeft(code[1:], " \t\n"))
	case code[0] <= '9', slices.Contains(constants, code[:length]):
		return number, length
	case slices.Contains(l.keywords, code[:length]):
		return keyword, length
	}
	return name, length
}

func isWordByte(b byte) bool {
	return b >= '0' && b <= '9' || b >= 'A' && b <= 'Z' || b >= 'a' && b <= 'z' || b == '_' || b >= 0x80
}

func lineLength(code string) int {
	line, _, _ := strings.Cut(code, "\n")
	return len(line)
}

// stringLength returns the length of the string literal that code starts with, or 0.
func (l *language) stringLength(code string) int {
	if l.heredocs && strings.HasPrefix(code, "<<") {
		return heredocLength(code)
	}
	for _, q := range l.quotes {
		if !strings.HasPrefix(code, q.open) {
			continue
		}
		for i := len(q.open); i < len(code); i++ {
			if strings.HasPrefix(code[i:], q.end) {
				return i + len(q.end)
			}
			if code[i] == '\\' && !q.raw {
				i++
			}
		}
		return len(code)
	}
	return 0
}

func heredocLength(code string) int {
	delimiter, length := strings.TrimLeft(code[:lineLength(code)], "<-"), 0
	for line := range strings.Lines(code) {
		if length += len(line); strings.TrimSpace(line) == delimiter {
			break
		}
	}
	return length
}
