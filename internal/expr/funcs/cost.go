package funcs

import (
	"math"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/lazy"
)

// Costs see arguments as they were written: too few, of any type, null or unknown.

const (
	bytesPerStep = 16
	// triesPerStep is how many times one step pays for trying an instruction of a pattern on a byte.
	triesPerStep = 128
	// compileSteps is for each instruction of a pattern, which cty compiles twice in every call.
	compileSteps = 3
	// endless is more than any budget, and small enough to multiply.
	endless = math.MaxInt32
)

func times(factors ...int) int {
	product := 1
	for _, factor := range factors {
		product = min(product*min(factor, endless), endless)
	}
	return product
}

func textAt(args []cty.Value, i int) string {
	if i < len(args) && args[i].IsKnown() && !args[i].IsNull() {
		if text, err := convert.Convert(args[i], cty.String); err == nil {
			return text.AsString()
		}
	}
	return ""
}

func count(v cty.Value) int {
	if HasItems(v) {
		return v.LengthInt()
	}
	return 1
}

// bulk estimates the bytes that the values take when written out. Numbers count for more, being slow to write.
func bulk(values ...cty.Value) (bytes int) {
	for _, v := range values {
		for path, part := range cty.DeepValues(v) {
			bytes += 8
			if len(path) > 0 {
				switch step := path[len(path)-1].(type) {
				case cty.GetAttrStep:
					bytes += len(step.Name)
				case cty.IndexStep:
					if step.Key.Type() == cty.String {
						bytes += len(textAt([]cty.Value{step.Key}, 0))
					}
				}
			}
			switch {
			case !part.IsKnown() || part.IsNull():
			case part.Type() == cty.String:
				bytes += len(part.AsString())
			case part.Type() == cty.Number:
				exponent := part.AsBigFloat().MantExp(nil)
				bytes += max(exponent, -exponent) + 16
				if !part.AsBigFloat().IsInt() {
					bytes += 1024
				}
			}
		}
	}
	return bytes
}

// searchCost is for comparing one value with each item of a list.
func searchCost(args []cty.Value, _ int) int {
	if len(args) < 2 {
		return 0
	}
	return times(count(args[0]), bulk(args[1])) / bytesPerStep
}

// pairsCost is for comparing every item with every other, as sets do when hashes collide.
func pairsCost(args []cty.Value, _ int) int {
	items := 0
	for _, argument := range args {
		items += count(argument)
	}
	return times(items, bulk(args...)) / bytesPerStep
}

func productCost(args []cty.Value, _ int) int {
	combinations, each := 1, 0
	for _, argument := range args {
		combinations = times(combinations, count(argument))
		each += bulk(argument) / max(count(argument), 1)
	}
	return times(combinations, each, 1+combinations/256) / 4
}

// transposeCost allows for each key being repeated once for each of its items.
func transposeCost(args []cty.Value, _ int) (steps int) {
	if len(args) > 0 && args[0].IsKnown() && !args[0].IsNull() && IsMapping(args[0].Type()) {
		for key, list := range args[0].Elements() {
			steps += times(count(list), len(key.AsString())) / bytesPerStep
		}
	}
	return steps
}

// defaultCost is for converting the default of a lookup, which compares its parts in pairs.
func defaultCost(args []cty.Value, _ int) int {
	parts := 0
	for range cty.DeepValues(cty.TupleVal(args[min(2, len(args)):])) {
		parts++
	}
	return times(parts, parts) / triesPerStep
}

func everyArgument([]cty.Value, int) bool { return true }

// formatVerb has the width, the precision, the argument's position and the letter.
var formatVerb = lazy.Regexp(`%[-+# 0]*([0-9]*)(?:\.([0-9]*))?(?:\[([0-9]+)\])?(.?)`)

// numericVerb reports whether the format prints argument i as a number.
func numericVerb(args []cty.Value, i int) bool {
	position := 0
	for _, verb := range formatVerb().FindAllStringSubmatch(textAt(args, 0), -1) {
		if verb[4] == "%" {
			continue
		}
		if position++; verb[3] != "" {
			position, _ = strconv.Atoi(verb[3]) // no argument has a position that is out of range
		}
		if position == i && strings.ContainsAny(verb[4], "bdoxXeEfgG") {
			return true
		}
	}
	return false
}

func formatCost(args []cty.Value, _ int) int {
	format := textAt(args, 0)
	bytes, all := len(format), bulk(args[min(1, len(args)):]...)
	for _, verb := range formatVerb().FindAllStringSubmatch(format, -1) {
		for _, digits := range verb[1:3] {
			width, _ := strconv.Atoi(digits) // the largest int when out of range
			bytes += min(width, endless)
		}
		bytes += all
	}
	return bytes / bytesPerStep
}

