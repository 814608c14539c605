package editor

import (
	"slices"

	"formwork/internal/check"
	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/secrets"
	"formwork/internal/validate"
)

// problems holds the diagnostics by where they come from, so that an edit re-checks only what rests on it.
type problems struct {
	structure []model.Diagnostic
	items     []itemProblems
	// These span items, and are found anew on every edit.
	inKept, deployment, secrets []model.Diagnostic
	unchecked                   check.Unchecked
	generated                   []model.Diagnostic

	info   *check.Info
	parsed check.Cache
	memo   validate.Memo
	// users holds the items that refer to each, by the text of their paths. It is filled when it is first needed.
	users map[string][]string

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
	p.info, p.items = check.New(e.scope, check.Surroundings{Cache: &p.parsed}), nil
	p.checkStructure(e)
	p.checkAcrossItems(e)
	for _, item := range e.project.Items(model.Sections...) {
		if !e.isLoading(item) {
			p.items = append(p.items, itemProblems{item, validate.Item(p.info, item, p.memo)})
		}
	}
}

// checkStructure is for any edit but one of literal text.
func (p *problems) checkStructure(e *Editor) {
	p.structure, p.memo, p.users = validate.Structure(e.scope), validate.Memo{}, nil
}

// checkSelected is for an edit of the selected item's values. It checks that item and those that rest on it.
func (p *problems) checkSelected(e *Editor) {
	affected, isFollowed := p.info.Follow(e.scope, e.selected)
	if !isFollowed {
		p.checkAll(e)
		return
	}
	p.checkAcrossItems(e)
	// Options and other settings can refer to an item too, and package check does not read those.
	stale := e.dependents()
	for _, item := range affected {
		stale[item.String()] = true
	}
	for i := range p.items {
		if item := p.items[i].item; stale[item.String()] {
			p.items[i].diagnostics = validate.Item(p.info, item, p.memo)
		}
	}
}

func (p *problems) checkAcrossItems(e *Editor) {
	p.inKept, p.deployment, p.unchecked = p.info.Problems(nil), validate.Deployment(e.scope), p.info.Unchecked()
	p.parsed.Finder().Remember(p.info.Secrets())
	p.secrets = slices.DeleteFunc(slices.Clone(p.info.Secrets().Warnings), func(d model.Diagnostic) bool { return e.isLoading(d.Path) })
}

// collect indexes the diagnostics, and returns the paths at or above which they differ from last time.
func (p *problems) collect(e *Editor) (changed map[string]bool) {
	before := p.byPath
	p.all, p.byPath, p.within = slices.Concat(p.structure, p.inKept, p.deployment), map[string][]model.Diagnostic{}, map[string]Tally{}
	for _, item := range p.items {
		p.all = append(p.all, item.diagnostics...)
	}
	advised, generated := secrets.Advised(p.secrets, p.generated)
	p.all = e.limits.Relevant(e.project, slices.Concat(p.all, advised, e.project.NotYetSaid(generated, p.all)))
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
