// Package runner generates each case, has it judged, and decides what the verdict means.
package runner

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"

	"formwork/conformance/convert"
	"formwork/conformance/expect"
	"formwork/conformance/judge"
	"formwork/conformance/sdk"
	"formwork/conformance/suite"
	"formwork/conformance/toolbox"
	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Author is who wrote a program.
type Author string

// The authors.
const (
	Formwork  Author = "Formwork"
	Converter Author = "Pulumi's converter"
)

// Runner judges one author's programs for one target.
type Runner struct {
	Target string
	Author Author
	Judge  judge.Judge
	Cache  toolbox.Cache
	// Scratch holds a folder for each batch while it is judged, and afterwards too with Keep.
	Scratch string
	Keep    bool
	// Store, when set, saves verdicts and answers from them.
	Store *Store
	// Emit, when set, stands in for Formwork's emitters.
	Emit func(scope *model.Scope, target string) source.Result
}

// trial is a case on its way through the runner.
type trial struct {
	suite.Case
	program     judge.Program
	want        judge.Deployment
	diagnostics []model.Diagnostic
	// verdict is set early when there is no program to judge.
	verdict *judge.Verdict
}

// Run returns a result for each case that the target has a provider for.
func (r *Runner) Run(ctx context.Context, batch suite.Batch) ([]Result, error) {
	packages, err := batch.Packages()
	if err != nil {
		return nil, err
	}
	trials, err := r.prepare(batch, packages)
	if err != nil {
		return nil, err
	}
	if err := r.judge(ctx, trials, judge.Batch{Packages: packages, AsDownloaded: batch.AsDownloaded, Cache: r.Cache}); err != nil {
		return nil, err
	}
	results := make([]Result, len(trials))
	for i, t := range trials {
		results[i] = r.decide(t)
	}
	return r.narrowSDKFaults(ctx, batch, results)
}

// Generate writes Formwork's code for each case and runs no toolchain, so it shows only what Formwork
// refuses. It leaves out the controls, which test the judges.
func (r *Runner) Generate(batch suite.Batch) ([]Result, error) {
	trials, err := r.prepare(batch, nil)
	var results []Result
	for _, t := range trials {
		switch {
		case t.Control != nil:
		case t.verdict != nil && !model.HasErrors(t.diagnostics):
			results = append(results, r.decide(t))
		default:
			results = append(results, r.result(t, Unjudged, "", nil))
		}
	}
	return results, err
}

func (r *Runner) prepare(batch suite.Batch, packages []*sdk.Package) (trials []*trial, err error) {
	var loader sdk.Loader
	if r.Author == Converter {
		if loader, err = sdk.NewLoader(packages); err != nil {
			return nil, err
		}
	}
	for i, c := range batch.Cases {
		printed, expected := c.Scope, expect.Of(c.Scope)
		if c.Control != nil {
			printed = c.Control.Printed
			expected.Config = expect.Of(printed).Config
		}
		t := &trial{Case: c, want: expected.Deployment, program: judge.Program{
			ID: "p" + strconv.Itoa(i), Project: c.Scope.Project.Name, Config: expected.Config, Mocks: expected.Mocks, Scope: c.Scope,
		}}
		if translator, ok := r.Judge.(judge.Translator); ok {
			printed, t.program.Scope = translator.Adapt(printed), translator.Adapt(c.Scope)
			surroundings := t.program
			surroundings.Files = expected.Files
			if t.want, ok = translator.Translate(surroundings); !ok {
				continue
			}
		}
		if err := r.write(t, printed, loader); err != nil || len(t.program.Files) == 0 {
			t.verdict = &judge.Verdict{Failed: judge.Check, Message: fmt.Sprint("no program was written: ", err)}
		} else if c.Control != nil {
			t.program.Files[0].Text += c.Control.Garbage
		}
		t.program.Files = append(t.program.Files, expected.Files...)
		trials = append(trials, t)
	}
	return trials, nil
}

func (r *Runner) write(t *trial, scope *model.Scope, loader sdk.Loader) (err error) {
	if r.Author == Converter {
		t.program.Files, err = convert.Program(codegen.Generate(scope, model.YAMLSource).Files[0].Text, r.Target, loader)
		return err
	}
	emit := r.Emit
	if emit == nil {
		emit = codegen.Generate
	}
	generated := emit(scope, r.Target)
	for _, file := range generated.Files {
		t.program.Files = append(t.program.Files, judge.File{Name: file.Name, Text: file.Text})
	}
	t.diagnostics = generated.Diagnostics
	return nil
}

// judge gives each trial its verdict, from the store or else from the toolchain.
func (r *Runner) judge(ctx context.Context, trials []*trial, batch judge.Batch) (err error) {
	store := r.Store.forBatch(batch)
	var open []*trial
	for _, t := range trials {
		if t.verdict == nil {
			t.verdict = store.Load(t.program)
		}
		if t.verdict == nil {
			open, batch.Programs = append(open, t), append(batch.Programs, t.program)
		}
	}
	if len(open) == 0 {
		return nil
	}
	if batch.Scratch, err = os.MkdirTemp(r.Scratch, r.Target+"-"); err != nil {
		return err
	}
	if !r.Keep {
		defer os.RemoveAll(batch.Scratch)
	}
	verdicts, err := r.Judge.Judge(ctx, batch)
	switch {
	case ctx.Err() != nil: // an interrupted tool looks like a failed program
		return ctx.Err()
	case err != nil:
		return err
	case len(verdicts) != len(open):
		return fmt.Errorf("the judge gave %d verdicts on %d programs", len(verdicts), len(open))
	}
	for i, t := range open {
		t.verdict = &verdicts[i]
		if err := store.Save(t.program, t.verdict); err != nil {
			return err
		}
	}
	return nil
}

// narrowSDKFaults judges the cases of a faulty SDK again on smaller SDKs, until each fault is left
// with the resource that causes it.
func (r *Runner) narrowSDKFaults(ctx context.Context, batch suite.Batch, results []Result) ([]Result, error) {
	var settled []Result
	var resources [][]suite.Case
	for _, result := range results {
		switch last := len(resources) - 1; {
		case result.Outcome != SDKFault || !result.Case.IsFromCorpus():
			settled = append(settled, result)
		case last >= 0 && firstType(resources[last][0]) == firstType(result.Case):
			resources[last] = append(resources[last], result.Case)
		default:
			resources = append(resources, []suite.Case{result.Case})
		}
	}
	if len(resources) == 0 || len(resources) == 1 && len(settled) == 0 {
		return results, nil
	}
	for _, half := range [][][]suite.Case{resources[:len(resources)/2], resources[len(resources)/2:]} {
		var cases []suite.Case
		for _, resource := range half {
			cases = append(cases, resource...)
		}
		again, err := r.Run(ctx, batch.With(cases))
		if err != nil {
			return nil, err
		}
		settled = append(settled, again...)
	}
	return settled, nil
}

func firstType(c suite.Case) string { return c.Scope.Project.Resources[0].Type }

// Shrink returns the result of a smaller project that fails at the same stage.
func (r *Runner) Shrink(ctx context.Context, batch suite.Batch, failed Result, rounds int) Result {
	suite.Shrink(failed.Case, rounds, func(candidates []suite.Case) int {
		results, _ := r.Run(ctx, batch.With(candidates)) // if the judge breaks, the larger failure still stands
		for _, result := range results {
			if result.Outcome == Failed && result.Stage == failed.Stage {
				failed = result
				return slices.IndexFunc(candidates, func(c suite.Case) bool { return c.Scope == result.Case.Scope })
			}
		}
		return -1
	})
	return failed
}