func formatListCost(args []cty.Value, limit int) int {
	longest := 1
	for _, argument := range args {
		longest = max(longest, count(argument))
	}
	return times(longest, 1+formatCost(args, limit))
}

func indentCost(args []cty.Value, _ int) int {
	spaces, _ := strconv.ParseFloat(textAt(args, 0), 64)
	if !(spaces > 0) {
		return 0
	}
	return times(int(min(spaces, endless)), 1+strings.Count(textAt(args, 1), "\n")) / bytesPerStep
}

func joinCost(args []cty.Value, _ int) int {
	items := 0
	for _, argument := range args {
		items += count(argument)
	}
	return times(items, len(textAt(args, 0))) / bytesPerStep
}

func splitCost(args []cty.Value, _ int) int { return strings.Count(textAt(args, 1), textAt(args, 0)) }

func trimCost(args []cty.Value, _ int) int {
	return times(len(textAt(args, 0)), len(textAt(args, 1))) / triesPerStep
}

func parseCost(args []cty.Value, _ int) int {
	digits := len(textAt(args, 0)) / triesPerStep
	return times(digits, digits)
}

// decodeCost allows for cty's decoder reading the text again at each level.
func decodeCost(args []cty.Value, limit int) int {
	var depth, bytes, digits, steps int
	var isQuoted, isEscaped bool
	for _, c := range []byte(textAt(args, 0)) {
		switch {
		case isQuoted:
			isQuoted, isEscaped = isEscaped || c != '"', !isEscaped && c == '\\'
		case c == '"':
			isQuoted = true
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
		if digits++; isQuoted || c < '0' || c > '9' {
			digits = 0
		}
		if bytes += 4 + depth + digits/triesPerStep; bytes >= bytesPerStep {
			steps, bytes = steps+bytes/bytesPerStep, 0
		}
		if steps > limit {
			break
		}
	}
	return steps
}

// tableCost allows for each row of a CSV text repeating the names in the first.
func tableCost(args []cty.Value, _ int) int {
	text := textAt(args, 0)
	header, _, _ := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
	if strings.Count(header, `"`)%2 == 1 {
		header = text // a quoted name goes on in the next line
	}
	return strings.Count(text, ",") + times(1+len(header), strings.Count(text, "\n"))/bytesPerStep
}

func regexCost(args []cty.Value, limit int) int {
	return matchCost(textAt(args, 0), len(textAt(args, 1)), 1, limit)
}

// Each search for a further match may read all the rest of the text.
func regexAllCost(args []cty.Value, limit int) int {
	pattern, size := textAt(args, 0), len(textAt(args, 1))
	if strings.HasPrefix(pattern, "^") && !strings.Contains(pattern, "|") && !strings.ContainsAny(pattern[1:min(2, len(pattern))], "*?{") {
		return matchCost(pattern, size, 1, limit)
	}
	return matchCost(pattern, size, 1+size/2, limit)
}

func replaceCost(args []cty.Value, limit int) int {
	text, search, replacement := textAt(args, 0), textAt(args, 1), textAt(args, 2)
	if pattern, isPattern := slashed(search); isPattern {
		return matchCost(pattern, len(text), 1+len(text)/2, limit) + times(1+len(text), len(replacement))/bytesPerStep
	}
	return times(strings.Count(text, search), len(replacement)) / bytesPerStep
}

func matchCost(pattern string, textSize, searches, limit int) int {
	size, _ := PatternSize(pattern, limit)
	return compileSteps*size + times(size, textSize, searches)/triesPerStep
}

// Ignoring case in a range such as [B-\x{1E942}] visits each character in it.
var slowToParse = lazy.Regexp(`\\[pP]|-(?:\\x\{|[^\x00-\x7f])`)

// MaxRulePattern is the PatternSize up to which a pattern becomes a rule, which the browser runs on each key.
const MaxRulePattern = 5000

// PatternSize estimates the instructions that a regular expression compiles to, without compiling it.
// It reports false for one that is invalid, or too large to measure within limit.
func PatternSize(pattern string, limit int) (int, bool) {
	size, perClass := len(pattern), 100
	if strings.Contains(pattern, "(?") && strings.Contains(pattern, "i") {
		perClass = 4000
	}
	if size += perClass * len(slowToParse().FindAllStringIndex(pattern, -1)); size > limit {
		return size, false
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return size, false
	}
	size += times(instructions(parsed), 1+parsed.MaxCap()/16)
	return size, size <= limit
}

func instructions(pattern *syntax.Regexp) int {
	size := 1
	if pattern.Op == syntax.OpLiteral {
		size = len(pattern.Rune)
	}
	for _, part := range pattern.Sub {
		size += instructions(part)
	}
	if pattern.Op == syntax.OpRepeat {
		return times(size, max(pattern.Min, pattern.Max, 1))
	}
	return size
}
