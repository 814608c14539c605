package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"formwork/conformance/realcode"
)

const allSamples, allModules = "All samples", "All modules"

// report prints each finding as it comes, and adds them up by repository.
type report struct {
	details, faults  int
	outcomes, counts map[string]bool
	rows             map[string]map[string]int
}

func (r *report) judge(ctx context.Context, part realcode.Part, judge realcode.Judge, folder realcode.Folder) error {
	finding, err := part(judge, ctx, folder)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return fmt.Errorf("%s: %w", folder.Name, err)
	}
	r.add(folder, finding)
	return nil
}

func (r *report) add(folder realcode.Folder, finding realcode.Finding) {
	if r.rows == nil {
		r.rows, r.outcomes, r.counts = map[string]map[string]int{}, map[string]bool{}, map[string]bool{}
	}
	total := allModules
	if folder.IsSample {
		total = allSamples
	}
	for _, row := range []string{folder.Repository, total} {
		if r.rows[row] == nil {
			r.rows[row] = map[string]int{}
		}
		r.rows[row][string(finding.Outcome)]++
		r.outcomes[string(finding.Outcome)] = true
		for name, count := range finding.Counts {
			r.rows[row][name] += count
			r.counts[name] = true
		}
	}
	if finding.Outcome.IsFault() {
		r.faults++
	}
	if len(finding.Details) > 0 {
		fmt.Printf("%s: %s\n", finding.Outcome, folder.Name)
	}
	for i, detail := range finding.Details {
		if i == r.details {
			fmt.Printf("    and %d more\n", len(finding.Details)-i)
			break
		}
		fmt.Printf("    %.500s\n", strings.ReplaceAll(detail, "\n", `\n`))
	}
}

// compared counts the samples that were judged either way.
func (r *report) compared() int {
	return r.rows[allSamples][string(realcode.Same)] + r.rows[allSamples][string(realcode.Differs)]
}

func (r *report) printTable() {
	columns := slices.Concat(slices.Sorted(maps.Keys(r.outcomes)), slices.Sorted(maps.Keys(r.counts)))
	fmt.Printf("\n| Folders | %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	for _, row := range slices.Sorted(maps.Keys(r.rows)) {
		fmt.Printf("| %s |", row)
		for _, column := range columns {
			fmt.Printf(" %d |", r.rows[row][column])
		}
		fmt.Println()
	}
}
