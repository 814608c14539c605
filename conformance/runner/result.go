package runner

import (
	"slices"
	"strings"

	"formwork/conformance/expect"
	"formwork/conformance/judge"
	"formwork/conformance/pins"
	"formwork/conformance/suite"
	"formwork/internal/model"
)

// Outcome is what a verdict means for its case.
type Outcome = pins.Outcome

// The outcomes that a case of the suite can have.
const (
	Passed    = pins.Passed
	Diagnosed = pins.Diagnosed
	SDKFault  = pins.SDKFault
	Failed    = pins.Failed
	Unjudged  = pins.Unjudged
)

// Result is one case in one target.
type Result struct {
	Case    suite.Case
	Target  string
	Author  Author
	Outcome Outcome
	// Errors counts those that Formwork reported. A control's are meant, and do not count.
	Errors int
	// Stage is empty when the program ran.
	Stage   judge.Stage
	Message string
	Files   []judge.File
}

func (r *Runner) decide(t *trial) Result {
	verdict := *t.verdict
	if verdict.Failed == judge.Format && (r.Author == Converter || t.Control != nil) {
		verdict.Failed = ""
	}
	var differences []expect.Difference
	var lines []string
	if verdict.Failed != "" {
		lines = append(lines, string(verdict.Failed)+": "+strings.TrimSpace(verdict.Message))
	}
	if verdict.Failed == "" || verdict.Failed == judge.Format {
		differences = expect.Compare(t.want, verdict.Deployment)
	}
	for _, difference := range differences {
		lines = append(lines, difference.String())
	}
	outcome := r.outcome(t, verdict, differences)
	if outcome == Diagnosed {
		lines = nil
	}
	return r.result(t, outcome, verdict.Failed, lines)
}

func (r *Runner) result(t *trial, outcome Outcome, stage judge.Stage, lines []string) Result {
	result := Result{Case: t.Case, Target: r.Target, Author: r.Author, Outcome: outcome, Stage: stage}
	for _, diagnostic := range t.diagnostics {
		lines = append(lines, string(diagnostic.Severity)+" at "+t.Scope.Project.Place(diagnostic.Path)+": "+diagnostic.Message)
		if diagnostic.Severity == model.Error && t.Control == nil {
			result.Errors++
		}
	}
	if t.Control != nil {
		lines = slices.Insert(lines, 0, "this wrong program was not caught as it should be")
	}
	if outcome != Passed {
		result.Message, result.Files = strings.Join(lines, "\n"), t.program.Files
	}
	return result
}

// Outcomes returns Formwork's results in the form that pins have.
func Outcomes(results []Result) pins.Set {
	outcomes := pins.Set{}
	for _, result := range results {
		if result.Author == Formwork {
			outcomes[pins.Key{Case: result.Case.ID(), Target: result.Target}] = pins.Pin{Outcome: result.Outcome, Errors: result.Errors}
		}
	}
	return outcomes
}

// outcome lets an error excuse any failure of its program. The pins keep errors from spreading.
func (r *Runner) outcome(t *trial, verdict judge.Verdict, differences []expect.Difference) Outcome {
	_, translated := r.Judge.(judge.Translator)
	switch {
	// The other groups keep clear of known faults, so an SDK that is broken throughout fails the run.
	case verdict.SDKFault && (t.IsFromCorpus() || t.Group == suite.Awkward):
		return SDKFault
	case verdict.SDKFault, verdict.Failed == judge.Format:
		return Failed
	case t.Control != nil && t.Control.Refused:
		return passedIf(verdict.Failed == judge.Check)
	case t.Control != nil:
		return passedIf(len(differences) > 0)
	case verdict.Failed != "" && !model.HasErrors(t.diagnostics):
		return Failed
	}
	for _, difference := range differences {
		if !slices.ContainsFunc(t.diagnostics, func(d model.Diagnostic) bool {
			// Another engine's inputs have other names, so only an error is sure to be about this.
			return translated && d.Severity == model.Error || !translated && explains(t.Scope.Project, d, difference)
		}) {
			return Failed
		}
	}
	if len(differences) > 0 || model.HasErrors(t.diagnostics) {
		return Diagnosed
	}
	return Passed
}

func passedIf(caught bool) Outcome {
	if caught {
		return Passed
	}
	return Failed
}

// explains reports whether a diagnostic is about the input or output that differs, or a variable that it uses.
func explains(project *model.Project, diagnostic model.Diagnostic, difference expect.Difference) bool {
	place, value := placeOf(project, difference)
	if place == nil || len(diagnostic.Path) < 2 {
		return false
	}
	if name, _ := project.Item(diagnostic.Path); diagnostic.Path.InVariable() {
		return slices.ContainsFunc(value.References(), func(target model.Path) bool { return target[0].Key == *name })
	}
	aboutWholeItem := !diagnostic.Path.HasPrefix(model.ValuePath(place)) && diagnostic.Path.HasPrefix(place[:2])
	return diagnostic.Path.HasPrefix(place) || aboutWholeItem && diagnostic.Severity == model.Error
}

func placeOf(project *model.Project, difference expect.Difference) (model.Path, *model.Value) {
	for i, resource := range project.Resources {
		if resource.StateName() == difference.Resource {
			input := difference.Path[:min(1, len(difference.Path))]
			return model.ValuePath(model.ItemPath(model.ResourcesKey, i)).Join(input), resource.Inputs.At(input)
		}
	}
	for i, output := range project.Outputs {
		if difference.Resource == "" && len(difference.Path) > 0 && output.Name == difference.Path[0].Key {
			return model.ValuePath(model.ItemPath(model.OutputsKey, i)), output.Value
		}
	}
	return nil, nil
}
