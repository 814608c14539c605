package main

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// TestMain makes this binary the product when a guide's shell starts it as formwork.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "formwork" {
		main()
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// page is what the tests need of a Markdown file.
type page struct {
	anchors, links []string
	blocks         []codeBlock
}

type codeBlock struct {
	// info is the text after the opening fence.
	info, code string
}

// GitHub leaves these characters out of a heading's anchor.
var punctuation = regexp.MustCompile(`[^\w -]`)

func readPage(t *testing.T, path string) (p page) {
	t.Helper()
	source := must(os.ReadFile(path))
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			words := punctuation.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(words, " ", "-"))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.FencedCodeBlock:
			if node.Info != nil {
				p.blocks = append(p.blocks, codeBlock{string(node.Info.Value(source)), string(node.Lines().Value(source))})
			}
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func pagesIn(t *testing.T, folder string) []string {
	t.Helper()
	paths := must(filepath.Glob(filepath.Join("../..", folder, "*.md")))
	if len(paths) == 0 {
		t.Fatalf("%s has no pages", folder)
	}
	return paths
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	for _, path := range slices.Concat(pagesIn(t, "."), pagesIn(t, "docs"), pagesIn(t, "docs/guides")) {
		for _, link := range readPage(t, path).links {
			address, target := must(url.Parse(link)), path
			if address.IsAbs() {
				continue
			}
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(path), address.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", path, link)
			} else if address.Fragment != "" && !slices.Contains(readPage(t, target).anchors, address.Fragment) {
				t.Errorf("%s links to %s, which is no heading", path, link)
			}
		}
	}
}

var fileTitle = regexp.MustCompile(`title="(.*)"`)

// A guide's blocks are followed in order. One with a title is saved as that file, and a console block is run.
func TestTheGuidesCommandsPrintWhatTheyShow(t *testing.T) {
	bin := t.TempDir()
	if err := os.Symlink(must(os.Executable()), filepath.Join(bin, "formwork")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("LC_ALL", "C")
	for _, path := range pagesIn(t, "docs/guides") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Setenv("FORMWORK_CATALOG", t.TempDir())
			folder := t.TempDir()
			if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")); err != nil {
				t.Fatal(err)
			}
			for _, block := range readPage(t, path).blocks {
				if title := fileTitle.FindStringSubmatch(block.info); title != nil {
					saveFile(t, filepath.Join(folder, title[1]), block.code)
				} else if block.info == "console" {
					if got := runConsole(folder, block.code); !matches(block.code, got) {
						t.Errorf("the guide shows\n%s\nbut that gives\n%s", block.code, got)
					}
				}
			}
		})
	}
}

func saveFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// matches lets an ellipsis stand for any part of a line.
func matches(shown, got string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(shown), "…", ".*") + "$").MatchString(got)
}

// runConsole runs the lines that have a prompt, and returns each with its output.
func runConsole(folder, transcript string) string {
	var got strings.Builder
	for line := range strings.Lines(transcript) {
		if typed, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			command := exec.Command("sh", "-c", typed)
			command.Dir = folder
			output, _ := command.CombinedOutput() // some commands fail on purpose, and each failure prints its cause
			got.WriteString(line + string(output))
		}
	}
	return got.String()
}
