package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/english"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// Problem is a diagnostic as commands and the API report it.
type Problem struct {
	Severity model.Severity `json:"severity"`
	Message  string         `json:"message"`
	// Path is the place in the project file, and Place the same by name, as in `api.tags.team`.
	Path  string `json:"path"`
	Place string `json:"place"`
	model.Position
	Gap model.Gap `json:"gap,omitempty"`
	// When the problem is about only a part of an expression, Source is that expression and Within is the part.
	Source string          `json:"-"`
	Within model.TextRange `json:"-"`
}

// Sentence returns the message after its place.
func (p Problem) Sentence() string {
	if p.Place == "" {
		return p.Message
	}
	return p.Place + ": " + p.Message
}

// String spells the problem as `line:column: severity: message`.
func (p Problem) String() string {
	return fmt.Sprintf("%d:%d: %s: %s", p.Line, p.Column, p.Severity, p.Sentence())
}

// These bound a report. A module's own message can be of any length.
const (
	maxProblems = 1000
	maxText     = 4000
)

func clipped(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "…"
}

// Locate gives each diagnostic its position, and sorts them by that.
// If there are too many, it keeps the errors and then the gaps, and says how many it left out.
func (j *Job) Locate(diagnostics []model.Diagnostic) []Problem {
	if extra := len(diagnostics) - maxProblems; extra > 0 {
		diagnostics = slices.SortedStableFunc(slices.Values(diagnostics), func(a, b model.Diagnostic) int {
			return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.Gap, a.Gap))
		})
		diagnostics = append(diagnostics[:maxProblems], model.Warningf(nil, "The list leaves out %s.", english.Count(extra, "more problem")))
	}
	problems := make([]Problem, len(diagnostics))
	for i, d := range diagnostics {
		problems[i] = Problem{
			Severity: d.Severity, Message: clipped(d.Message), Gap: d.Gap,
			Path: d.Path.String(), Place: clipped(j.Scope.Project.Place(d.Path)), Position: j.document.Locate(d.Path),
		}
		if d.At != nil {
			problems[i].Position = *d.At
		} else if d.Within != nil && j.Scope.Project.ValueAt(d.Path).Is(model.Source) {
			problems[i].Source, problems[i].Within = j.Scope.Project.ValueAt(d.Path).Text, *d.Within
		}
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column) })
	return slices.Compact(problems) // the validator and a target can find the same
}

// InputProblem returns err as a problem when it is about the file that was read.
func InputProblem(err error) (Problem, bool) {
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok && syntax == err { //nolint:errorlint // a wrapped one is about a file in the catalog
		return Problem{Severity: model.Error, Message: syntax.Message, Position: syntax.Position}, true
	}
	tooLarge := Problem{Severity: model.Error, Message: fmt.Sprintf("The input is larger than %d MB.", importer.MaxSize>>20), Position: model.Position{Line: 1, Column: 1}}
	return tooLarge, errors.Is(err, importer.ErrTooLarge)
}

// CheckWith returns the checks' diagnostics, and what those of the generated code add to them.
func (j *Job) CheckWith(result source.Result) []model.Diagnostic {
	checks, ofTarget := secrets.Advised(j.Check(), result.Diagnostics)
	return slices.Concat(checks, j.Scope.Project.NotYetSaid(ofTarget, checks))
}
