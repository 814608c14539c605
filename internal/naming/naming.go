// Package naming turns people's names into identifiers. A target supplies only its casing and the
// words it reserves. How an SDK spells its own members is each target's business.
package naming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSmallOrDigit(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

func isCapital(r rune) bool { return 'A' <= r && r <= 'Z' }

// words splits `my-appName` into my, app and Name. The first word always starts with a letter.
func words(name string) []string {
	var found []string
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return !isSmallOrDigit(r) && !isCapital(r) }) {
		start := 0
		for i := 1; i < len(run); i++ {
			if isSmallOrDigit(rune(run[i-1])) && isCapital(rune(run[i])) {
				found, start = append(found, run[start:i]), i
			}
		}
		found = append(found, run[start:])
	}
	if len(found) == 0 || found[0][0] <= '9' {
		return append([]string{"item"}, found...)
	}
	return found
}

// Camel spells a name as `myAppName`.
func Camel(name string) string {
	parts := words(name)
	parts[0] = strings.ToLower(parts[0])
	for i := 1; i < len(parts); i++ {
		parts[i] = UpperFirst(parts[i])
	}
	return strings.Join(parts, "")
}

// Pascal spells a name as `MyAppName`.
func Pascal(name string) string { return UpperFirst(Camel(name)) }

// Snake spells a name as `my_app_name`.
func Snake(name string) string { return strings.ToLower(strings.Join(words(name), "_")) }

// UpperFirstRune capitalises a leading letter of any script.
func UpperFirstRune(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// UpperFirst capitalises a leading ASCII letter.
func UpperFirst(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

var spelledOut = map[string]string{
	"*": "Asterisk", "0": "Zero", "1": "One", "2": "Two", "3": "Three", "4": "Four",
	"5": "Five", "6": "Six", "7": "Seven", "8": "Eight", "9": "Nine",
}

// SpellOut returns the word that every Pulumi SDK has for an enum's member of one character, or else the name.
func SpellOut(name string) string { return cmp.Or(spelledOut[name], name) }

// Scope hands out identifiers that differ from each other and from the reserved words.
type Scope struct {
	casing func(string) string
	// reserved is a list, since a program asks for so few names that making a set of it would take longer.
	reserved []string
	taken    map[string]bool
	outer    *Scope
}

// NewScope returns a scope whose identifiers are spelled by casing.
func NewScope(casing func(string) string, reserved ...string) *Scope {
	return &Scope{casing: casing, reserved: reserved, taken: map[string]bool{}}
}

// Inner returns a scope for a block, whose identifiers hide none that are declared so far.
func (s *Scope) Inner() *Scope { return &Scope{casing: s.casing, taken: map[string]bool{}, outer: s} }

// Has reports whether an identifier is reserved or declared.
func (s *Scope) Has(identifier string) bool {
	return s != nil && (s.taken[identifier] || slices.Contains(s.reserved, identifier) || s.outer.Has(identifier))
}

// Reserve keeps identifiers from being handed out.
func (s *Scope) Reserve(identifiers ...string) {
	for _, identifier := range identifiers {
		s.taken[identifier] = true
	}
}

// Declare returns a new identifier for name. When the plain one is taken it adds the hint, such as
// the resource's type, and then a number: `class`, `classBucket`, `classBucket2`.
func (s *Scope) Declare(name, hint string) string {
	identifier := s.casing(name)
	if s.Has(identifier) {
		identifier = s.casing(name + " " + hint)
	}
	for stem, n := identifier, 2; s.Has(identifier); n++ {
		identifier = stem + strconv.Itoa(n)
	}
	s.taken[identifier] = true
	return identifier
}
