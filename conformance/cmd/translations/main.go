// Command translations proves that Terraform code deploys the same in each of Pulumi's languages.
// `make conformance-translations` runs it. See docs/conformance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/equivalence"
	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
)

type options struct {
	tools, builtIn, keep           string
	targets, folders               []string
	run                            *regexp.Regexp
	sample, seed, details          int
	expressions, generate, control bool
}

// isWhole reports whether the run is the one that the bars are for.
func (o options) isWhole() bool {
	return o.run.String() == "" && o.sample == 0 && !o.expressions && len(o.folders) == 0
}

func main() {
	o := options{run: regexp.MustCompile("")}
	targets := flag.String("targets", strings.Join(equivalence.Targets, ","), "the languages to judge")
	flag.StringVar(&o.tools, "tools", "", "the folder that has provider/NAME/VERSION and sdks/NAME.schema.json, and keeps OpenTofu's answers in real/")
	flag.StringVar(&o.builtIn, "built-in", "", `the built-in providers' versions, as "aws=6.46.0 google=7.33.0"`)
	flag.TextVar(o.run, "run", o.run, "judge only the samples whose REPOSITORY/PATH matches this `regexp`")
	flag.IntVar(&o.sample, "sample", 0, "judge the first so many samples in seeded order, in place of each target's own number")
	flag.IntVar(&o.seed, "seed", 1, "the seed of that order")
	flag.BoolVar(&o.expressions, "expressions", false, "judge only the samples that hold loops, conditions, functions or validations")
	flag.BoolVar(&o.generate, "generate-only", false, "run nothing, and list Formwork's refusals by cause")
	flag.BoolVar(&o.control, "controls", false, "start with the wrong programs, as a whole run does")
	flag.StringVar(&o.keep, "keep", "", "a `folder` that gets each program that does not pass, with its messages")
	flag.IntVar(&o.details, "details", 4, "the most messages printed for one folder")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: translations [FLAG...] [FOLDER or .tf FILE...]\nWith no folder it judges the samples in FORMWORK_REAL. Paths start at the repository's root.")
		flag.PrintDefaults()
	}
	flag.Parse()
	o.targets, o.folders = strings.Split(*targets, ","), flag.Args()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	held, err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "translations:", err)
		os.Exit(2)
	}
	if !held {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) (held bool, err error) {
	if i := slices.IndexFunc(o.targets, func(target string) bool { return !slices.Contains(equivalence.Targets, target) && target != "yaml" }); i >= 0 {
		return false, fmt.Errorf("-targets: %q is none of %s, yaml", o.targets[i], strings.Join(equivalence.Targets, ", "))
	}
	scratch, err := os.MkdirTemp("", "formwork-folders-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(scratch)
	judge, err := open(ctx, o, filepath.Join(scratch, "catalog"))
	if err != nil {
		return false, err
	}
	defer judge.Originals.Tofu.Close()
	groups, err := choose(ctx, o, &judge, scratch)
	if err != nil {
		return false, err
	}
	r := report{options: o, held: true}
	for i := 0; i < len(o.targets) && !o.generate && (o.control || o.isWhole()); i++ {
		noticed, err := judge.RunControls(ctx, o.targets[i])
		if err != nil {
			return false, err
		}
		fmt.Printf("%s: all %d wrong programs were noticed.\n", o.targets[i], noticed)
	}
	for _, g := range groups {
		if err := r.judge(ctx, judge, g); err != nil {
			return false, err
		}
	}
	r.finish()
	return r.held, nil
}

// open gives Formwork an empty catalog, so that only what is built in counts.
func open(ctx context.Context, o options, emptyCatalog string) (judge equivalence.Judge, err error) {
	tools, err := filepath.Abs(o.tools)
	if err != nil {
		return judge, err
	}
	releases, err := opentofu.Installed(filepath.Join(tools, "provider"))
	if err != nil || len(releases) == 0 {
		return judge, errors.Join(fmt.Errorf("-tools: %s has no providers", tools), err)
	}
	judge = equivalence.Judge{Catalog: catalog.Open(emptyCatalog), Progress: func(step string) { fmt.Fprintln(os.Stderr, step) }}
	if judge.Cache, err = toolbox.OpenCache(); err != nil {
		return judge, err
	}
	if judge.Partners, err = equivalence.OpenPartners(filepath.Join(tools, "sdks")); err != nil {
		return judge, err
	}
	tofu, err := opentofu.Open(ctx, toolbox.Cache(filepath.Join(tools, "real")))
	judge.Originals = realcode.Judge{Tofu: tofu, BuiltIn: realcode.Real(tofu, releases.Only(strings.Fields(o.builtIn)))}
	return judge, err
}
