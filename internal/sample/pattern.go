package sample

import (
	"regexp/syntax"
	"strings"
)

// plainRunes are the characters that samples prefer, in order.
const plainRunes = "a1A-_."

// matching returns text that the pattern is likely to match, with each open repeat made as often as asked.
func matching(pattern string, repeats int) string {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	var text strings.Builder
	spell(&text, parsed, repeats)
	return text.String()
}

func spell(text *strings.Builder, re *syntax.Regexp, repeats int) {
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		text.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		text.WriteRune(runeIn(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		text.WriteByte(plainRunes[0])
	case syntax.OpAlternate:
		spell(text, re.Sub[0], repeats)
		return
	case syntax.OpQuest:
		times = 0
	case syntax.OpStar, syntax.OpPlus:
		times = repeats
	case syntax.OpRepeat:
		if times = max(re.Min, repeats); re.Max >= 0 {
			times = min(times, re.Max)
		}
	}
	for i := 0; i < times && text.Len() < maxLength; i++ {
		for _, inner := range re.Sub {
			spell(text, inner, repeats)
		}
	}
}

// runeIn picks from a class, which is given as pairs of first and last runes.
func runeIn(class []rune) rune {
	for _, plain := range plainRunes {
		for i := 0; i < len(class); i += 2 {
			if class[i] <= plain && plain <= class[i+1] {
				return plain
			}
		}
	}
	if len(class) == 0 {
		return rune(plainRunes[0])
	}
	return class[0]
}
