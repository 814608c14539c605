package mistakes

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"formwork/conformance/realcode"
)

// Bar is the percentage of OpenTofu's findings that Formwork must catch.
const Bar = 95

// Tally adds up results.
type Tally struct {
	Outcomes map[Outcome]int
	// Warned counts the missed mistakes that at least got a new warning.
	Total, Warned, Crashes int
}

// Count adds up the results.
func Count(results []Result) Tally {
	t := Tally{Outcomes: map[Outcome]int{}, Total: len(results)}
	for _, result := range results {
		t.Outcomes[result.Outcome]++
		if result.Outcome == Missed && len(result.Warnings) > 0 {
			t.Warned++
		}
		if result.Crash != "" {
			t.Crashes++
		}
	}
	return t
}

// Reported is the number of mistakes that `tofu validate` reports.
func (t Tally) Reported() int { return t.Outcomes[Caught] + t.Outcomes[Missed] }

// Holds reports whether Formwork reaches the bar, with no crash and no error that OpenTofu does not confirm.
func (t Tally) Holds() bool {
	return t.Reported() > 0 && 100*t.Outcomes[Caught] >= Bar*t.Reported() && t.Outcomes[Unconfirmed]+t.Crashes == 0
}

// List prints the results that have one of the outcomes, or a crash, by outcome and kind.
func List(w io.Writer, results []Result, outcomes []Outcome) {
	for _, outcome := range []Outcome{Caught, OnlyOurs, Unreported, MissedByBoth, Unconfirmed, Missed} {
		for _, kind := range Mix {
			heading := fmt.Sprintf("\n### %s: %s\n\n", outcome, kind.Name)
			for _, r := range results {
				if r.Outcome != outcome || r.Kind != kind.Name || r.Crash == "" && !slices.Contains(outcomes, outcome) {
					continue
				}
				fmt.Fprintf(w, "%s%s\n", heading, r.Mistake)
				heading = ""
				for _, lines := range [][]string{
					realcode.Prefixed("OpenTofu: ", r.Theirs), realcode.Prefixed("error: ", r.Errors), realcode.Prefixed("warning: ", r.Warnings),
				} {
					for _, line := range lines[:min(2, len(lines))] {
						fmt.Fprintf(w, "    %.300s\n", strings.ReplaceAll(line, "\n", `\n`))
					}
				}
				if r.Crash != "" {
					fmt.Fprintf(w, "    crash: %q\n", r.Crash)
				}
			}
		}
	}
}

// Tables prints the figures by kind, by place and by repository.
func Tables(w io.Writer, results []Result) {
	for _, table := range []struct {
		title string
		row   func(Result) string
	}{
		{"Kind", func(r Result) string { return r.Kind }},
		{"Place", func(r Result) string { return string(r.Place) }},
		{"Repository", func(r Result) string { return r.Sample.Repository }},
	} {
		rows := map[string][]Result{}
		for _, result := range results {
			rows[table.row(result)] = append(rows[table.row(result)], result)
		}
		fmt.Fprintf(w, "\n| %s | Seeded | OpenTofu reports | Of those, caught | Missed with a warning | Only ours | Unconfirmed | Missed by both |\n|---|%s\n",
			table.title, strings.Repeat("--:|", 7))
		for _, name := range slices.Sorted(maps.Keys(rows)) {
			Count(rows[name]).print(w, name)
		}
		Count(results).print(w, "All")
	}
}

func (t Tally) print(w io.Writer, name string) {
	caught := ""
	if t.Reported() > 0 {
		caught = fmt.Sprintf("%d (%.1f%%)", t.Outcomes[Caught], 100*float64(t.Outcomes[Caught])/float64(t.Reported()))
	}
	fmt.Fprintf(w, "| %s | %d | %d | %s | %d | %d | %d | %d |\n", name, t.Total, t.Reported(), caught, t.Warned,
		t.Outcomes[OnlyOurs], t.Outcomes[Unconfirmed], t.Outcomes[MissedByBoth])
}
