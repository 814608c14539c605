package reference

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"formwork/internal/prose"
)

// converter has no parsers for HTML, which therefore stays text.
var converter = sync.OnceValue(func() goldmark.Markdown {
	isHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
			parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML)...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithASTTransformers(util.Prioritized(fitter{}, 0)),
		)),
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone)), extension.Strikethrough),
	)
})

var (
	htmlComment = regexp.MustCompile(`(?ms)^ *<!--.*?-->`)
	// Terraform's registry starts a note with one of these arrows.
	callout     = regexp.MustCompile(`(?m)^[~!-]> `)
	readmeTitle = regexp.MustCompile(`^\s*# .*`)
	webLink     = regexp.MustCompile(`^(?i)https?://`)
)

func (w *writer) markdown(source string) HTML {
	rendered, known := w.rendered[source]
	if !known {
		var out strings.Builder
		_ = converter().Convert([]byte(callout.ReplaceAllString(htmlComment.ReplaceAllString(prose.Respelled(source, w.names), ""), "> ")), &out) // writing to memory cannot fail
		rendered = HTML(out.String())
		w.rendered[source] = rendered
	}
	return rendered
}

// readme returns the text above a README's first section, without its title, and the rest.
func (w *writer) readme() (start, rest HTML) {
	// The converter escapes all text, so only a heading gives this tag.
	whole := string(w.markdown(readmeTitle.ReplaceAllString(w.schema.Guide, "")))
	end := strings.Index(whole, "\n<h3>") + 1
	if strings.HasPrefix(whole, "<h3>") {
		return w.markdown(w.schema.Description), HTML(whole)
	} else if end == 0 {
		end = len(whole)
	}
	return HTML(whole[:end]), HTML(whole[end:])
}

// headingLevel is that of every heading in a description, as it stands inside a section of the page.
const headingLevel = 3

// fitter makes text that was written for another site fit this one. Its relative links lead nowhere
// here, and its images would be requests to other hosts, so only their words stay.
type fitter struct{}

func (fitter) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	var unwrapped []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // this visitor has no errors
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			node.Level = headingLevel
		case *ast.Image:
			unwrapped = append(unwrapped, node)
		case *ast.Link:
			if !webLink.Match(node.Destination) || !node.HasChildren() {
				unwrapped = append(unwrapped, node)
			}
		case *ast.AutoLink:
			if !webLink.Match(node.URL(reader.Source())) {
				node.AppendChild(node, ast.NewString(node.Label(reader.Source())))
				unwrapped = append(unwrapped, node)
			}
		}
		return ast.WalkContinue, nil
	})
	for _, node := range unwrapped {
		for node.HasChildren() {
			node.Parent().InsertBefore(node.Parent(), node, node.FirstChild())
		}
		node.Parent().RemoveChild(node.Parent(), node)
	}
}

func code(text string) HTML {
	if text == "" {
		return ""
	}
	return HTML("<code>" + html.EscapeString(text) + "</code>")
}
