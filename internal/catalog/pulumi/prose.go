package pulumi

import (
	"regexp"
	"strings"
)

var (
	// A span holds a name's spelling in each language as attributes, and the neutral one as its text.
	languageSpan = regexp.MustCompile(`(?s)<span(?:\s+pulumi-lang-\w+="[^"]*")+\s*>(.*?)</span>`)
	shortcode    = regexp.MustCompile(`\{\{%.*?%\}\}`)
)

// prose returns a description's Markdown up to its examples, without the markup of Pulumi's own site.
func prose(description string) string {
	for _, start := range []string{"{{% examples %}}", "## Example Usage", "<!--Start PulumiCodeChooser", "\n## Import"} {
		description, _, _ = strings.Cut(description, start)
	}
	if strings.Contains(description, "<span") {
		description = languageSpan.ReplaceAllString(description, "$1")
	}
	if strings.Contains(description, "{{%") {
		description = shortcode.ReplaceAllString(description, "")
	}
	return strings.TrimSpace(description)
}
