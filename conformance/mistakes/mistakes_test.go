package mistakes_test

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/mistakes"
	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// draw takes each hidden value to be refused, since only a real provider could say.
func draw(t *testing.T, seed, total int) []mistakes.Mistake {
	t.Helper()
	folders, err := realcode.Find("testdata")
	must(t, err)
	code, err := source.Read(folders[0].Dir())
	must(t, err)
	drawn, err := mistakes.Draw(t.Context(), []*mistakes.Sample{{Folder: folders[0], Code: code}}, seed, total,
		func(context.Context, mistakes.Mistake) (bool, error) { return true, nil })
	must(t, err)
	return drawn
}

func TestTheSharesAddUpToAThousand(t *testing.T) {
	sum := 0
	for _, kind := range mistakes.Mix {
		sum += kind.Share
	}
	if sum != 1000 {
		t.Errorf("got %d", sum)
	}
}

func TestTheSeedDecidesTheMistakes(t *testing.T) {
	if first := fmt.Sprint(draw(t, 1, 60)); first != fmt.Sprint(draw(t, 1, 60)) || first == fmt.Sprint(draw(t, 2, 60)) {
		t.Error("the same seed must give the same mistakes, and another seed others")
	}
}

func TestEachKindAndPlaceIsDrawn(t *testing.T) {
	kinds, places := map[string]bool{}, map[mistakes.Place]bool{}
	for _, mistake := range draw(t, 1, 64) {
		kinds[mistake.Kind], places[mistake.Place] = true, true
		if string(mistake.Files()["main.tf"]) == string(mistake.Sample.Code.Files["main.tf"]) {
			t.Errorf("%s changes nothing", mistake)
		}
	}
	if len(kinds) != len(mistakes.Mix) || len(places) != 10 {
		t.Errorf("got only %v in %v", kinds, places)
	}
}

// checker is a stand-in for Formwork that gives the same diagnostic for a spoiled folder, or else for every folder.
func checker(severity string, onlySpoiled bool) realcode.Formwork {
	return func(_ context.Context, args []string, _ io.Reader, stdout, _ io.Writer) int {
		if severity == "" || onlySpoiled && strings.Contains(args[1], "testdata") {
			fmt.Fprint(stdout, `{"diagnostics": []}`)
		} else {
			fmt.Fprintf(stdout, `{"diagnostics": [{"severity": %q, "message": "Wrong."}]}`, severity)
		}
		return 0
	}
}

func try(t *testing.T, formwork realcode.Formwork, drawn []mistakes.Mistake) (results []mistakes.Result) {
	t.Helper()
	cache, err := toolbox.OpenCache()
	must(t, err)
	tofu, err := opentofu.Open(t.Context(), cache)
	must(t, err)
	sketched, err := realcode.Sketched(formwork, tofu)
	must(t, err)
	judge := mistakes.NewJudge(sketched, t.TempDir())
	if problems, err := judge.Validate(t.Context(), drawn[0].Sample.Folder); err != nil || len(problems) > 0 {
		t.Fatalf("the sample itself is refused: %v %v", problems, err)
	}
	for _, mistake := range drawn {
		result, err := judge.Try(t.Context(), mistake)
		must(t, err)
		results = append(results, result)
	}
	return results
}

func TestACheckerThatSaysNothingFails(t *testing.T) {
	// The first round has one mistake of each kind. OpenTofu does not see the three hidden values, nor two
	// mistakes that depend on a variable's value.
	got := mistakes.Count(try(t, checker("", false), draw(t, 1, len(mistakes.Mix))))
	want := map[mistakes.Outcome]int{mistakes.Missed: 16, mistakes.MissedByBoth: 3, mistakes.Unreported: 2}
	if !maps.Equal(got.Outcomes, want) || got.Holds() {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func TestAPlanMustConfirmWhatOnlyFormworkReports(t *testing.T) {
	drawn := slices.DeleteFunc(draw(t, 1, 64), func(m mistakes.Mistake) bool {
		return m.Kind != "text for a number or bool" || m.Place != mistakes.Conditional
	})
	got := map[string]mistakes.Outcome{}
	for _, result := range try(t, checker("error", true), drawn) {
		_, edit, _ := strings.Cut(result.String(), "delay_seconds: ")
		got[edit] = result.Outcome
	}
	// The default takes the first branch.
	if got[`90  =>  "several"`] != mistakes.OnlyOurs || got[`0  =>  "several"`] != mistakes.Unconfirmed {
		t.Errorf("got %v", got)
	}
}

func TestOnlyANewErrorCatchesAMistake(t *testing.T) {
	crashing := func(context.Context, []string, io.Reader, io.Writer, io.Writer) int { return 2 }
	for name, trial := range map[string]struct {
		formwork                realcode.Formwork
		caught, warned, crashes int
	}{
		"a new error":   {checker("error", true), 1, 0, 0},
		"an old error":  {checker("error", false), 0, 0, 0},
		"a new warning": {checker("warning", true), 0, 1, 0},
		"a crash":       {crashing, 0, 0, 1},
	} {
		got := mistakes.Count(try(t, trial.formwork, draw(t, 1, 1)))
		if got.Reported() != 1 || got.Outcomes[mistakes.Caught] != trial.caught || got.Warned != trial.warned || got.Crashes != trial.crashes || got.Holds() != (trial.caught == 1) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheBarIsNinetyFivePercentWithNothingUnconfirmed(t *testing.T) {
	for _, trial := range []struct {
		caught, missed, unconfirmed int
		holds                       bool
	}{{95, 5, 0, true}, {949, 51, 0, false}, {100, 0, 1, false}, {0, 0, 0, false}} {
		tally := mistakes.Tally{Outcomes: map[mistakes.Outcome]int{
			mistakes.Caught: trial.caught, mistakes.Missed: trial.missed, mistakes.Unconfirmed: trial.unconfirmed, mistakes.OnlyOurs: 50,
		}}
		if tally.Holds() != trial.holds {
			t.Errorf("%+v: got %t", trial, tally.Holds())
		}
	}
}

func TestAHiddenValueIsOnlyInItsVariablesFile(t *testing.T) {
	drawn := draw(t, 1, len(mistakes.Mix))
	mistake, dir := drawn[slices.IndexFunc(drawn, func(m mistakes.Mistake) bool { return m.Kind == "bad value in .tfvars" })], t.TempDir()
	must(t, mistake.Save(dir))
	code, err := source.Read(dir)
	must(t, err)
	bad := code.Items["tfvars.moved"].Node
	spoiled, err := os.ReadFile(filepath.Join(dir, "main.tf"))
	must(t, err)
	if bad.String() == code.Items["variable.moved"].Field("default").String() || !strings.Contains(string(spoiled), "var.moved") ||
		!strings.Contains(string(mistake.FilesWithValueInPlace()["main.tf"]), "= "+bad.String()) {
		t.Errorf("%s gives:\n%s", mistake, spoiled)
	}
}
