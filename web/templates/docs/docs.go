// Package docs renders reference pages. It is apart from package templates, which the browser links.
package docs

import (
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"formwork/internal/reference"
)

func declarationTitle(page *reference.Page) string {
	switch {
	case page.Declaration.Title != "":
		return page.Declaration.Title
	case page.Kind == "Resource":
		return "Constructor syntax"
	}
	return "Syntax"
}

func inputsTitle(page *reference.Page) string {
	if page.Kind == "API type" {
		return "Fields"
	}
	return "Inputs"
}

// sections lists the page's own headings, by their anchors.
func sections(page *reference.Page) []reference.Link {
	var links []reference.Link
	add := func(present bool, anchor, title string) {
		if present {
			links = append(links, reference.Link{Text: title, URL: "#" + anchor})
		}
	}
	if page.Number > 1 {
		add(true, "types", "Supporting types")
		return links
	}
	add(len(page.Examples) > 0, "examples", "Example usage")
	add(true, "playground", "Playground")
	add(page.Guide != "", "guide", "Guide")
	if page.Declaration != nil {
		add(true, "syntax", declarationTitle(page))
	}
	add(true, "inputs", inputsTitle(page))
	add(len(page.Outputs.List) > 0 || page.EchoesInputs, "outputs", "Outputs")
	add(page.Existing != nil || page.DataSource != nil, "existing", "Look up an existing resource")
	add(len(page.Types) > 0, "types", "Supporting types")
	add(page.Import != nil, "import", "Import")
	add(true, "package", "Package details")
	return links
}

func joined(lines []string) string { return strings.Join(lines, "\n") }

// inLanguage returns the address of the same page in another language.
func inLanguage(page *reference.Page, target string) templ.SafeURL {
	if page.Number > 1 {
		return templ.SafeURL("?target=" + target + "&page=" + strconv.Itoa(page.Number))
	}
	return templ.SafeURL("?target=" + target)
}
