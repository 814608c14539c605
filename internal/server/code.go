package server

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"formwork/internal/blueprint"
	"formwork/internal/carry"
	"formwork/internal/codegen/source"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/english"
	"formwork/internal/highlight"
	"formwork/internal/model"
	"formwork/internal/ownfiles"
	"formwork/internal/proposal"
	"formwork/internal/prose"
	"formwork/web/templates"
)

type codeReply struct {
	HTML   string        `json:"html"`
	Chunks []string      `json:"chunks"`
	Text   string        `json:"text"`
	Spans  []source.Span `json:"spans"`
	// Program is the text of the main file, when another is shown.
	Program *string `json:"program,omitempty"`
	// Diagnostics are those that the browser cannot find itself.
	Diagnostics []model.Diagnostic `json:"diagnostics"`
	// Slug names the files that the page saves.
	Slug string `json:"slug"`
	// File is the one that is shown, and Changed counts the person's own files that differ from what they have.
	File    string `json:"file"`
	IsOwn   bool   `json:"isOwn"`
	Changed int    `json:"changed"`
	// Needs lists the other files without which the one that is shown does not run as the project says.
	Needs []string `json:"needs,omitempty"`

	Proposal *proposal.Proposal `json:"proposal,omitempty"`
	ForHost  *forHost           `json:"forHost,omitempty"`
}

// forHost is what a playground tells the page around it.
type forHost struct {
	Files    []source.File `json:"files"`
	Path     string        `json:"path,omitempty"`
	Problems []hostProblem `json:"problems"`
	Valid    bool          `json:"valid"`
}

type hostProblem struct {
	Severity model.Severity `json:"severity"`
	Message  string         `json:"message"`
	Place    string         `json:"place"`
	Missing  bool           `json:"missing"`
}

func (o outcome) forHost(project *model.Project) *forHost {
	told := &forHost{Files: append([]source.File{}, o.Files...), Path: o.path, Problems: []hostProblem{}, Valid: true}
	for _, d := range o.problems {
		told.Problems = append(told.Problems, hostProblem{d.Severity, prose.ForVisitors(d.Message), project.Place(d.Path), d.Missing})
		told.Valid = told.Valid && d.Severity != model.Error
	}
	return told
}

func (s *server) code(c echo.Context) error {
	job, err := s.loadForTarget(c)
	if err != nil {
		return err
	}
	target, name := c.QueryParam("target"), c.QueryParam("file")
	if item, err := model.ParsePath(c.QueryParam("item")); name == "" && err == nil {
		name = fileToShow(job, target, item)
	}
	options := readEmbedOptions(c.QueryParams())
	result := s.outcomeOf(job, target, options)
	code, file := codePane(job, target, options.limits, result, name)
	if code.IsEdited = c.QueryParam("view") == "text"; code.IsOwn && c.QueryParam("view") == "changes" {
		file = source.File{Text: ownfiles.Patch(engine.WithCode(job.Scope.Project.Own, result.Files))}
		code.ShowsChanges, code.HasSnippets, code.Lines = true, false, templates.PatchLines(file.Text)
	}
	html, err := templ.ToGoHTML(c.Request().Context(), templates.CodeParts(code))
	if err != nil {
		return err
	}
	var program *string
	if i := slices.Index(code.Files, fileToShow(job, target, nil)); code.File != "" && file.Name != result.Files[max(i, 0)].Name {
		program = &result.Files[max(i, 0)].Text
	}
	diagnostics := append(append([]model.Diagnostic{}, job.BeyondBrowser()...), result.Diagnostics...)
	for i := range diagnostics {
		diagnostics[i].Message = prose.ForVisitors(diagnostics[i].Message)
	}
	var told *forHost
	if c.QueryParam("host") != "" {
		told = result.forHost(job.Scope.Project)
	}
	// Escaping each < would double the reply, which is never put in a page as it is.
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	return encoder.Encode(codeReply{
		HTML: string(html), Chunks: append([]string{}, code.Chunks()...), Text: file.Text, Program: program, Slug: job.Scope.Project.Slug(),
		Spans: append([]source.Span{}, file.Spans...), Diagnostics: diagnostics, File: code.File, IsOwn: code.IsOwn, Changed: code.ChangedFiles,
		Proposal: result.proposal, ForHost: told, Needs: neededBy(code, result.Files),
	})
}

