package described

import (
	"regexp"
	"slices"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

var (
	listStart = lazy.Regexp(`(?i)\b(?:valid|possible|allowed|accepted|supported) (?:values?|options)(?: (?:are|is):?|:)\s*`)
	// listItem takes a value with any remark after it, as in "`fast` (default)".
	listItem  = lazy.Regexp("^(?:`\"([^`\"]*)\"`|`([^`]*)`|\"([^\"]*)\"|'([^']*)'|(-?\\w(?:[\\w.*/:+-]*\\w)?))(?: \\([^()]*\\))?")
	separator = lazy.Regexp(`^(?:,? +(?:and|or) +| *[,|] *)`)
	listEnd   = lazy.Regexp(`^ *(?:\]|\)|[.;]?(?:\n|$)|[.;]\s)`)
	// notAValue matches a lone word that describes the values, as in "valid values are integers" or "1-100".
	notAValue = lazy.Regexp(`^(?:[a-z]+|\d+-\d+)$`)
)

// readValues returns the values that a description lists. A sentence that is more than a list gives none,
// and so do two lists, which usually depend on something else.
func readValues(description string, areNumbers bool) []*model.Value {
	starts := listStart().FindAllStringIndex(description, 2)
	if len(starts) != 1 {
		return nil
	}
	var values []*model.Value
	for _, text := range readList(description[starts[0][1]:]) {
		value := model.NewString(text)
		if areNumbers {
			if value = model.NewNumber(text); value.Number() == nil {
				return nil
			}
		}
		if !slices.ContainsFunc(values, value.SameScalar) {
			values = append(values, value)
		}
	}
	return values
}

func readList(text string) (items []string) {
	text, bracketed := strings.CutPrefix(text, "[")
	for {
		match := listItem().FindStringSubmatch(text)
		if match == nil {
			return nil
		}
		quoted, bare := strings.Join(match[1:5], ""), match[5]
		// Markdown converters take the underscores of A_B_C for emphasis, and write A*B*C.
		items, text = append(items, strings.Split(quoted+strings.ReplaceAll(bare, "*", "_"), " | ")...), text[len(match[0]):]
		switch gap := separator().FindString(text); {
		case listEnd().MatchString(text):
			if len(items) == 1 && notAValue().MatchString(bare) {
				return nil
			}
			return items
		case gap != "":
			text = text[len(gap):]
		case strings.HasPrefix(text, " ") && (bracketed || bare == "" && strings.IndexAny(text, "`\"'") == 1):
			text = text[1:]
		default:
			return nil
		}
	}
}

// A number that is followed by a word may be in another unit than the field, as in "at most 12 hours".
const (
	number    = "`?(-?\\d+(?:\\.\\d+)?)`?"
	numberEnd = `(?:[.,;]?(?:\n|$)|[.,;]\s| and | \(|,? inclusive)`
)

var (
	minimum = lazy.Regexp(`(?i)\bminimum(?: allowed)? value(?: is| of|:) ` + number + numberEnd)
	maximum = lazy.Regexp(`(?i)\bmaximum(?: allowed)? value(?: is| of|:) ` + number + numberEnd)
	between = lazy.Regexp(`(?i)\b(?:(?:valid|possible|allowed) (?:values?|range)(?: are| is| range)?:?|must be) ` +
		`(?:between ` + number + ` and |(?:from )?` + number + `(?: to | through | ?- ?))` + number + numberEnd)
)

func readRange(description string) *model.Bounds {
	bounds := &model.Bounds{Min: onlyNumber(minimum(), description), Max: onlyNumber(maximum(), description)}
	if spans := between().FindAllStringSubmatch(description, 2); len(spans) == 1 {
		bounds.Min, bounds.Max = usable(spans[0][1]+spans[0][2]), usable(spans[0][3])
	}
	if bounds.Min == nil && bounds.Max == nil || bounds.Min != nil && !bounds.Hold(bounds.Min) {
		return nil
	}
	return bounds
}

func onlyNumber(phrase *regexp.Regexp, description string) *model.Value {
	if matches := phrase.FindAllStringSubmatch(description, 2); len(matches) == 1 {
		return usable(matches[0][1])
	}
	return nil
}

func usable(text string) *model.Value {
	if value := model.NewNumber(text); value.Number() != nil {
		return value
	}
	return nil
}
