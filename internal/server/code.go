package server

import (
	"encoding/json"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"formwork/internal/codegen/source"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/highlight"
	"formwork/internal/model"
	"formwork/web/templates"
)

type codeReply struct {
	HTML   string        `json:"html"`
	Chunks []string      `json:"chunks"`
	Text   string        `json:"text"`
	Spans  []source.Span `json:"spans"`
	// Diagnostics are those that the browser cannot find itself.
	Diagnostics []model.Diagnostic `json:"diagnostics"`
	// Slug names the files that the page saves.
	Slug string `json:"slug"`
}

func (s *server) code(c echo.Context) error {
	job, result, err := s.generateBody(c)
	if err != nil {
		return err
	}
	code, file := codePane(job, c.QueryParam("target"), result, c.QueryParam("file"))
	html, err := templ.ToGoHTML(c.Request().Context(), templates.CodeParts(code))
	if err != nil {
		return err
	}
	// Escaping each < would double the reply, which is never put in a page as it is.
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	return encoder.Encode(codeReply{
		HTML: string(html), Chunks: append([]string{}, code.Chunks()...), Text: file.Text, Slug: job.Scope.Project.Slug(),
		Spans: append([]source.Span{}, file.Spans...), Diagnostics: append(append([]model.Diagnostic{}, job.CheckConditions()...), result.Diagnostics...),
	})
}

// maxNotes keeps the code in sight. The problems list has the rest.
const maxNotes = 5

// codePane shows the file with that name, or else the main one.
func codePane(job *engine.Job, target string, result source.Result, name string) (templates.Code, source.File) {
	var code templates.Code
	for _, d := range result.Diagnostics[:min(len(result.Diagnostics), maxNotes)] {
		code.Notes = append(code.Notes, editor.ProblemOf(job.Scope.Project, d))
	}
	if deployment, _ := job.Scope.Deployment(); target == model.InfraManager && deployment == nil {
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
	code.File = file.Name
	for _, html := range highlight.Lines(file.Name, file.Text) {
		code.Lines = append(code.Lines, templates.CodeLine{HTML: html})
	}
	markLines(code.Lines, file.Spans, append(job.Check(), result.Diagnostics...))
	return code, file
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
		if first := firstLines[d.Path.String()]; first >= 1 && first <= len(lines) && lines[first-1].Level != editor.ErrorLevel {
			lines[first-1].Level = editor.Level(d.Severity)
		}
	}
}
