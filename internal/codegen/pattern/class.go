package pattern

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// span is the characters from first to last.
type span struct{ first, last rune }

// class is a set of characters, as spans in order that do not overlap.
type class []span

var (
	everything = class{{0, unicode.MaxRune}}
	newline    = class{{'\n', '\n'}}
	digits     = class{{'0', '9'}}
	word       = class{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	space      = class{{'\t', '\n'}, {'\f', '\r'}, {' ', ' '}}
)

func classOf(re *syntax.Regexp) (class, bool) {
	switch re.Op {
	case syntax.OpNoMatch:
		return nil, true
	case syntax.OpAnyChar:
		return everything, true
	case syntax.OpAnyCharNotNL:
		return newline.inverse(), true
	case syntax.OpCharClass:
		var c class
		for pair := range slices.Chunk(re.Rune, 2) {
			c = append(c, span{pair[0], pair[1]})
		}
		return c, true
	}
	return nil, false
}

func (c class) inverse() class {
	var others class
	var next rune
	for _, s := range c {
		if s.first > next {
			others = append(others, span{next, s.first - 1})
		}
		next = s.last + 1
	}
	if next <= unicode.MaxRune {
		others = append(others, span{next, unicode.MaxRune})
	}
	return others
}

// within returns the part of the class that lies in the spans, in their order.
func (c class) within(limits ...span) class {
	var part class
	for _, limit := range limits {
		for _, s := range c {
			if first, last := max(s.first, limit.first), min(s.last, limit.last); first <= last {
				part = append(part, span{first, last})
			}
		}
	}
	return part
}

func (c class) has(s span) bool { return slices.Equal(c.within(s), class{s}) }

// shorthands lists the dialects in which each means what it does in Go.
var shorthands = []struct {
	text     string
	class    class
	dialects []Dialect
}{
	{`.`, newline.inverse(), []Dialect{Go, Python, DotNet}},
	{`[\s\S]`, everything, []Dialect{Go, JavaScript, Python, DotNet, Java}},
	{`[^\s\S]`, nil, []Dialect{Go, JavaScript, Python, DotNet, Java}},
	{`\d`, digits, []Dialect{Go, JavaScript, Java}},
	{`\D`, digits.inverse(), []Dialect{Go, JavaScript, Java}},
	{`\w`, word, []Dialect{Go, JavaScript, Java}},
	{`\W`, word.inverse(), []Dialect{Go, JavaScript, Java}},
	{`\s`, space, []Dialect{Go}},
	{`\S`, space.inverse(), []Dialect{Go}},
}

func (s speller) class(c class, inUnits bool) piece {
	if s.dialect == DotNet && !inUnits && len(c.within(surrogates, astral)) > 0 {
		return s.withPairs(c)
	}
	for _, shorthand := range shorthands {
		if slices.Equal(c, shorthand.class) && slices.Contains(shorthand.dialects, s.dialect) {
			return piece{shorthand.text, atom}
		}
	}
	switch {
	case len(c) == 1 && c[0].first == c[0].last:
		return piece{s.character(c[0].first, `\.+*?()|[]{}^$`), atom}
	case c.has(span{unicode.MaxRune, unicode.MaxRune}):
		return piece{"[^" + s.members(c.inverse()) + "]", atom}
	}
	return piece{"[" + s.members(c) + "]", atom}
}

// customary is the order in which people list a class, as in [a-zA-Z0-9_-]. It lacks the dash, which comes last.
var customary = []span{
	{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {0, ' ' - 1}, {' ', '-' - 1}, {'-' + 1, '0' - 1}, {'9' + 1, 'A' - 1}, {'Z' + 1, 'a' - 1}, {'z' + 1, unicode.MaxRune},
}

func (s speller) members(c class) string {
	const special = `\[]^-`
	// A span such as that from the space to the tilde was written as one, and stays whole.
	isWide := func(s span) bool { return s.first <= '0' && s.last >= 'Z' }
	dash := ""
	if !slices.ContainsFunc(c, isWide) {
		if c.has(span{'-', '-'}) {
			dash = "-"
		}
		c = c.within(customary...)
	}
	var text strings.Builder
	for _, member := range c {
		isPunctuation := member.first >= ' ' && member.last <= '~' && len(class{member}.within(customary[:3]...)) == 0
		if member.last-member.first > 1 && !isPunctuation {
			text.WriteString(s.character(member.first, special) + "-" + s.character(member.last, special))
			continue
		}
		for r := member.first; r <= member.last; r++ {
			text.WriteString(s.character(r, special))
		}
	}
	return text.String() + dash
}

var controls = map[rune]string{'\t': `\t`, '\n': `\n`, '\f': `\f`, '\r': `\r`}

func (s speller) character(r rune, special string) string {
	switch {
	case strings.ContainsRune(special, r), r == '/' && s.dialect == JavaScript:
		return `\` + string(r)
	case controls[r] != "":
		return controls[r]
	case r >= ' ' && r <= '~', r >= 'À' && r <= 'ž':
		return string(r)
	case r <= unicode.MaxLatin1:
		return fmt.Sprintf(`\x%02X`, r)
	case s.dialect == Go, s.dialect == Java:
		return fmt.Sprintf(`\x{%X}`, r)
	case s.dialect == JavaScript:
		return fmt.Sprintf(`\u{%X}`, r)
	case r >= astral.first:
		return fmt.Sprintf(`\U%08X`, r)
	}
	return fmt.Sprintf(`\u%04X`, r)
}
