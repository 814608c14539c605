package pattern

import (
	"regexp/syntax"
	"slices"
)

// Unportable says why a backtracking engine may find another match than Go does, or other groups in it. It is empty
// where all agree. The reasons have no bearing on whether there is a match at all.
func Unportable(re *syntax.Regexp) string {
	if _, most := bounds(re); most == endless || most > 1 {
		body := re.Sub[0]
		if mayBeEmpty(body) {
			return "it repeats a part that can match empty text, and languages differ on when such a repetition ends"
		}
		if slices.ContainsFunc(body.Sub, func(part *syntax.Regexp) bool { return part.MaxCap() > 0 }) {
			return "it has a group inside a repeated part, and languages differ on which round that group keeps"
		}
	}
	for _, sub := range re.Sub {
		if reason := Unportable(sub); reason != "" {
			return reason
		}
	}
	return ""
}

func mayBeEmpty(re *syntax.Regexp) bool {
	return matchesEmpty(re, func(syntax.Op) bool { return true })
}

// matchesEmpty reports whether re matches empty text at a place where the given assertions are true.
func matchesEmpty(re *syntax.Regexp, isTrue func(syntax.Op) bool) bool {
	isEmpty := func(part *syntax.Regexp) bool { return matchesEmpty(part, isTrue) }
	if _, isAssertion := assertions[re.Op]; isAssertion {
		return isTrue(re.Op)
	}
	if re.Op == syntax.OpAlternate {
		return slices.ContainsFunc(re.Sub, isEmpty)
	}
	least, _ := bounds(re)
	return least == 0 || len(re.Sub) > 0 && every(re.Sub, isEmpty)
}

func every(parts []*syntax.Regexp, is func(*syntax.Regexp) bool) bool {
	return !slices.ContainsFunc(parts, func(part *syntax.Regexp) bool { return !is(part) })
}

// holds reports whether re or any part of it is of some kind.
func holds(re *syntax.Regexp, is func(*syntax.Regexp) bool) bool {
	return is(re) || slices.ContainsFunc(re.Sub, func(part *syntax.Regexp) bool { return holds(part, is) })
}
