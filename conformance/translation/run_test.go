package translation

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/judge"
)

// fussy runs nothing. It refuses a program that has all the words of any of its dislikes, and has each output of the others be "fine".
type fussy struct{ dislikes [][]string }

func (fussy) Describe() judge.Description { return judge.Description{} }

func (f fussy) Judge(_ context.Context, batch judge.Batch) (verdicts []judge.Verdict, _ error) {
	for _, program := range batch.Programs {
		code := program.Files[0].Text
		verdict := judge.Verdict{Deployment: judge.Deployment{Outputs: map[string]any{}}}
		for _, name := range caseName.FindAllString(code, -1) {
			verdict.Outputs[name] = "fine"
		}
		for _, words := range f.dislikes {
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(code, word) }) {
				verdict = judge.Verdict{Failed: judge.Check, Message: "line 1: no"}
			}
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts, nil
}

func outcomes(t *testing.T, dislikes [][]string, cases []Case) map[string]Outcome {
	t.Helper()
	r := Runner{Target: "python", Judge: fussy{dislikes}, Failures: t.TempDir()}
	results, err := r.Run(t.Context(), cases)
	if err != nil || len(results) != len(cases) {
		t.Fatalf("%d results for %d cases: %v", len(results), len(cases), err)
	}
	others := map[string]Outcome{}
	for _, result := range results {
		if result.Outcome != Equal {
			others[result.Name] = result.Outcome
		}
	}
	return others
}

func plainCases() (cases []Case) {
	for i := range 20 {
		cases = append(cases, Case{Name: fmt.Sprint("random", i), Source: fmt.Sprintf(`"word-%d-"`, i), Want: answer{JSON: `"fine"`}})
	}
	return cases
}

func TestOneFailureHidesNoOther(t *testing.T) {
	cases := plainCases()
	cases[4].Want.JSON, cases[5].Source = `"other"`, `nope(1)`
	got := fmt.Sprint(outcomes(t, [][]string{{"word-3-"}, {"word-17-"}}, cases))
	if want := "map[random17:broken random3:broken random4:differs random5:refused]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCasesThatFailOnlyTogetherFailTheRun(t *testing.T) {
	if got := outcomes(t, [][]string{{"word-3-", "word-17-"}}, plainCases()); got["random0"] != Broken {
		t.Errorf("got %v", got)
	}
}

func TestEachResultOfArithmeticIsRounded(t *testing.T) {
	got, err := rounded(`"${pow(2, 1 / 3) * 2}" == max(1)`)
	want := strings.NewReplacer("<", `(0 + jsondecode(format("%.15g", `, ">", ")))").Replace(`"${<<pow(2, <1 / 3>)> * 2>}" == max(1)`)
	if err != nil || got != want {
		t.Errorf("got %s, want %s: %v", got, want, err)
	}
}
