package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// In UTF-16 an astral character, such as an emoji, is a pair of surrogates. .NET matches each half by itself.
var (
	surrogates    = span{0xD800, 0xDFFF}
	lowSurrogates = span{0xDC00, 0xDFFF}
	astral        = span{0x10000, unicode.MaxRune}
)

// withPairs writes a class for .NET: [^a] is [^a\uD800-\uDFFF]|[\uD800-\uDBFF][\uDC00-\uDFFF].
func (s speller) withPairs(c class) piece {
	const lastUnit = 0xFFFF
	plane := []span{{0, surrogates.first - 1}, {surrogates.last + 1, lastUnit}}
	var branches []string
	if c.has(span{lastUnit, lastUnit}) {
		branches = append(branches, "[^"+s.members(append(c.inverse().within(plane...), surrogates))+"]")
	} else if units := c.within(plane...); len(units) > 0 {
		branches = append(branches, s.class(units, true).text)
	}
	pair := func(high, low span) {
		branches = append(branches, s.class(class{high}, true).text+s.class(class{low}, true).text)
	}
	for _, part := range c.within(astral) {
		firstHigh, firstLow := utf16.EncodeRune(part.first)
		lastHigh, lastLow := utf16.EncodeRune(part.last)
		if firstHigh == lastHigh {
			pair(span{firstHigh, firstHigh}, span{firstLow, lastLow})
			continue
		}
		if firstLow > lowSurrogates.first {
			pair(span{firstHigh, firstHigh}, span{firstLow, lowSurrogates.last})
			firstHigh++
		}
		if lastLow < lowSurrogates.last {
			pair(span{lastHigh, lastHigh}, span{lowSurrogates.first, lastLow})
			lastHigh--
		}
		if firstHigh <= lastHigh {
			pair(span{firstHigh, lastHigh}, lowSurrogates)
		}
	}
	switch len(branches) {
	case 0:
		return s.class(nil, true)
	case 1:
		return piece{branches[0], sequence}
	}
	return piece{strings.Join(branches, "|"), choice}
}

// follower is what comes after a part of an expression.
type follower uint8

const (
	anything follower = iota
	nothing
	// whole cannot match from the middle of a pair.
	whole
)

// findRunsOfUnits finds the classes, as in .* and [^/]+, that take every astral character and whose run cannot end
// in the middle of a pair. They need no care for pairs.
func findRunsOfUnits(re *syntax.Regexp, next follower, found map[*syntax.Regexp]bool) {
	if least, most := bounds(re); most != 1 {
		isGreedy := re.Flags&syntax.NonGreedy == 0
		if takesAllPairs(re.Sub[0]) && least <= 1 && most == endless && (next == whole || next == nothing && isGreedy) {
			found[re.Sub[0]] = true
		}
		next = anything
	}
	for _, sub := range slices.Backward(re.Sub) {
		findRunsOfUnits(sub, next, found)
		if re.Op != syntax.OpConcat {
			continue
		}
		if next = anything; startsWhole(sub) {
			next = whole
		}
	}
}

func takesAllPairs(re *syntax.Regexp) bool {
	c, _ := classOf(re)
	return c.has(surrogates) && c.has(astral)
}

func startsWhole(re *syntax.Regexp) bool {
	least, _ := bounds(re)
	switch {
	case least == 0, takesAllPairs(re), re.Op == syntax.OpEmptyMatch, re.Op == syntax.OpNoWordBoundary:
		return false
	case re.Op == syntax.OpConcat:
		return startsWhole(re.Sub[0])
	}
	return every(re.Sub, startsWhole)
}

// outsidePair fails between two halves. Node.js stops there too, though it then sees no character ahead.
var outsidePair = map[Dialect]string{JavaScript: `(?=[\s\S]|$)`, DotNet: `(?![\uDC00-\uDFFF])`, Java: `(?![\uDC00-\uDFFF])`}

// mayStartInsidePair reports whether a search, which moves on by one unit, could find a match between two halves.
func mayStartInsidePair(re *syntax.Regexp, dialect Dialect) bool {
	if dialect == Go || dialect == Python || re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText {
		return false
	}
	if holds(re, func(part *syntax.Regexp) bool { return part.Op == syntax.OpNoWordBoundary }) {
		return true
	}
	// A greedy run of every character has passed both halves by the time the search goes on.
	run := re
	for run.Op == syntax.OpCapture {
		run = run.Sub[0]
	}
	if run.Op == syntax.OpStar && run.Flags&syntax.NonGreedy == 0 && takesAllPairs(run.Sub[0]) {
		return false
	}
	return dialect != JavaScript && matchesEmpty(re, func(op syntax.Op) bool { return op == syntax.OpEmptyMatch })
}
