// Command real judges a Formwork binary on the repositories in the folder that FORMWORK_REAL names.
// `make conformance-real` installs the providers and runs it. See docs/conformance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
)

type options struct {
	formwork, providers, builtIn, parts, run, only, list, keep string
	seed, states, details, mistakes                            int
}

func main() {
	var o options
	flag.StringVar(&o.formwork, "formwork", "", "the absolute path of the binary to judge")
	flag.StringVar(&o.providers, "providers", "", "the folder of providers, as NAME/VERSION")
	flag.StringVar(&o.builtIn, "built-in", "", `the built-in providers' versions, as "aws=6.46.0 google=7.33.0"`)
	flag.StringVar(&o.parts, "parts", "constants,verdicts,state", "the parts to run")
	flag.StringVar(&o.run, "run", "", "judge only the folders whose REPOSITORY/PATH matches this `regexp`")
	flag.IntVar(&o.seed, "seed", 1, "the seed of the mistakes, and of the order of samples for the state part")
	flag.IntVar(&o.states, "states", 100, "the number of samples whose states are compared")
	flag.IntVar(&o.details, "details", 20, "the most lines printed for one folder")
	flag.IntVar(&o.mistakes, "mistakes", 1000, "the number of seeded mistakes")
	flag.StringVar(&o.only, "only", "", "of the same draw, try only the mistakes whose line in the list matches this `regexp`")
	flag.StringVar(&o.list, "list", "missed,missed by both,unconfirmed", "the outcomes whose mistakes are listed")
	flag.StringVar(&o.keep, "keep", "", "a folder that gets the code of each listed mistake")
	flag.Parse()
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	held, err := run(ctx, o)
	stop()
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
	if !held {
		os.Exit(1)
	}
}

type part func(context.Context, options, realcode.Judge, []realcode.Folder) (held bool, err error)

var parts = map[string]part{
	"constants": eachFolder(realcode.Judge.Constants), "verdicts": eachFolder(realcode.Judge.Verdict),
	"state": runState, "mistakes": runMistakes,
}

func run(ctx context.Context, o options) (held bool, err error) {
	names := strings.Split(o.parts, ",")
	if i := slices.IndexFunc(names, func(name string) bool { return parts[name] == nil }); i >= 0 {
		return false, fmt.Errorf("-parts: %q is none of %s", names[i], strings.Join(slices.Sorted(maps.Keys(parts)), ", "))
	}
	folders, err := chooseFolders(o.run)
	if err != nil {
		return false, err
	}
	judge, err := prepare(ctx, o)
	if err != nil {
		return false, err
	}
	defer judge.Tofu.Close()
	noticed, err := realcode.RunControls(ctx, judge.Tofu)
	if err != nil {
		return false, err
	}
	fmt.Printf("OpenTofu %s. All %d planted faults were noticed.\n", opentofu.Version, noticed)
	held = true
	for _, name := range names {
		fmt.Printf("\n## %s\n\n", name)
		partHeld, err := parts[name](ctx, o, judge, folders)
		if err != nil {
			return false, err
		}
		held = held && partHeld
	}
	return held, nil
}

func chooseFolders(pattern string) ([]realcode.Folder, error) {
	dir := os.Getenv("FORMWORK_REAL")
	if dir == "" {
		return nil, errors.New("set FORMWORK_REAL to a folder of Terraform repositories")
	}
	chosen, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-run: %w", err)
	}
	folders, err := realcode.Find(dir)
	if err != nil {
		return nil, fmt.Errorf("FORMWORK_REAL=%s: %w", dir, err)
	}
	folders = slices.DeleteFunc(folders, func(f realcode.Folder) bool { return !chosen.MatchString(f.Name) })
	if len(folders) == 0 {
		return nil, fmt.Errorf("no folder of Terraform code under %s matches %q", dir, pattern)
	}
	return folders, nil
}

func prepare(ctx context.Context, o options) (judge realcode.Judge, err error) {
	if _, err := os.Stat(o.formwork); err != nil {
		return judge, fmt.Errorf("-formwork: %w", err)
	}
	releases, err := opentofu.Installed(o.providers)
	if err != nil || len(releases) == 0 {
		return judge, errors.Join(fmt.Errorf("-providers: none were found in %q", o.providers), err)
	}
	cache, err := toolbox.OpenCache()
	if err != nil {
		return judge, err
	}
	tofu, err := opentofu.Open(ctx, cache)
	return realcode.Judge{
		Formwork: realcode.Binary(o.formwork), Tofu: tofu,
		Pinned: realcode.Real(tofu, releases), BuiltIn: realcode.Real(tofu, releases.Only(strings.Fields(o.builtIn))),
	}, err
}

func eachFolder(judgeOne realcode.Part) part {
	return func(ctx context.Context, o options, judge realcode.Judge, folders []realcode.Folder) (bool, error) {
		report := report{details: o.details}
		for _, folder := range folders {
			if err := report.judge(ctx, judgeOne, judge, folder); err != nil {
				return false, err
			}
		}
		report.printTable()
		return report.faults == 0, nil
	}
}

func runState(ctx context.Context, o options, judge realcode.Judge, folders []realcode.Folder) (held bool, err error) {
	report := report{details: o.details}
	for _, folder := range realcode.Shuffled(folders, o.seed) {
		if folder.IsSample && report.compared() < o.states {
			if err := report.judge(ctx, realcode.Judge.State, judge, folder); err != nil {
				return false, err
			}
		}
	}
	report.printTable()
	// Only a run on chosen folders may find too few.
	if o.run == "" && report.compared() < o.states {
		fmt.Printf("\nOnly %d of the %d states could be compared.\n", report.compared(), o.states)
		return false, nil
	}
	return report.faults == 0, nil
}
