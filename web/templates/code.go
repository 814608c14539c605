package templates

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"formwork/internal/editor"
	"formwork/internal/proposal"
)

// Code is one generated file.
type Code struct {
	File  string
	Files []string
	Lines []CodeLine
	// Unshown says why the file has no lines, if it is binary or large.
	Unshown string
	// HasSnippets is true when one item's code can be copied by itself.
	HasSnippets bool
	// IsOwn is true when the files are the person's own. The lines are then a file's, or the changes to all.
	IsOwn, ShowsChanges, IsEdited bool
	ChangedFiles                  int
	// IsPlain leaves only the file's Path, where that is known, and the button that copies it.
	IsPlain  bool
	Path     string
	Proposal *proposal.Proposal
	// Notes are about what this target cannot express.
	Notes []editor.Problem
}

// CodeLine is a line of highlighted code.
type CodeLine struct {
	HTML  string
	Level editor.Level
	// Change is the kind of a line of a patch: added, removed, file, place or same.
	Change string
}

// PatchLines returns a unified diff as lines to show.
func PatchLines(patch string) (lines []CodeLine) {
	all := strings.Split(strings.TrimSuffix(patch, "\n"), "\n")
	for i := 0; patch != "" && i < len(all); i++ {
		text, kind := strings.TrimSuffix(all[i], "\r"), map[byte]string{'+': "added", '-': "removed", '@': "place"}[all[i][0]]
		if strings.HasPrefix(text, "--- ") && i+2 < len(all) && strings.HasPrefix(all[i+1], "+++ b/") && strings.HasPrefix(all[i+2], "@@") {
			i++
			text, kind = strings.TrimPrefix(all[i], "+++ b/"), "file"
		}
		lines = append(lines, CodeLine{HTML: templ.EscapeString(text), Change: cmp.Or(kind, "same")})
	}
	return lines
}

// Chunks returns the HTML of the lines, in runs that a page can replace one by one.
func (c Code) Chunks() []string {
	var all []string
	for i, lines := range chunks(c.Lines, linesInAChunk) {
		parts := append(make([]string, 0, 3*len(lines)+2), `<div class="chunk"><ol start="`+strconv.Itoa(1+i*linesInAChunk)+`">`)
		for _, line := range lines {
			opening := "<li>"
			if line.Change != "" {
				opening = `<li data-change-kind="` + line.Change + `">`
			} else if line.Level != "" {
				opening = `<li data-level="` + string(line.Level) + `">`
			}
			parts = append(parts, opening, line.HTML, "</li>")
		}
		all = append(all, strings.Join(append(parts, "</ol></div>"), ""))
	}
	return all
}
