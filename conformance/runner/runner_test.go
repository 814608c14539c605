package runner_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/judge/yaml"
	"formwork/conformance/runner"
	"formwork/conformance/suite"
	"formwork/conformance/toolbox"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/model"
)

// tampering is the YAML judge with a fault put in.
type tampering func(judge.Batch, judge.Program, *judge.Verdict)

func (tampering) Describe() judge.Description { return judge.Description{} }

func (change tampering) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	verdicts, err := yaml.Judge{}.Judge(ctx, batch)
	for i := range verdicts {
		change(batch, batch.Programs[i], &verdicts[i])
	}
	return verdicts, err
}

func newRunner(t *testing.T, change tampering) *runner.Runner {
	return &runner.Runner{Target: "yaml", Author: runner.Formwork, Judge: change, Scratch: t.TempDir()}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func repository(t *testing.T) *suite.Repository {
	return must(suite.Open(codegentest.Root(), t.TempDir()))
}

func only(batch suite.Batch, prefixes ...string) suite.Batch {
	return batch.With(slices.DeleteFunc(slices.Clone(batch.Cases), func(c suite.Case) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(c.ID(), prefix) })
	}))
}

func TestControlsFailAJudgeThatSeesNothingWrong(t *testing.T) {
	batch := only(must(repository(t).OnBuiltInSchemas()), suite.Controls)
	var right judge.Verdict
	example := suite.Case{Scope: batch.Cases[0].Scope}
	must(newRunner(t, func(_ judge.Batch, _ judge.Program, v *judge.Verdict) { right = *v }).Run(t.Context(), batch.With([]suite.Case{example})))
	for outcome, change := range map[runner.Outcome]tampering{
		runner.Passed: func(judge.Batch, judge.Program, *judge.Verdict) {},
		runner.Failed: func(_ judge.Batch, _ judge.Program, v *judge.Verdict) { *v = right },
	} {
		results := must(newRunner(t, change).Run(t.Context(), batch))
		if tally := runner.Count(results, runner.Formwork, "yaml", suite.Controls); tally[outcome] != 5 {
			t.Errorf("want 5 %s, got %v", outcome, tally)
		}
	}
}

func TestADiagnosticExcusesOnlyItsOwnInput(t *testing.T) {
	batch := only(must(repository(t).OnTestSchemas(0, 0)), "awkward/numbers-past-53-bits")
	for want, change := range map[runner.Outcome]tampering{
		runner.Diagnosed: func(judge.Batch, judge.Program, *judge.Verdict) {},
		runner.Failed:    func(_ judge.Batch, _ judge.Program, v *judge.Verdict) { v.Resources[0].Inputs["text"] = "extra" },
	} {
		if got := must(newRunner(t, change).Run(t.Context(), batch))[0]; got.Outcome != want {
			t.Errorf("want %s, got %s", want, got.Describe(5))
		}
	}
}

func TestShrinkingLeavesOnlyTheCause(t *testing.T) {
	batch := only(must(repository(t).OnTestSchemas(1, 8)), suite.Random)
	r := newRunner(t, func(_ judge.Batch, program judge.Program, v *judge.Verdict) {
		if strings.Contains(program.Files[0].Text, "type: shapes:Source") {
			v.Failed = judge.Run
		}
	})
	largest := slices.MaxFunc(must(r.Run(t.Context(), batch)), func(a, b runner.Result) int {
		return len(a.Case.Scope.Project.Resources) - len(b.Case.Scope.Project.Resources)
	})
	small := r.Shrink(t.Context(), batch, largest, 10)
	items := small.Case.Scope.Project.Items(model.VariablesKey, model.ResourcesKey, model.OutputsKey)
	if small.Outcome != runner.Failed || len(items) != 1 || len(largest.Case.Scope.Project.Resources) < 3 {
		t.Errorf("shrank to %v:\n%s", items, small.Files[0].Text)
	}
}

func TestAnSDKFaultIsNarrowedToItsResource(t *testing.T) {
	batch := only(must(repository(t).OnTestSchemas(0, 0)), "awkward/enums", "awkward/unions", "awkward/untyped", "awkward/map-keys")
	for i := range batch.Cases {
		batch.Cases[i].Group = suite.Corpus
	}
	r := newRunner(t, func(batch judge.Batch, _ judge.Program, v *judge.Verdict) {
		if slices.ContainsFunc(batch.Programs, func(p judge.Program) bool { return p.Project == "enums" }) {
			*v = judge.Verdict{Failed: judge.Check, SDKFault: true}
		}
	})
	tally := runner.Count(must(r.Run(t.Context(), batch)), runner.Formwork, "yaml", suite.Corpus)
	if tally[runner.SDKFault] != 1 || tally[runner.Passed] != len(batch.Cases)-1 {
		t.Errorf("got %v", tally)
	}
}

func TestStoreRepeatsOnlyWhatChanged(t *testing.T) {
	cache, source := toolbox.Cache(t.TempDir()), t.TempDir()
	batch := only(must(repository(t).OnTestSchemas(0, 0)), "awkward/secrets", "awkward/enums")
	judged := func(cases []suite.Case) (count int) {
		r := newRunner(t, func(judge.Batch, judge.Program, *judge.Verdict) { count++ })
		r.Store = must(runner.OpenStore(cache, "yaml", source, []string{"other"}))
		for _, result := range must(r.Run(t.Context(), batch.With(cases))) {
			if result.Outcome != runner.Passed {
				t.Error(result.Describe(5))
			}
		}
		return count
	}
	afterEditing := func(name string) int {
		if err := toolbox.WriteFiles(source, map[string][]byte{name: nil}); err != nil {
			t.Fatal(err)
		}
		return judged(batch.Cases)
	}
	got := []int{judged(batch.Cases[1:]), judged(batch.Cases), afterEditing("other/judge.go"), afterEditing("yaml/judge.go")}
	if want := []int{1, 1, 0, 2}; !slices.Equal(got, want) {
		t.Errorf("want %v programs judged, got %v", want, got)
	}
}
