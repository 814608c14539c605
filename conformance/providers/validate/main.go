// Command validate has OpenTofu judge the sample of every resource of the built-in providers, as
// `formwork new TYPE [--all] | formwork generate - --target hcl` prints it.
//
// It needs tofu on the PATH, and a CLI configuration that can install the providers.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"formwork/internal/catalog"
	"formwork/internal/catalog/tofu"
	"formwork/internal/model"
)

// leastValid is the share of the samples with only required inputs that must have no error at all.
const leastValid = 0.70

type options struct {
	providers, inputs []string
	verbose           bool
}

// tally counts resources.
type tally struct{ resources, valid, structural, crashed, unformatted, refused int }

func (t *tally) add(other tally) {
	*t = tally{
		t.resources + other.resources, t.valid + other.valid, t.structural + other.structural,
		t.crashed + other.crashed, t.unformatted + other.unformatted, t.refused + other.refused,
	}
}

func (t *tally) print(provider, inputs string) {
	fmt.Printf("| %s | %s | %d | %d (%.1f%%) | %d | %d | %d | %d |\n",
		provider, inputs, t.resources, t.valid, 100*float64(t.valid)/float64(t.resources), t.structural, t.crashed, t.unformatted, t.refused)
}

func main() {
	providers := flag.String("providers", "aws,azurerm,google", "the providers to judge")
	inputs := flag.String("inputs", "required,all", "the samples to judge")
	verbose := flag.Bool("v", false, "print every error, not only the structural ones")
	flag.Parse()
	held, err := run(context.Background(), options{strings.Split(*providers, ","), strings.Split(*inputs, ","), *verbose})
	if err != nil {
		log.Fatal(err)
	}
	if !held {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) (held bool, err error) {
	types := catalog.Open("")
	listings, err := types.Packages()
	if err != nil {
		return false, err
	}
	fmt.Println("| Provider | Inputs | Resources | No error | Structural error | Provider crashed | Not formatted | Valid, but Formwork objects |\n|---|---|---|---|---|---|---|---|")
	totals := make([]tally, len(o.inputs))
	for _, name := range o.providers {
		i := slices.IndexFunc(listings, func(l *catalog.Listing) bool { return l.Name == name && l.Source != "" })
		if i < 0 {
			return false, fmt.Errorf("no provider called %q is built in", name)
		}
		if err := judgeProvider(ctx, types, listings[i], o, totals); err != nil {
			return false, fmt.Errorf("%s: %w", name, err)
		}
	}
	held = true
	for i, total := range totals {
		total.print("total", o.inputs[i])
		held = held && total.unformatted == 0 && total.refused == 0
		if o.inputs[i] == "all" {
			held = held && total.structural == 0
		} else {
			held = held && float64(total.valid) >= leastValid*float64(total.resources)
		}
	}
	return held, nil
}

func judgeProvider(ctx context.Context, types *catalog.Catalog, listing *catalog.Listing, o options, totals []tally) error {
	workspace, err := tofu.Install(ctx, mirrorHost+listing.Source, listing.Version)
	if err != nil {
		return err
	}
	defer func() { _ = workspace.Close() }()
	for i, inputs := range o.inputs {
		b := newBatch(listing.Source)
		for _, entry := range listing.Entries {
			if entry.Kind != model.TerraformResource {
				continue
			}
			if err := b.add(types, entry.Type, inputs == "all"); err != nil {
				return fmt.Errorf("%s: %w", entry.Type, err)
			}
		}
		counted, err := b.judge(ctx, workspace, o.verbose)
		if err != nil {
			return err
		}
		counted.print(listing.Name, inputs)
		totals[i].add(counted)
	}
	return nil
}
