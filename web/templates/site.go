// Package templates renders pages on the server, and parts of the editor in the browser too.
package templates

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/editor"
	"formwork/internal/model"
)

// Site is what every page needs to know about the server.
type Site struct {
	// Static is the path that static files are under, with a final slash.
	Static string
	// HasModule is false in a binary that was built without the browser module.
	HasModule bool
}

// TypeLink is a type of the catalog in a list.
type TypeLink struct {
	Type, Package, Summary string
	Deprecated             bool
}

// TypeResults are the best matches of a search, out of Total.
type TypeResults struct {
	Query   string
	Types   []TypeLink
	Total   int
	Filters []Filter
}

// Filter limits a search to one package. Query turns it on, or off when it is On.
type Filter struct {
	Name, Query string
	Count       int
	On          bool
}

// Example is a worked example on the home page.
type Example struct {
	Name, Description string
	Types             []string
}

// Home is the start page.
type Home struct {
	Results  TypeResults
	Examples []Example
	// Pasted is code that could not be opened, and PasteError says why.
	Pasted, PasteError string
}

// Code is one generated file.
type Code struct {
	File  string
	Files []string
	Lines []CodeLine
	// Notes are about what this target cannot express.
	Notes []editor.Problem
}

// CodeLine is a line of highlighted code.
type CodeLine struct {
	HTML  string
	Level editor.Level
}

// Boot is what the page's script starts from.
type Boot struct {
	// Project is the project file's text. As JSON inside this JSON, its numbers would pass through doubles.
	Project   string `json:"project"`
	Target    string `json:"target"`
	Static    string `json:"static"`
	HasModule bool   `json:"hasModule"`
	// Pasted is true when the page's address would not bring the project back.
	Pasted bool `json:"pasted"`
	// Base is the path that the site is under.
	Base   string        `json:"base"`
	Limits editor.Limits `json:"limits"`
	// Host is the origin of the page that a playground talks to, if any.
	Host string `json:"host,omitempty"`
	// Notices are about the file that was opened.
	Notices []string `json:"-"`
}

func tallyText(tally editor.Tally) string {
	var parts []string
	if tally.Errors > 0 {
		parts = append(parts, model.Count(tally.Errors, "error"))
	}
	if tally.Missing > 0 {
		parts = append(parts, strconv.Itoa(tally.Missing)+" to fill in")
	}
	if tally.Warnings > 0 {
		parts = append(parts, model.Count(tally.Warnings, "warning"))
	}
	if len(parts) == 0 {
		return "No problems"
	}
	return strings.Join(parts, ", ")
}

// maxRows is how tall a text box grows in browsers that cannot size it by its content.
const maxRows = 16

func rowsOf(text string) int { return min(strings.Count(text, "\n")+1, maxRows) }

// textareaContent starts with a line break, because HTML drops the first one.
func textareaContent(text string) string { return "\n" + text }

// The browser skips a chunk that is out of sight. Skipping each row or line by itself costs more than it saves.
const (
	rowsInAChunk  = 20
	linesInAChunk = 40
)

func chunks[T any](all []T, size int) [][]T { return slices.Collect(slices.Chunk(all, size)) }

// Chunks returns the HTML of the lines, in runs that a page can replace one by one.
func (c Code) Chunks() []string {
	var all []string
	for i, lines := range chunks(c.Lines, linesInAChunk) {
		parts := append(make([]string, 0, 3*len(lines)+2), `<div class="chunk"><ol start="`+strconv.Itoa(1+i*linesInAChunk)+`">`)
		for _, line := range lines {
			opening := "<li>"
			if line.Level != "" {
				opening = `<li data-level="` + string(line.Level) + `">`
			}
			parts = append(parts, opening, line.HTML, "</li>")
		}
		all = append(all, strings.Join(append(parts, "</ol></div>"), ""))
	}
	return all
}
