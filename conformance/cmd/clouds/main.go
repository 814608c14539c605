// Command clouds proves that the built-in Terraform types give working code in Pulumi's languages.
// `make conformance-clouds` runs it. See docs/conformance.md.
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
	"strings"

	"formwork/conformance/clouds"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
)

type options struct {
	parts, providers, targets, schemas string
	installed, builtIn, answers        string
	run                                *regexp.Regexp
	sample, seed, jobs                 int
	pin                                bool
}

// proof is one run.
type proof struct {
	options
	types *catalog.Catalog
	bench clouds.Bench
}

var parts = map[string]func(proof, context.Context) error{
	"pairs": proof.countPairs, "all": proof.judgeAll, "seeded": proof.judgeSeeded, "recipes": proof.judgeRecipes,
}

func main() {
	o := options{run: regexp.MustCompile("")}
	flag.StringVar(&o.parts, "parts", "pairs,all,seeded,recipes", "the parts to run")
	flag.StringVar(&o.providers, "providers", "aws,azurerm,google", "the Terraform providers whose resources are judged")
	flag.StringVar(&o.targets, "targets", "", "judge these targets in place of each part's own")
	flag.TextVar(o.run, "run", o.run, "judge only the types that match this `regexp`")
	flag.IntVar(&o.sample, "sample", 0, "judge a seeded choice of this many resources in place of each part's own number")
	flag.IntVar(&o.seed, "seed", 1, "the seed of that choice")
	flag.IntVar(&o.jobs, "jobs", 2, "batches judged at once")
	flag.BoolVar(&o.pin, "pin", false, "add what no rule explains to the pins")
	flag.StringVar(&o.schemas, "schemas", "", "the folder of the derived Pulumi schemas")
	flag.StringVar(&o.installed, "installed", "", "the folder of real Terraform providers, as NAME/VERSION")
	flag.StringVar(&o.builtIn, "built-in", "", `the built-in providers' versions, as "aws=6.46.0 google=7.33.0"`)
	flag.StringVar(&o.answers, "answers", "", "the absolute path of the folder that keeps OpenTofu's answers, if not the cache")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "clouds:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) error {
	names := strings.Split(o.parts, ",")
	for _, name := range names {
		if parts[name] == nil {
			return fmt.Errorf("-parts: %q is not pairs, all, seeded or recipes", name)
		}
	}
	if o.jobs < 1 || o.sample < 0 {
		return errors.New("-jobs must be 1 or more, and -sample 0 or more")
	}
	cache, err := toolbox.OpenCache()
	if err != nil {
		return err
	}
	// The catalog is empty, so that only what is built in counts.
	empty, err := os.MkdirTemp("", "formwork-catalog-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(empty)
	schemas, err := filepath.Abs(o.schemas)
	p := proof{o, catalog.Open(empty), clouds.Bench{Cache: cache, Schemas: schemas}}
	for _, name := range names {
		fmt.Printf("\n## %s\n\n", name)
		if failure := parts[name](p, ctx); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", name, failure))
		}
	}
	return err
}
