// Command pairs proves that a Pulumi package of the corpus, paired with its real Terraform
// provider, is right in all seven targets. docs/conformance.md describes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/judge/csharp"
	"formwork/conformance/judge/golang"
	"formwork/conformance/judge/java"
	"formwork/conformance/judge/python"
	"formwork/conformance/judge/typescript"
	"formwork/conformance/judge/yaml"
	"formwork/conformance/runner"
	"formwork/conformance/suite"
	"formwork/conformance/toolbox"
)

var judges = map[string]judge.Judge{
	"yaml": yaml.Judge{}, "typescript": typescript.Judge{}, "python": python.Judge{}, "go": golang.Judge{}, "csharp": csharp.Judge{}, "java": java.Judge{},
}

func main() {
	targets := flag.String("targets", "hcl,yaml,typescript,python,go,csharp,java", "judge only these")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flag.Args(), strings.Split(*targets, ","))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "pairs:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, providers, targets []string) error {
	if len(providers) == 0 || os.Getenv(suite.CorpusVariable) == "" {
		return fmt.Errorf("set %s, and name each provider as NAME=VERSION", suite.CorpusVariable)
	}
	scratch, err := os.MkdirTemp("", "pairs-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var failures []error
	for _, provider := range providers {
		name, version, _ := strings.Cut(provider, "=")
		p, err := open(ctx, scratch, name, version)
		if err != nil {
			return err
		}
		failures = append(failures, p.compareNames(), p.gatherCases())
		for _, target := range targets {
			if target == "hcl" {
				failures = append(failures, p.validate(ctx))
			} else {
				failures = append(failures, p.judge(ctx, scratch, target))
			}
		}
		failures = append(failures, p.workspace.Close())
	}
	return errors.Join(failures...)
}

// judge runs the cases in Pulumi's spelling, which gatherCases has shown to give the same code as Terraform's.
func (p *pair) judge(ctx context.Context, scratch, target string) error {
	cache, err := toolbox.OpenCache()
	if err != nil {
		return err
	}
	packages, err := suite.ListCorpus(os.Getenv(suite.CorpusVariable))
	i := slices.IndexFunc(packages, func(c suite.CorpusPackage) bool { return c.Name == p.name })
	if i < 0 || judges[target] == nil {
		return errors.Join(err, fmt.Errorf("%s cannot be judged in %q", p.name, target))
	}
	batches, err := packages[i].All()
	if err != nil {
		return err
	}
	r := runner.Runner{Target: target, Author: runner.Formwork, Judge: judges[target], Cache: cache, Scratch: scratch}
	results, err := r.Run(ctx, batches[0].With(p.cases))
	if err != nil {
		return err
	}
	var failures []error
	for _, result := range results {
		if result.Outcome != runner.Passed {
			failures = append(failures, errors.New(result.Describe(10)))
		}
	}
	fmt.Printf("%s, %s: %d of %d passed\n", p.name, target, len(results)-len(failures), len(p.cases))
	return errors.Join(failures...)
}
