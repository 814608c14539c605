package secrets

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

const (
	byteOrderMark = "\uFEFF"
	blank         = "left-out"
	// shortestWord is the length from which a word of a longer secret gives some of it away.
	shortestWord = 6
)

// blanked takes secrets out of YAML or JSON, which the browser does not parse. Keys and references stay.
func blanked(text string, secrets []string) string {
	var spellings []string
	for _, secret := range secrets {
		escaped := strings.ReplaceAll(secret, "$", "$$")
		for _, spelled := range []string{secret, escaped} {
			quoted := strconv.Quote(spelled)
			spellings = append(spellings, spelled, quoted[1:len(quoted)-1], strings.ReplaceAll(spelled, "'", "''"))
			for line := range strings.Lines(spelled) {
				spellings = append(spellings, strings.TrimSpace(line))
			}
			spellings = append(spellings, slices.DeleteFunc(strings.Fields(spelled), func(word string) bool { return len(word) < shortestWord })...)
		}
	}
	slices.SortStableFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	for _, spelling := range slices.Compact(spellings) {
		if !isSeparator(spelling) {
			text = withoutWord(text, spelling)
		}
	}
	return text
}

var endsKey = lazy.Regexp(`^["']?:(\s|$)`)

func withoutWord(text, word string) string {
	if !strings.Contains(text, word) {
		return text
	}
	replacement := blank
	if _, err := model.ParseNumber(word); err == nil {
		replacement = "0"
	}
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	var result strings.Builder
	for {
		before, after, found := strings.Cut(text, word)
		if result.WriteString(before); !found {
			return result.String()
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		isKey := endsKey().MatchString(after) && !strings.Contains(lastLine(result.String()), ": ")
		isInsideWord := isWordCharacter(first) && isWordCharacter(previous) || isWordCharacter(last) && isWordCharacter(next)
		if isReference := strings.HasSuffix(before, "${"); isInsideWord || isKey || isReference {
			result.WriteString(word)
		} else {
			result.WriteString(replacement)
		}
		text = after
	}
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

var (
	comment = lazy.Regexp(`(?m)(^|\s)(#|//|"//").*$|(^|\s)/\*(?s:.*?)\*/`)
	// commentedValue finds `name = "text"` anywhere, and `name: text` where it is all of a line.
	commentedValue = lazy.Regexp(`(?m)([\w-]+)\\?"? *[=:] *\\?["']([^"'\n]*[^"'\n\\])\\?["']|^[\s#/-]*([\w:-]+): +([^\s"']+)\s*(#.*)?$`)
)

// withoutRemarksOfSecrets drops the comment at the end of each line that has lost a secret, as it may tell of that or of an older one.
func withoutRemarksOfSecrets(before, after string) string {
	if before == after {
		return after
	}
	stayed := map[string]bool{}
	for line := range strings.Lines(after) {
		stayed[line] = true
	}
	for line := range strings.Lines(before) {
		if at := endRemark().FindStringSubmatchIndex(line); !stayed[line] && at != nil {
			after = strings.Replace(after, line[at[2]:at[3]], "", 1)
		}
	}
	return after
}

var endRemark = lazy.Regexp(`^[^#]*?[^\s#](\s+(?:#|//) [^"'\r\n]*)\r?\n?$`)

// withoutCommentedSecrets treats code that is commented out as code, and takes known secrets out of remarks.
func withoutCommentedSecrets(text string, known []string) string {
	return comment().ReplaceAllStringFunc(text, func(remark string) string {
		for _, match := range commentedValue().FindAllStringSubmatch(remark, -1) {
			if name, value := match[1]+match[3], match[2]+match[4]; IsSecretName(name) && !strings.HasPrefix(value, "${") || holdsPassword(value) {
				at := strings.LastIndex(match[0], value)
				remark = strings.Replace(remark, match[0], match[0][:at]+blank+match[0][at+len(value):], 1)
			}
		}
		for word := range strings.FieldsSeq(remark) {
			if word = strings.Trim(word, `"',`); holdsPassword(word) {
				remark = strings.Replace(remark, word, blank, 1)
			}
		}
		for _, secret := range known {
			if len(secret) >= shortestWord {
				remark = withoutWord(remark, secret)
			}
		}
		return remark
	})
}
