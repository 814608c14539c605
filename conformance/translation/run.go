package translation

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
)

// Outcome is what became of a case.
type Outcome string

// The outcomes. The last two fail a run.
const (
	Equal   Outcome = "equal"
	Refused Outcome = "refused" // Formwork reports an error
	Differs Outcome = "differs"
	Broken  Outcome = "broken" // the code is not formatted, does not compile or does not run
)

// Result is a case in one language.
type Result struct {
	Case
	Outcome Outcome
	Message string
	// Code is what was generated for a case that differs or is broken, and Folder has its project.
	Code, Folder string
}

// Runner judges cases in one language, once.
type Runner struct {
	Target string
	// Judge may be nil. Then only the cases that get no code have a result.
	Judge judge.Judge
	Cache toolbox.Cache
	Mocks []judge.Mock
	// Failures is the folder that gets a project for each case that fails.
	Failures string
	// AnyLayout does not hold the formatter's verdict against a program.
	AnyLayout bool

	types    *catalog.Catalog
	scratch  string
	results  []Result
	suspects []suspect
}

// perProject keeps Java's main method under the 64 kB that a method may have.
const perProject = 120

// Run returns a result for each case. A project that fails as a whole is split until each failure is one case's.
func (r *Runner) Run(ctx context.Context, cases []Case) (_ []Result, err error) {
	if r.scratch, err = os.MkdirTemp("", "formwork-expressions-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(r.scratch)
	// The catalog is empty, so that only what is built in counts.
	r.types = catalog.Open(filepath.Join(r.scratch, "catalog"))
	for groups := slices.Collect(slices.Chunk(cases, perProject)); len(groups) > 0; {
		projects, err := r.translate(groups)
		if err != nil {
			return nil, err
		}
		if groups, err = r.judge(ctx, projects); err != nil {
			return nil, err
		}
	}
	err = r.blameGroups()
	return r.results, err
}

// translate returns projects of the cases that Formwork has no error for.
func (r *Runner) translate(groups [][]Case) (projects []*project, _ error) {
	for ; len(groups) > 0; groups = groups[1:] {
		p := newProject(groups[0])
		refusals, err := p.translate(r.types, r.Target, r.scratch)
		switch {
		case err != nil && len(p.cases) > 1:
			groups = append(groups, p.split("")...)
		case err != nil:
			if err := r.fail(p, p.cases[0], Broken, err.Error()); err != nil {
				return nil, err
			}
		case len(refusals) == 0:
			projects = append(projects, p)
		default:
			var rest []Case
			for _, c := range p.cases {
				if message, isRefused := refusals[c.Name]; isRefused {
					r.results = append(r.results, Result{Case: c, Outcome: Refused, Message: message})
				} else {
					rest = append(rest, c)
				}
			}
			if len(rest) > 0 {
				groups = append(groups, rest)
			}
		}
	}
	return projects, nil
}

// judge returns the groups of cases that need another round.
func (r *Runner) judge(ctx context.Context, projects []*project) (again [][]Case, err error) {
	verdicts, err := r.verdicts(ctx, projects)
	for i, verdict := range verdicts {
		p, message := projects[i], string(verdict.Failed)+": "+strings.TrimSpace(verdict.Message)
		switch {
		case verdict.Failed == "", verdict.Failed == judge.Format && r.AnyLayout:
			for _, c := range p.cases {
				if found := difference(c, verdict.Deployment); found != "" {
					err = errors.Join(err, r.fail(p, c, Differs, found))
				} else {
					r.results = append(r.results, Result{Case: c, Outcome: Equal})
				}
			}
		case len(p.cases) == 1:
			err = errors.Join(err, r.fail(p, p.cases[0], Broken, message))
		default:
			again = append(again, p.split(verdict.Message)...)
			r.suspects = append(r.suspects, suspect{p, message})
		}
	}
	return again, err
}

func (r *Runner) verdicts(ctx context.Context, projects []*project) ([]judge.Verdict, error) {
	if len(projects) == 0 || r.Judge == nil {
		return nil, nil
	}
	random, err := randomPackage(r.types)
	if err != nil {
		return nil, err
	}
	batch := judge.Batch{Packages: []*sdk.Package{random}, Cache: r.Cache, AnyLayout: r.AnyLayout}
	for i, p := range projects {
		batch.Programs = append(batch.Programs, p.program("p"+strconv.Itoa(i), r.Mocks))
	}
	if batch.Scratch, err = os.MkdirTemp(r.scratch, "batch-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(batch.Scratch)
	verdicts, err := r.Judge.Judge(ctx, batch)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return verdicts, nil
}

func (r *Runner) fail(p *project, c Case, outcome Outcome, message string) error {
	result := Result{Case: c, Outcome: outcome, Message: message, Code: p.codeOf(c), Folder: filepath.Join(r.Failures, p.cases[0].Name)}
	r.results = append(r.results, result)
	if c.IsControl() && outcome == Differs {
		return nil
	}
	return p.save(result.Folder)
}

// suspect is a project of several cases that failed.
type suspect struct {
	*project
	message string
}

// blameGroups fails a project of which no case is broken by itself, as when two cases get one name.
func (r *Runner) blameGroups() error {
	for _, s := range slices.Backward(r.suspects) {
		if slices.ContainsFunc(r.results, func(result Result) bool { return result.Outcome == Broken && slices.Contains(s.cases, result.Case) }) {
			continue
		}
		r.results = slices.DeleteFunc(r.results, func(result Result) bool { return result.Case == s.cases[0] })
		if err := r.fail(s.project, s.cases[0], Broken, "only together with the other cases of its project, "+s.message); err != nil {
			return err
		}
	}
	return nil
}
