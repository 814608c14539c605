// Package pattern writes Terraform's regular expressions, which are Go's, for the engines of other languages.
package pattern

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// Dialect is an engine's notation.
type Dialect uint8

// The dialects.
const (
	Go Dialect = iota
	// JavaScript is for the flag u. Slashes are escaped, so that it can stand in a literal.
	JavaScript
	Python
	DotNet
	Java
)

// Spell writes an expression as syntax.Parse gave it, on one line, so that it matches the same text with the same
// numbered groups under no flag. Groups lose their names. See Unportable for the exceptions.
func Spell(re *syntax.Regexp, dialect Dialect) string {
	s := speller{dialect: dialect, inUnits: map[*syntax.Regexp]bool{}}
	if dialect == DotNet {
		findRunsOfUnits(re, nothing, s.inUnits)
	}
	if mayStartInsidePair(re, dialect) {
		return outsidePair[dialect] + s.spell(re).within(sequence)
	}
	if text := s.spell(re).text; text != "" {
		return text
	}
	return "(?:)"
}

// binding says how tightly a piece holds together.
type binding uint8

const (
	choice binding = iota
	sequence
	atom
)

type piece struct {
	text  string
	binds binding
}

func (p piece) within(place binding) string {
	if p.binds < place {
		return "(?:" + p.text + ")"
	}
	return p.text
}

type speller struct {
	dialect Dialect
	// inUnits holds the classes that may match half of a surrogate pair at a time.
	inUnits map[*syntax.Regexp]bool
}

const (
	boundary   = `(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))`
	noBoundary = `(?:(?<=\w)(?=\w)|(?<!\w)(?!\w))`
	asciiWord  = `[a-zA-Z0-9_]`
)

// assertions holds each dialect's, in their order. Outside Go and JavaScript, $ also matches before a last newline and
// \b knows other alphabets. JavaScript and Java have more line ends than Go. Python's \B fails on empty text.
var assertions = map[syntax.Op][Java + 1]string{
	syntax.OpEmptyMatch:     {},
	syntax.OpBeginText:      {`^`, `^`, `^`, `^`, `^`},
	syntax.OpEndText:        {`$`, `$`, `\Z`, `\z`, `\z`},
	syntax.OpBeginLine:      {`(?m:^)`, `(?<=^|\n)`, `(?m:^)`, `(?m:^)`, `(?<=^|\n)`},
	syntax.OpEndLine:        {`(?m:$)`, `(?=\n|$)`, `(?m:$)`, `(?m:$)`, `(?=\n|\z)`},
	syntax.OpWordBoundary:   {`\b`, `\b`, `(?a:\b)`, strings.ReplaceAll(boundary, `\w`, asciiWord), boundary},
	syntax.OpNoWordBoundary: {`\B`, `\B`, `(?a:(?!\b))`, strings.ReplaceAll(noBoundary, `\w`, asciiWord), noBoundary},
}

func (s speller) spell(re *syntax.Regexp) piece {
	if class, isClass := classOf(re); isClass {
		return s.class(class, s.inUnits[re])
	}
	switch re.Op {
	case syntax.OpLiteral:
		return s.literal(re)
	case syntax.OpCapture:
		return piece{"(" + s.spell(re.Sub[0]).text + ")", atom}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		return s.repetition(re)
	case syntax.OpConcat, syntax.OpAlternate:
		branches := s.branches(re)
		if len(branches) == 1 {
			return branches[0]
		}
		texts := make([]string, len(branches))
		for i, branch := range branches {
			texts[i] = branch.text
		}
		return piece{strings.Join(texts, "|"), choice}
	}
	return piece{assertions[re.Op][s.dialect], sequence}
}

// branches undoes the parser's work of turning prod|preview into pr(?:od|eview).
func (s speller) branches(re *syntax.Regexp) []piece {
	var branches []piece
	switch {
	case re.Op == syntax.OpAlternate:
		for _, sub := range re.Sub {
			branches = append(branches, s.branches(sub)...)
		}
	case re.Op != syntax.OpConcat:
		return []piece{s.spell(re)}
	case len(re.Sub) == 2 && re.Sub[0].Op == syntax.OpLiteral && re.Sub[1].Op == syntax.OpAlternate:
		for _, rest := range s.branches(re.Sub[1]) {
			branches = append(branches, piece{s.literal(re.Sub[0]).text + rest.within(sequence), sequence})
		}
	default:
		var text strings.Builder
		for _, sub := range re.Sub {
			text.WriteString(s.spell(sub).within(sequence))
		}
		return []piece{{text.String(), sequence}}
	}
	return branches
}

func (s speller) literal(re *syntax.Regexp) piece {
	folds := re.Flags&syntax.FoldCase != 0
	var text strings.Builder
	var last piece
	for _, r := range re.Rune {
		cases := []rune{r}
		for other := unicode.SimpleFold(r); folds && other != r; other = unicode.SimpleFold(other) {
			cases = append(cases, other)
		}
		slices.Sort(cases)
		var either class
		for _, c := range cases {
			either = append(either, span{c, c})
		}
		last = s.class(either, false)
		text.WriteString(last.within(sequence))
	}
	if len(re.Rune) == 1 {
		return last
	}
	return piece{text.String(), sequence}
}

func (s speller) repetition(re *syntax.Regexp) piece {
	body := s.spell(re.Sub[0])
	least, most := bounds(re)
	isLazy := re.Flags&syntax.NonGreedy != 0
	var suffix string
	switch {
	case least == 0 && most == 1 && s.dialect != Go && mayBeEmpty(re.Sub[0]):
		// JavaScript does not count a round that matched nothing, and would leave the group of (a*)? unset.
		if isLazy {
			return piece{"|" + body.text, choice}
		}
		return piece{body.text + "|", choice}
	case least == 0 && most == 1:
		suffix = "?"
	case least == 0 && most == endless:
		suffix = "*"
	case least == 1 && most == endless:
		suffix = "+"
	case most == endless:
		suffix = fmt.Sprintf("{%d,}", least)
	case least == most:
		suffix = fmt.Sprintf("{%d}", least)
	default:
		suffix = fmt.Sprintf("{%d,%d}", least, most)
	}
	if isLazy {
		suffix += "?"
	}
	return piece{body.within(atom) + suffix, sequence}
}

const endless = -1

// bounds returns how often an expression matches what it holds, which is once unless it is a repetition.
func bounds(re *syntax.Regexp) (least, most int) {
	switch re.Op {
	case syntax.OpStar:
		return 0, endless
	case syntax.OpPlus:
		return 1, endless
	case syntax.OpQuest:
		return 0, 1
	case syntax.OpRepeat:
		return re.Min, re.Max
	}
	return 1, 1
}
