package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"formwork/conformance/translation"
)

func describe(cases []translation.Case, outOfScope []string) {
	var all, overOutputs, secret, guarded int
	for _, c := range cases {
		if c.IsControl() {
			continue
		}
		all++
		if c.ReadsOutputs() {
			overOutputs++
		}
		if c.Want.IsSecret {
			secret++
		}
		if c.IsGuarded {
			guarded++
		}
	}
	fmt.Printf("%d expressions: %d read outputs, %d are sensitive, and %d fail inside try or can. %d more need over 15 digits, and are left out.\n",
		all, overOutputs, secret, guarded, len(outOfScope))
}

// report prints a language's results, and returns whether they pass.
func (o options) report(target string, results []translation.Result) bool {
	counts, refusals := map[translation.Outcome]int{}, map[string][]translation.Result{}
	var failures []translation.Result
	for _, result := range results {
		switch {
		// YAML refuses what it cannot work out, and that is a control with a secret too.
		case result.IsControl() && (result.Outcome == translation.Differs || target == "yaml" && result.Outcome == translation.Refused && result.Want.IsSecret):
			continue
		case result.IsControl():
			result.Message = "this wrong program was not found to differ\n" + result.Message
			failures = append(failures, result)
			continue
		case result.Outcome == translation.Refused && (!result.IsPitfall() || target == "yaml"):
			refusals[result.Message] = append(refusals[result.Message], result)
		case result.Outcome != translation.Equal:
			failures = append(failures, result)
		}
		counts[result.Outcome]++
	}
	fmt.Printf("\n## %s\n\n", target)
	o.printRefusals(refusals)
	o.printFailures(failures)
	fmt.Printf("\n%s: %d equal, %d refused, %d differ, %d broken\n", target,
		counts[translation.Equal], counts[translation.Refused], counts[translation.Differs], counts[translation.Broken])
	return len(failures) == 0
}

func (o options) printRefusals(byCause map[string][]translation.Result) {
	for _, cause := range slices.SortedFunc(maps.Keys(byCause), func(a, b string) int {
		return cmp.Or(len(byCause[b])-len(byCause[a]), strings.Compare(a, b))
	}) {
		fmt.Printf("%4d refused: %.200s\n", len(byCause[cause]), cause)
		if o.refusals {
			for _, result := range byCause[cause] {
				fmt.Println(indented(result.Name + ": " + result.Source))
			}
		}
	}
}

// printFailures starts with the shortest expressions, which are the easiest to understand.
func (o options) printFailures(failures []translation.Result) {
	slices.SortStableFunc(failures, func(a, b translation.Result) int { return len(a.Source) - len(b.Source) })
	var names []string
	for i, result := range failures {
		if names = append(names, result.Name); i < o.details {
			fmt.Printf("\n%s %s: %s\n%s\n%s\n    in %s\n", result.Name, result.Outcome, result.Source, indented(result.Message), indented(result.Code), result.Folder)
		}
	}
	if len(names) > 0 {
		fmt.Printf("\nTo repeat these: -seed %d -count %d -run '^(%s)$'\n", o.seed, o.count, strings.Join(names, "|"))
	}
}

func indented(text string) string {
	return "    " + strings.ReplaceAll(fmt.Sprintf("%.1200s", text), "\n", "\n    ")
}
