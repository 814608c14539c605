package tfmodule

import (
	"io/fs"
	"slices"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

// maxReadme leaves most of a module's room to its code.
const maxReadme = MaxSize / 4

func isReadme(name string) bool { return strings.EqualFold(name, "README.md") }

// isUsableReadme passes over a link, which could put any file of this machine on a public page.
func isUsableReadme(folder fs.FS, name string) bool {
	info, err := fs.Lstat(folder, name)
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxReadme
}

var (
	// terraform-docs and its pre-commit hook write tables of the inputs and outputs between these marks.
	generatedDocs = lazy.Regexp(`(?s)<!-- *(?:BEGIN_TF_DOCS|BEGINNING OF PRE-COMMIT-(?:TERRAFORM|OPENTOFU) DOCS HOOK) *-->.*?` +
		`(?:<!-- *(?:END_TF_DOCS|END OF PRE-COMMIT-(?:TERRAFORM|OPENTOFU) DOCS HOOK) *-->|$)`)
	generatedHeading = lazy.Regexp(`^#+ (?:Requirements|Providers|Modules|Resources|(?:Required |Optional )?Inputs|Outputs)\s*$`)
	// Pages show no images, and a badge's words mean nothing alone.
	badges = lazy.Regexp(`(?m)^\[!\[.*\)[ \t]*$`)
	// firstParagraph passes over a title and HTML.
	firstParagraph = lazy.Regexp(`^\s*(?:[#\[!<].*\n\s*){0,20}?(\pL.*(?:\n.+)*)`)
)

func applyReadme(schema *model.Schema, files []model.ModuleFile) {
	i := slices.IndexFunc(files, func(file model.ModuleFile) bool { return isReadme(file.Name) })
	if i < 0 {
		return
	}
	schema.Guide = strings.TrimSpace(badges().ReplaceAllString(generatedDocs().ReplaceAllStringFunc(forPage(files[i].Text), authorsPart), ""))
	opening, _, _ := strings.Cut(schema.Guide, "\n## ")
	if match := firstParagraph().FindStringSubmatch(opening); match != nil && !strings.Contains(match[1], "\n==") {
		schema.Description = match[1]
	}
}

// authorsPart keeps the header that terraform-docs copies from the module's own comment, which comes before its tables.
func authorsPart(generated string) string {
	_, generated, _ = strings.Cut(generated, "-->")
	var kept strings.Builder
	for line := range strings.Lines(generated) {
		if generatedHeading().MatchString(line) || strings.HasPrefix(line, "|") || strings.HasPrefix(line, "<!--") {
			break
		}
		kept.WriteString(line)
	}
	return kept.String()
}
