package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/engine"
	"formwork/internal/lazy"
	"formwork/internal/model"
)

// report is what check has found in all its paths.
type report struct {
	// onlyPath is set for a call that names one thing to check.
	onlyPath   string
	showsLines bool
	checked    []string
	findings   []finding
	unchecked  check.Unchecked
	// failures are the paths that could not be checked at all.
	failures []error
	// said holds the messages of earlier paths.
	said map[spot][]string
}

type spot struct {
	resolved     string
	line, column int
	severity     model.Severity
}

func (f finding) spot() spot { return spot{f.resolved, f.Line, f.Column, f.Severity} }

var wayFromCaller = lazy.Regexp(`^(In .+?:\d+, )+`)

// ownMessage leaves out the way to a module's file, which differs from one caller to the next.
func (f finding) ownMessage() string { return wayFromCaller().ReplaceAllString(f.Message, "") }

// add takes the problems of one path, but none that an earlier path has given for the same spot.
// A message counts as the same when it contains the other, since a module's caller adds where the value came from.
func (r *report) add(from *findings, problems []engine.Problem) {
	r.checked = append(r.checked, from.in.name)
	before := len(r.findings)
	for _, problem := range problems {
		found := from.place(problem, r.showsLines)
		message := found.ownMessage()
		if !slices.ContainsFunc(r.said[found.spot()], func(said string) bool {
			return strings.Contains(said, message) || strings.Contains(message, said)
		}) {
			r.findings = append(r.findings, found)
		}
	}
	if r.said == nil {
		r.said = map[spot][]string{}
	}
	for _, found := range r.findings[before:] {
		r.said[found.spot()] = append(r.said[found.spot()], found.ownMessage())
	}
}

func (r *report) count(more check.Unchecked) {
	r.unchecked.Later += more.Later
	r.unchecked.Untyped += more.Untyped
	r.unchecked.TooCostly += more.TooCostly
}

// fail notes an error once, as one in the catalog stops every path.
func (r *report) fail(err error) {
	if !slices.ContainsFunc(r.failures, func(earlier error) bool { return earlier.Error() == err.Error() }) {
		r.failures = append(r.failures, err)
	}
}

// writeJSON names each diagnostic's file from the report's own, or with none from the working folder.
func writeJSON(w io.Writer, r *report) error {
	diagnostics := append([]finding{}, r.findings...)
	document := map[string]any{"diagnostics": diagnostics, "unchecked": r.unchecked}
	if r.onlyPath != "" {
		document["file"] = displayName(r.onlyPath)
		return printJSON(w, document)
	}
	for i := range diagnostics {
		diagnostics[i].File = displayName(diagnostics[i].path)
	}
	checked := make([]string, len(r.checked))
	for i, path := range r.checked {
		checked[i] = displayName(path)
	}
	document["checked"] = checked
	return printJSON(w, document)
}

func printJSON(w io.Writer, document any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := w.Write(escapedJSON(text.Bytes()))
	return err
}

// repositoryTop returns the Git repository around the working folder, or else that folder. Code hosts name files from there.
func repositoryTop() string {
	working := realPath(".")
	for folder := working; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
	}
	return working
}

// below returns the way from a folder to the finding's file, with slashes, or false when that lies outside.
func (f finding) below(top string) (string, bool) {
	way, err := filepath.Rel(top, f.resolved)
	return filepath.ToSlash(way), err == nil && filepath.IsLocal(way)
}
