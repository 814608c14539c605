package pulumi

import (
	"regexp"
	"slices"
	"strings"

	"formwork/internal/model"
)

var (
	// A span holds a name's spelling in each language as attributes, and the neutral one as its text.
	// The attributes' own quotes are not escaped.
	languageSpan = regexp.MustCompile(`(?s)<span\s+pulumi-lang-.*?"\s*>(.*?)</span>`)
	shortcode    = regexp.MustCompile(`\{\{%.*?%\}\}`)
)

const importHeading = "\n## Import"

// proseEnd returns where a description's examples, or else its section on importing, start.
func proseEnd(description string) int {
	end := len(description)
	for _, start := range []string{"{{% examples %}}", "## Example Usage", "<!--Start PulumiCodeChooser", "```typescript\n", importHeading} {
		if i := strings.Index(description[:end], start); i >= 0 {
			end = i
		}
	}
	return end
}

// prose returns a description's Markdown up to its examples.
func prose(description string) string { return withoutMarkup(description[:proseEnd(description)]) }

// withoutMarkup resolves the markup of Pulumi's own site.
func withoutMarkup(description string) string {
	if strings.Contains(description, "<span") {
		description = languageSpan.ReplaceAllString(description, "$1")
	}
	if strings.Contains(description, "{{%") {
		description = shortcode.ReplaceAllString(description, "")
	}
	return strings.TrimSpace(description)
}

var programStart = regexp.MustCompile(`(?m)^(resources|variables):`)

// guides returns the rest of a description, with each example once, in YAML.
func guides(description string) (guide, importGuide string) {
	rest := withOneBlockEach(description[proseEnd(description):])
	guide, importGuide, _ = strings.Cut("\n"+rest, importHeading)
	_, importGuide, _ = strings.Cut(importGuide, "\n")
	return withoutMarkup(guide), withoutMarkup(importGuide)
}

// withOneBlockEach replaces each run of code blocks in Pulumi's languages with one model.ExampleFence.
func withOneBlockEach(markdown string) string {
	var out strings.Builder
	for markdown != "" {
		program, seen := "", map[string]bool{}
		for {
			language, code, rest := cutBlock(strings.TrimLeft(markdown, "\n"))
			isProgram := language == "yaml" && (len(seen) > 0 || programStart.MatchString(code))
			if seen[language] || !isProgram && !slices.Contains([]string{"typescript", "python", "csharp", "go", "java"}, language) {
				break
			}
			if markdown, seen[language] = rest, true; isProgram {
				program = code
			}
		}
		if len(seen) > 0 {
			out.WriteString("\n```" + model.ExampleFence + "\n" + program + "```\n")
			continue
		}
		line, rest, _ := strings.Cut(markdown, "\n")
		out.WriteString(line + "\n")
		markdown = rest
	}
	return out.String()
}

// cutBlock returns no language unless the Markdown starts with a block of code.
func cutBlock(markdown string) (language, code, rest string) {
	inside, isBlock := strings.CutPrefix(markdown, "```")
	if !isBlock {
		return "", "", markdown
	}
	language, inside, _ = strings.Cut(inside, "\n")
	if code, rest, isBlock = strings.Cut(inside, "\n```"); !isBlock {
		return "", "", markdown
	}
	return language, code + "\n", rest
}
