package harvest

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// idShape finds the ID that azurerm spells out when it cannot parse one.
var idShape = regexp.MustCompile(`ID that matched[^\n]*\n+> (/\S+)`)

// helpLink would make any complaint seem to be about a URL.
var helpLink = regexp.MustCompile(`https://\w+(\.\w+)+/\S+`)

const exampleUUID = "12345678-1234-9876-4563-123456789012"

// formats pairs words in a complaint with values that may satisfy it.
var formats = []struct {
	named    *regexp.Regexp
	examples []string
}{
	{regexp.MustCompile(`\bARN\b`), []string{"arn:aws:iam::123456789012:role/example"}},
	{regexp.MustCompile(`(?i)account ID`), []string{"123456789012"}},
	{regexp.MustCompile(`AWS Region`), []string{"us-east-1"}},
	{regexp.MustCompile(`(?i)[UG]UID`), []string{exampleUUID}},
	{regexp.MustCompile(`(?i)JSON|unmarshal`), []string{"{}"}},
	{regexp.MustCompile(`(?i)CIDR`), []string{"10.0.0.0/16", "fd00::/56"}},
	{regexp.MustCompile(`\bIP(?i:v[46])?\b`), []string{"10.0.0.4", "fd00::4"}},
	{regexp.MustCompile(`(?i)RFC ?3339|parsing time|timestamp`), []string{"2030-01-01T00:00:00Z"}},
	{regexp.MustCompile(`(?i)duration|period|ISO ?8601`), []string{"PT1H", "3600s"}},
	{regexp.MustCompile(`(?i)HH\W+(MM|mi)`), []string{"03:00", "03:00:00", "03:00-04:00"}},
	{regexp.MustCompile(`(?i)resource id`), []string{"/subscriptions/" + exampleUUID + "/resourceGroups/example-resource-group"}},
	{regexp.MustCompile(`path segments`), []string{"https://example.vault.azure.net/keys/example/0123456789abcdef0123456789abcdef"}},
	{regexp.MustCompile(`s3://`), []string{"s3://example/path"}},
	{regexp.MustCompile(`(?i)\bURL\b|have a host|https`), []string{"https://example.com"}},
	{regexp.MustCompile(`IAM member`), []string{"user:name@example.com"}},
	{regexp.MustCompile(`(?i)e-?mail`), []string{"name@example.com"}},
	{regexp.MustCompile(`(?i)base ?64`), []string{"ZXhhbXBsZQ=="}},
}

const maxExamples = 3

// examplesFor guesses at values that would not draw the complaints. Only one that the provider accepts is kept.
func examplesFor(complaints []string, claims []claim) []setting {
	var texts []string
	said := strings.Join(complaints, "\n")
	if shape := idShape.FindStringSubmatch(said); shape != nil {
		return []setting{{text: shape[1]}}
	}
	for _, c := range only(patternClaim, claims) {
		if parsed, err := syntax.Parse(c.pattern, syntax.Perl); err == nil && c.advice == "" {
			texts = append(texts, matchOf(parsed.Simplify()))
		}
	}
	said = helpLink.ReplaceAllString(said, "")
	for _, format := range formats {
		if format.named.MatchString(said) {
			texts = append(texts, format.examples...)
		}
	}
	var examples []setting
	for _, text := range slices.DeleteFunc(texts, func(text string) bool { return text == "" }) {
		examples = append(examples, setting{text: text})
	}
	return examples[:min(len(examples), maxExamples)]
}

// matchOf returns a short text that the expression is likely to match.
func matchOf(expression *syntax.Regexp) string {
	switch expression.Op {
	case syntax.OpLiteral:
		return string(expression.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		return memberOf(expression.Rune)
	case syntax.OpPlus:
		if item := matchOf(expression.Sub[0]); item != "a" {
			return item
		} else if regexp.MustCompile("^" + expression.String() + "$").MatchString("example") {
			return "example"
		}
		return "a"
	case syntax.OpCapture, syntax.OpAlternate:
		return matchOf(expression.Sub[0])
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range expression.Sub {
			text.WriteString(matchOf(part))
		}
		return text.String()
	}
	return ""
}

// memberOf picks a readable character from pairs of first and last characters.
func memberOf(ranges []rune) string {
	for _, wanted := range slices.Concat([]rune("a1A"), ranges) {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= wanted && wanted <= pair[1] {
				return string(wanted)
			}
		}
	}
	return ""
}
