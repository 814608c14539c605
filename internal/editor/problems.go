package editor

import (
	"slices"

	"formwork/internal/check"
	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/validate"
)

// problems holds the diagnostics by where they come from, so that typing re-checks one item.
type problems struct {
	structure []model.Diagnostic
	// deployment spans two resources, and is cheap enough to find on every edit.
	deployment []model.Diagnostic
	items      []itemProblems
	// secrets follow references, so they are found in all of the project on every edit.
	secrets   []model.Diagnostic
	generated []model.Diagnostic
	memo      validate.Memo
	info      *check.Info
	// unchecked is counted with all else, since typing literal text does not change it.
	unchecked check.Unchecked
	parsed    check.Cache

	// What collect derives from those.
	all    []model.Diagnostic
	byPath map[string][]model.Diagnostic
	// within counts the diagnostics at each path and inside it.
	within map[string]Tally
}

type itemProblems struct {
	item        model.Path
	diagnostics []model.Diagnostic
}

// Tally counts diagnostics.
type Tally struct{ Errors, Warnings, Missing int }

// Total counts all kinds together.
func (t Tally) Total() int { return t.Errors + t.Warnings + t.Missing }

// Level is the gravest kind that the tally has.
func (t Tally) Level() Level {
	switch {
	case t.Errors > 0:
		return ErrorLevel
	case t.Missing > 0:
		return MissingLevel
	case t.Warnings > 0:
		return WarningLevel
	}
	return ""
}

// Level says how loudly a message is shown.
type Level string

// The levels.
const (
	ErrorLevel   Level = "error"
	WarningLevel Level = "warning"
	MissingLevel Level = "missing"
	NoteLevel    Level = "note"
)

func levelOf(d model.Diagnostic) Level {
	switch {
	case d.Severity == model.Warning:
		return WarningLevel
	case d.Missing:
		return MissingLevel
	}
	return ErrorLevel
}

func (t Tally) with(d model.Diagnostic) Tally {
	switch levelOf(d) {
	case WarningLevel:
		t.Warnings++
	case MissingLevel:
		t.Missing++
	default:
		t.Errors++
	}
	return t
}

func (p *problems) checkAll(e *Editor) {
	p.structure, p.deployment, p.items = validate.Structure(e.scope), validate.Deployment(e.scope), nil
	p.memo, p.info = validate.Memo{}, check.New(e.scope, check.Surroundings{Cache: &p.parsed})
	p.structure = append(p.structure, p.info.Problems(nil)...)
	p.unchecked = p.info.Unchecked()
	p.checkSecrets(e)
	for _, item := range e.project.Items(model.Sections...) {
		if !e.isLoading(item) {
			p.items = append(p.items, itemProblems{item, validate.Item(p.info, item, p.memo)})
		}
	}
}

func (p *problems) checkSelected(e *Editor) {
	p.deployment = validate.Deployment(e.scope)
	p.info = check.New(e.scope, check.Surroundings{Cache: &p.parsed})
	p.checkSecrets(e)
	// Others may read the text back as one of the resource's attributes.
	affected := e.dependents()
	for i := range p.items {
		if item := p.items[i].item; affected[item.String()] {
			p.items[i].diagnostics = validate.Item(p.info, item, p.memo)
		}
	}
}

func (p *problems) checkSecrets(e *Editor) {
	p.secrets = slices.DeleteFunc(slices.Clone(p.info.Secrets().Warnings), func(d model.Diagnostic) bool { return e.isLoading(d.Path) })
}

// collect indexes the diagnostics, and returns the paths at or above which they differ from last time.
func (p *problems) collect(e *Editor) (changed map[string]bool) {
	before := p.byPath
	p.all, p.byPath, p.within = slices.Concat(p.structure, p.deployment), map[string][]model.Diagnostic{}, map[string]Tally{}
	for _, item := range p.items {
		p.all = append(p.all, item.diagnostics...)
	}
	p.all = e.limits.Relevant(e.project, slices.Concat(p.all, p.secrets, e.project.NotYetSaid(p.generated, p.all)))
	for _, d := range p.all {
		key := d.Path.String()
		p.byPath[key] = append(p.byPath[key], d)
		for end := range len(d.Path) + 1 {
			holder := d.Path[:end].String()
			p.within[holder] = p.within[holder].with(d)
		}
	}
	changed = map[string]bool{}
	for _, side := range []map[string][]model.Diagnostic{before, p.byPath} {
		for key, diagnostics := range side {
			if !slices.EqualFunc(before[key], p.byPath[key], sameMessage) {
				for end := range len(diagnostics[0].Path) + 1 {
					changed[diagnostics[0].Path[:end].String()] = true
				}
			}
		}
	}
	return changed
}

func sameMessage(a, b model.Diagnostic) bool {
	return a.Message == b.Message && a.Severity == b.Severity
}

func messageOf(d model.Diagnostic) Message {
	message := Message{Level: levelOf(d), Text: prose.ForVisitors(d.Message), Path: d.Path.String()}
	if d.Fix != nil {
		message.Action, message.ActionLabel, message.Value = ApplyFix, d.Fix.Label, d.Fix.Label
	}
	return message
}

// ProblemOf describes a diagnostic for a list, away from its field.
func ProblemOf(project *model.Project, d model.Diagnostic) Problem {
	return Problem{Message: messageOf(d), Place: project.Place(d.Path)}
}
