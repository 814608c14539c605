// Package equivalence proves that Terraform code and its translation into one of Pulumi's languages deploy the same.
// OpenTofu applies the original on mock providers, and the translation runs on mocks that give the same answers.
// Only program.go calls the product, and only as a command does.
package equivalence

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/realcode"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
)

// Targets are the languages that are judged.
var Targets = []string{"typescript", "python", "go", "csharp", "java"}

// Outcome is how a folder came out in one target.
type Outcome string

// The outcomes.
const (
	Passed    Outcome = "passed"
	Refused   Outcome = "refused"    // Formwork gave an error
	Failed    Outcome = "failed"     // the formatter, the checker or the run did
	Differs   Outcome = "differs"    // it deploys something else
	NotJudged Outcome = "not judged" // the original does not apply, or a provider has no SDK
)

// Outcomes lists them as a report does.
var Outcomes = []Outcome{Passed, Refused, Failed, Differs, NotJudged}

// IsFault reports whether the outcome fails a run, whatever the rates are.
func (o Outcome) IsFault() bool { return o == Failed || o == Differs }

// Result is one folder in one target.
type Result struct {
	Name    string
	Outcome Outcome
	Details []string
	// Program is what Formwork wrote, with what it was run on.
	Program judge.Program
	// Compared counts the scalars that were equal, and Dependencies the ones that were required.
	Compared, Dependencies int
}

// Judge has what all folders share.
type Judge struct {
	Originals realcode.Judge
	Catalog   *catalog.Catalog
	Partners  *Partners
	Cache     toolbox.Cache
	// SDKTypes are further Terraform types for generated SDKs, so that runs on different samples share their builds.
	SDKTypes []string
	// Progress is told of each batch.
	Progress func(string)
}

// Case is a folder with what OpenTofu made of it.
type Case struct {
	Name     string
	original *original
	// unjudged says why there is nothing to compare with.
	unjudged []string
	written  map[string]written
}

// Prepare applies a folder under mocks, and has Formwork translate it.
func (j Judge) Prepare(ctx context.Context, folder realcode.Folder, targets []string) (Case, error) {
	c, err := j.Generate(folder, targets)
	if err == nil {
		c.original, c.unjudged, err = j.apply(ctx, folder)
	}
	return c, err
}

// Generate is Prepare without OpenTofu, which is enough for Refusals.
func (j Judge) Generate(folder realcode.Folder, targets []string) (Case, error) {
	written, err := write(j.Catalog, folder.Dir(), targets)
	return Case{Name: folder.Name, written: written}, err
}

// Refusals returns Formwork's errors, or its crash.
func (c Case) Refusals(target string) []string {
	return slices.Concat(c.written[target].crash, c.written[target].errors)
}

// Run returns a result for each case, in order.
func (j Judge) Run(ctx context.Context, target string, cases []Case) ([]Result, error) {
	results := make([]Result, len(cases))
	var trials []*trial
	for i, c := range cases {
		code, result := c.written[target], &results[i]
		result.Name, result.Program = c.Name, code.Program
		switch {
		case code.crash != nil:
			result.Outcome, result.Details = Failed, code.crash
		case code.errors != nil:
			result.Outcome, result.Details = Refused, code.errors
		case c.unjudged != nil:
			result.Outcome, result.Details = NotJudged, c.unjudged
		default:
			settings, err := configure(&result.Program, c.original)
			if err != nil {
				result.Outcome, result.Details = Failed, []string{"the configuration cannot be read: " + err.Error()}
				continue
			}
			result.Program.Mocks = c.original.answers()
			trials = append(trials, &trial{original: c.original, settings: settings, result: result})
		}
	}
	if err := j.runAll(ctx, target, trials); err != nil {
		return nil, err
	}
	for _, t := range trials {
		t.decide(target)
	}
	return results, nil
}

// trial is a program on its way through a toolchain.
type trial struct {
	original *original
	settings defaultSettings
	result   *Result
	verdict  *judge.Verdict
}

func (t *trial) decide(target string) {
	r, verdict := t.result, t.verdict
	var failure []string
	if verdict.Failed != "" {
		failure = []string{fmt.Sprintf("%s: %s", verdict.Failed, strings.TrimSpace(verdict.Message))}
	}
	switch {
	case verdict.SDKFault:
		r.Outcome, r.Details = NotJudged, failure
		return
	case failure != nil && verdict.Failed != judge.Format:
		r.Outcome, r.Details = Failed, failure
		return
	}
	c := t.original.compare(target, verdict.Deployment, t.settings)
	r.Outcome, r.Details, r.Compared, r.Dependencies = Passed, slices.Concat(c.differences, failure), c.scalars, c.dependencies
	if len(c.differences) > 0 {
		r.Outcome = Differs
	} else if failure != nil {
		r.Outcome = Failed
	}
}
