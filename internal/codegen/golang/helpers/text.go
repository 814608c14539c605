package helpers

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// helper: characters

// characters splits text into what readers see as one character each: Unicode's grapheme clusters.
func characters(text string) []string {
	return grapheme.FindAllString(text, -1)
}

var grapheme = func() *regexp.Regexp {
	const (
		prepend = `[\x{600}-\x{605}\x{6DD}\x{70F}\x{890}\x{891}\x{8E2}\x{D4E}\x{110BD}\x{110CD}]`
		extend  = `[\p{Mn}\p{Me}\x{200C}\x{FF9E}\x{FF9F}\x{1F3FB}-\x{1F3FF}\x{E0020}-\x{E007F}]`
		mark    = `(?:` + extend + `|[\p{Mc}\x{200D}\x{E33}\x{EB3}])`
		flag    = `[\x{1F1E6}-\x{1F1FF}]{1,2}`
		picture = `[©®‼⁉™ℹ↔-↙↩↪⌚-⏺▪-◾☀-➿⬅-⭕\x{1F000}-\x{1F1E5}\x{1F200}-\x{1F3FA}\x{1F400}-\x{1FAFF}]`
		lead    = `[\x{1100}-\x{115F}]`
		hangul  = lead + `*[가-힣\x{1160}-\x{11A7}][\x{1160}-\x{11A7}]*[\x{11A8}-\x{11FF}]*|` + lead + `+`
		other   = `[^\p{Cc}\p{Cf}\p{Zl}\p{Zp}]`
		joined  = `(?:` + flag + `|` + picture + `|` + hangul + `)(?:\x{200D}` + picture + `|` + mark + `)*`
	)
	return regexp.MustCompile(`\r\n|` + prepend + `*(?:` + joined + `|(?:` + mark + `|` + other + `)` + mark + `*)|` + prepend + `+|(?s:.)`)
}()

// helper: textLength

func textLength(text string) int {
	return len(characters(text))
}

// helper: reverseText

func reverseText(text string) string {
	return strings.Join(reversed(characters(text)), "")
}

// helper: substring

// substring counts a negative offset from the end, and takes all the rest for a negative length.
func substring(text string, offset, length int) string {
	parts := characters(text)
	if offset < 0 {
		offset = max(offset+len(parts), 0)
		length = cmp.Or(length, -1) // as Terraform does
	}
	parts = parts[min(offset, len(parts)):]
	if length >= 0 {
		parts = parts[:min(length, len(parts))]
	}
	return strings.Join(parts, "")
}

// helper: titleCase

// titleCase capitalises the first letter of each word.
func titleCase(text string) string {
	startsWord := true
	return strings.Map(func(r rune) rune {
		if startsWord {
			r = unicode.ToTitle(r)
		}
		startsWord = unicode.IsSpace(r) || r <= unicode.MaxASCII && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
		return r
	}, text)
}

// helper: indent

// indent leaves the first line as it is.
func indent(spaces int, text string) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", spaces))
}

// helper: formatText

// formatText is Terraform's format, which converts each argument for its verb.
func formatText(layout string, arguments ...any) string {
	next, used := 0, 0
	text := formatVerb.ReplaceAllStringFunc(layout, func(written string) string {
		if written == "%%" {
			return "%"
		}
		parts := formatVerb.FindStringSubmatch(written)
		if parts[4] != "" {
			next = must(strconv.Atoi(parts[4])) - 1
		}
		if parts[5] == "" || next >= len(arguments) {
			fail("%q in the format is unfinished or has no argument", written)
		}
		next++
		used = max(used, next)
		return formatValue(toData(arguments[next-1]), parts[1], parts[2], parts[3], parts[5])
	})
	if used < len(arguments) {
		fail("the format uses only %d of its %d arguments", used, len(arguments))
	}
	return text
}

var formatVerb = regexp.MustCompile(`%%|%([-+# 0]*)([1-9]\d*)?(\.\d*)?(?:\[([1-9]\d*)\])?([A-Za-z])?`)

func formatValue(value any, flags, width, precision, verb string) (text string) {
	switch verb {
	case "t":
		return strconv.FormatBool(toBool(value))
	case "b", "d", "o", "x", "X":
		integer, ok := new(big.Int).SetString(numberText(toNumber(value)), 10)
		if !ok {
			fail("%%%s needs a whole number", verb)
		}
		return fmt.Sprintf("%"+flags+width+precision+verb, integer)
	case "e", "E", "f", "g", "G":
		exact, _, _ := big.ParseFloat(numberText(toNumber(value)), 10, 512, big.ToNearestEven)
		return fmt.Sprintf("%"+flags+width+precision+verb, exact)
	case "s", "q":
		text = toText(value)
		if limit, _ := strconv.Atoi(strings.TrimPrefix(precision, ".")); limit > 0 {
			text = substring(text, 0, limit)
		}
		if verb == "q" {
			text = jsonEncode(text)
		}
	case "v":
		text = jsonEncode(value)
		if _, ok := value.(float64); ok && !strings.Contains(flags, "#") {
			text = strconv.FormatFloat(parseNumber(text), 'g', -1, 64)
		} else if plain, ok := value.(string); ok && !strings.Contains(flags, "#") {
			text = plain
		}
	default:
		fail("a format has no verb %%%s", verb)
	}
	columns, _ := strconv.Atoi(width)
	padding := strings.Repeat(" ", max(columns-textLength(text), 0))
	if strings.Contains(flags, "0") {
		padding = strings.Repeat("0", len(padding))
	}
	if strings.Contains(flags, "-") {
		return text + padding
	}
	return padding + text
}

// helper: formatList

// formatList formats once for each item of the arguments that are lists.
func formatList(layout string, arguments ...any) []string {
	arguments, rounds := toList(append([]any{}, arguments...)), -1
	for _, argument := range arguments {
		if list, ok := argument.([]any); ok {
			if rounds >= 0 && rounds != len(list) {
				fail("the lists to format differ in length")
			}
			rounds = len(list)
		}
	}
	texts := make([]string, abs(rounds))
	for round := range texts {
		row := slices.Clone(arguments)
		for i, argument := range row {
			if list, ok := argument.([]any); ok {
				row[i] = list[round]
			}
		}
		texts[round] = formatText(layout, row...)
	}
	return texts
}

// helper: allMatches

// allMatches gives each match with its groups, and nil for a group that took no part.
func allMatches(pattern *regexp.Regexp, text string) [][]*string {
	matches := [][]*string{}
	for _, bounds := range pattern.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]*string, len(bounds)/2)
		for i := range groups {
			if bounds[2*i] >= 0 {
				groups[i] = pointerTo(text[bounds[2*i]:bounds[2*i+1]])
			}
		}
		matches = append(matches, groups)
	}
	return matches
}

// helper: firstMatch

func firstMatch(pattern *regexp.Regexp, text string) []*string {
	matches := allMatches(pattern, text)
	if len(matches) == 0 {
		fail("the text does not match %s", pattern)
	}
	return matches[0]
}
