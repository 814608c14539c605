package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/mistakes"
	"formwork/conformance/realcode"
)

func runMistakes(ctx context.Context, o options, base realcode.Judge, folders []realcode.Folder) (held bool, err error) {
	only, err := regexp.Compile(o.only)
	if err != nil {
		return false, fmt.Errorf("-only: %w", err)
	}
	scratch, err := os.MkdirTemp("", "formwork-mistakes-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(scratch)
	judge := mistakes.NewJudge(base, scratch)
	samples, err := judge.Samples(ctx, folders)
	if err != nil {
		return false, err
	}
	fmt.Printf("%d samples are eligible.\n", len(samples))
	drawn, err := mistakes.Draw(ctx, samples, o.seed, o.mistakes, judge.IsRefusedInPlace)
	if err != nil {
		return false, err
	}
	drawn = slices.DeleteFunc(drawn, func(m mistakes.Mistake) bool { return !only.MatchString(m.String()) })
	var results []mistakes.Result
	used := map[*mistakes.Sample]bool{}
	for i, mistake := range drawn {
		result, err := judge.Try(ctx, mistake)
		if err != nil {
			return false, fmt.Errorf("%s: %w", mistake, err)
		}
		results, used[mistake.Sample] = append(results, result), true
		if len(results)%100 == 0 {
			fmt.Fprintf(os.Stderr, "%d of %d\n", i+1, len(drawn))
		}
	}
	var listed []mistakes.Outcome
	for name := range strings.SplitSeq(o.list, ",") {
		listed = append(listed, mistakes.Outcome(name))
	}
	mistakes.List(os.Stdout, results, listed)
	mistakes.Tables(os.Stdout, results)
	tally := mistakes.Count(results)
	fmt.Printf("\nIn %d samples, Formwork caught %d of the %d mistakes that OpenTofu reports, and the bar is %d%%. It crashed on %d.\n",
		len(used), tally.Outcomes[mistakes.Caught], tally.Reported(), mistakes.Bar, tally.Crashes)
	return tally.Holds(), keep(o.keep, results, listed)
}

// keep writes each listed mistake's folder to dir/NUMBER, so that it can be checked by hand.
func keep(dir string, results []mistakes.Result, listed []mistakes.Outcome) error {
	for _, result := range results {
		if dir == "" || result.Crash == "" && !slices.Contains(listed, result.Outcome) {
			continue
		}
		if err := result.Save(filepath.Join(dir, strconv.Itoa(result.Number))); err != nil {
			return fmt.Errorf("-keep: %w", err)
		}
	}
	return nil
}
