package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/equivalence"
	"formwork/conformance/toolbox"
)

type report struct {
	options
	rows []string
	held bool
}

func (r *report) judge(ctx context.Context, judge equivalence.Judge, g group) error {
	cases := map[string][]equivalence.Case{}
	for _, folder := range g.folders {
		var c equivalence.Case
		var err error
		if r.generate {
			c, err = judge.Generate(folder, g.targets[folder.Name])
		} else {
			c, err = judge.Prepare(ctx, folder, g.targets[folder.Name])
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", folder.Name, err)
		}
		for _, target := range g.targets[folder.Name] {
			cases[target] = append(cases[target], c)
		}
	}
	for _, target := range r.targets {
		if len(cases[target]) == 0 {
			continue
		}
		if r.generate {
			printRefusals(g, target, cases[target])
			continue
		}
		results, err := judge.Run(ctx, target, cases[target])
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := r.add(g, target, results); err != nil {
			return err
		}
	}
	return nil
}

func (r *report) add(g group, target string, results []equivalence.Result) error {
	counts, scalars, dependencies := map[equivalence.Outcome]int{}, 0, 0
	for _, result := range results {
		counts[result.Outcome]++
		r.held = r.held && !result.Outcome.IsFault()
		if result.Outcome == equivalence.Passed {
			scalars, dependencies = scalars+result.Compared, dependencies+result.Dependencies
		}
		for _, detail := range result.Details[:min(len(result.Details), r.details)] {
			fmt.Printf("%s, %s, %s: %s\n", result.Outcome, target, result.Name, strings.ReplaceAll(shortened(detail), "\n", "\n    "))
		}
		if err := r.save(target, result); err != nil {
			return err
		}
	}
	rate := float64(counts[equivalence.Passed]) / float64(len(results))
	if r.isWhole() && rate < g.bars[target] {
		r.held = false
		fmt.Printf("%s misses the bar of %.0f%% for %s.\n", target, 100*g.bars[target], g.name)
	}
	row := fmt.Sprintf("| %s | %s | %d | %d (%.1f%%)", g.name, target, len(results), counts[equivalence.Passed], 100*rate)
	for _, outcome := range equivalence.Outcomes[1:] {
		row += fmt.Sprint(" | ", counts[outcome])
	}
	r.rows = append(r.rows, fmt.Sprintf("%s | %d | %d |", row, scalars, dependencies))
	return nil
}

// shortened keeps both ends, since some tools give the cause first and some last.
func shortened(message string) string {
	const end = 350
	if letters := []rune(message); len(letters) > 2*end {
		return string(letters[:end]) + " … " + string(letters[len(letters)-end:])
	}
	return message
}

var unsafeInName = regexp.MustCompile(`[^\w-]+`)

// save keeps a program that does not pass, and forgets one that now does.
func (r *report) save(target string, result equivalence.Result) error {
	if r.keep == "" {
		return nil
	}
	dir := filepath.Join(r.keep, target, strings.TrimLeft(unsafeInName.ReplaceAllString(result.Name, "-"), "-"))
	if _, notOurs := os.Stat(filepath.Join(dir, "MESSAGES.txt")); notOurs == nil {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	if result.Outcome == equivalence.Passed {
		return nil
	}
	program := result.Program
	program.Data = nil
	surroundings, err := json.MarshalIndent(map[string]any{"config": program.Config, "mocks": program.Mocks}, "", "  ")
	return errors.Join(err, program.Write(dir), toolbox.WriteFiles(dir, map[string][]byte{
		"MESSAGES.txt": fmt.Appendf(nil, "%s: %s\n\n%s\n", result.Name, result.Outcome, strings.Join(result.Details, "\n")),
		"MOCKS.json":   surroundings,
	}))
}

func (r *report) finish() {
	if len(r.rows) > 0 {
		fmt.Println("\n| Code | Target | Folders | Passed | Refused | Failed | Differ | Not judged | Equal values in those that passed | Their dependencies |")
		fmt.Println("|---|---|" + strings.Repeat("--:|", 8) + "\n" + strings.Join(r.rows, "\n"))
	}
}

var particulars = regexp.MustCompile(`^[^ ]*:\d+: [^ ]*: |"[^"]*"|\b\d+\b| at [\w.]*\[\S+|\n(?s:.*)`)

// printRefusals counts the folders for each message, less its place, names and numbers.
func printRefusals(g group, target string, cases []equivalence.Case) {
	folders, example, refused := map[string][]string{}, map[string]string{}, 0
	for _, c := range cases {
		refused += min(1, len(c.Refusals(target)))
		for _, refusal := range c.Refusals(target) {
			cause := fmt.Sprintf("%.120s", particulars.ReplaceAllString(refusal, ""))
			if !slices.Contains(folders[cause], c.Name) {
				folders[cause], example[cause] = append(folders[cause], c.Name), cmp.Or(example[cause], refusal)
			}
		}
	}
	fmt.Printf("\n## %s, %s: %d of %d are refused\n\n", g.name, target, refused, len(cases))
	for _, cause := range slices.SortedFunc(maps.Keys(folders), func(a, b string) int { return cmp.Or(len(folders[b])-len(folders[a]), cmp.Compare(a, b)) }) {
		names := folders[cause]
		fmt.Printf("%4d  %.600s\n      in %s\n", len(names), example[cause], strings.Join(names[:min(3, len(names))], ", "))
	}
}