// neededBy names what generated code has beside its main file: helpers, components, values and the files that it reads.
// Whoever copies into a program of their own has manifests already.
func neededBy(code templates.Code, files []source.File) (names []string) {
	if code.IsOwn || !code.HasSnippets {
		return nil
	}
	for _, file := range files[1:] {
		if file.HoldsValues || file.IsCarried || path.Ext(file.Name) == path.Ext(code.File) && path.Ext(file.Name) != ".yaml" {
			names = append(names, file.Name)
		}
	}
	return names
}

// fileToShow returns the person's own file that holds an item, or with none the project's main one. It is "" for generated code.
func fileToShow(job *engine.Job, target string, item model.Path) string {
	project := job.Scope.Project
	if !job.IsOwn(target) {
		return ""
	}
	if name, _ := project.Item(item); name == nil {
		item = editor.OpeningItem(project)
	}
	if item == nil {
		return project.Own.First().Name
	}
	return project.FileOf(item)
}

// maxNotes keeps the code in sight. The problems list has the rest.
const maxNotes = 5

// codePane shows the file with that name, or else the main one.
func codePane(job *engine.Job, target string, limits editor.Limits, result outcome, name string) (templates.Code, source.File) {
	code := templates.Code{IsPlain: limits.Plain, Path: result.path, Proposal: result.proposal}
	for _, d := range result.Diagnostics[:min(len(result.Diagnostics), maxNotes)] {
		note := editor.ProblemOf(job.Scope.Project, d)
		if d.LeftOut && note.Action == "" {
			offerWayOut(&note, job.Scope, target, limits)
		}
		code.Notes = append(code.Notes, note)
	}
	if deployment, _ := blueprint.Deployment(job.Scope); target == model.InfraManager && deployment == nil {
		// The emitter says so first, in words for the command line.
		code.Notes[0].Message = editor.Message{
			Level: editor.NoteLevel, Text: "A deployment needs a project, a location and a service account.",
			Path: model.ResourcesKey, Action: editor.Add, Value: model.DeploymentType, ActionLabel: "Add its settings",
		}
	}
	if len(result.Files) == 0 {
		return code, source.File{}
	}
	for _, file := range result.Files {
		code.Files = append(code.Files, file.Name)
	}
	file := result.Files[max(slices.Index(code.Files, name), 0)]
	code.File, code.HasSnippets = file.Name, file.Name == code.Files[0] && target != model.InfraManager
	if job.IsOwn(target) {
		code.IsOwn, code.HasSnippets = true, true
		code.ChangedFiles = len(engine.WithCode(job.Scope.Project.Own, result.Files).Saved)
	}
	if !file.IsText() {
		code.Unshown = unshown(file)
		return code, source.File{Name: file.Name}
	}
	for _, html := range highlight.Lines(file.Name, strings.ReplaceAll(strings.TrimPrefix(file.Text, "\uFEFF"), "\r\n", "\n")) {
		code.Lines = append(code.Lines, templates.CodeLine{HTML: html})
	}
	markLines(code.Lines, file.Spans, result.problems)
	return code, file
}

// unshown stands in place of a carried file that is binary or large.
func unshown(file source.File) string {
	what, size := "This file is not text", english.Count(int(file.Size), "byte")
	if file.Size > carry.MaxShown {
		what, size = "This file is too large to show", fmt.Sprintf("%.1f MB", float64(file.Size)/(1<<20))
	}
	return what + " (" + size + "). The download has it as it is."
}

// offerWayOut gives a note about a target that lacks a type a button to one that has them all.
func offerWayOut(note *editor.Problem, scope *model.Scope, target string, limits editor.Limits) {
	if other := editor.FirstWholeTarget(scope, offeredTargets(limits)...); other != "" && editor.FirstWholeTarget(scope, target) == "" {
		note.Action, note.Value, note.ActionLabel = editor.ChooseTarget, other, "Show "+model.TargetLabel(other)
	}
}

// markLines marks the first line of each thing that has a problem.
func markLines(lines []templates.CodeLine, spans []source.Span, diagnostics []model.Diagnostic) {
	if len(diagnostics) == 0 {
		return
	}
	firstLines := make(map[string]int, len(spans))
	for _, span := range spans {
		firstLines[span.Path.String()] = span.First
	}
	for _, d := range diagnostics {
		// An argument or an item may have no lines of its own, and then has those of its call or its list.
		path := d.Path
		for firstLines[path.String()] == 0 && path.IsField() && path.Last().IsIndex {
			path = path.Parent()
		}
		if first := firstLines[path.String()]; first >= 1 && first <= len(lines) && lines[first-1].Level != editor.ErrorLevel {
			lines[first-1].Level = editor.Level(d.Severity)
		}
	}
}
