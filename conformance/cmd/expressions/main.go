// Command expressions translates seeded random expressions into Pulumi's languages, and compares their values with
// OpenTofu's. See docs/conformance.md.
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

	"formwork/conformance/judge"
	"formwork/conformance/judge/csharp"
	"formwork/conformance/judge/golang"
	"formwork/conformance/judge/java"
	"formwork/conformance/judge/python"
	"formwork/conformance/judge/typescript"
	"formwork/conformance/judge/yaml"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
	"formwork/conformance/translation"
)

var judges = map[string]judge.Judge{
	"typescript": typescript.Judge{}, "python": python.Judge{}, "go": golang.Judge{}, "csharp": csharp.Judge{}, "java": java.Judge{},
	"yaml": yaml.Judge{},
}

type options struct {
	targets             string
	run                 *regexp.Regexp
	seed                uint64
	count, details      int
	anyLayout, refusals bool
	generateOnly        bool
}

func main() {
	o := options{run: regexp.MustCompile("")}
	flag.StringVar(&o.targets, "targets", "typescript,python,go,csharp,java", "the languages to judge")
	flag.Uint64Var(&o.seed, "seed", 1, "which random expressions to draw")
	flag.IntVar(&o.count, "count", 300, "how many to draw, besides the fixed pitfalls")
	flag.TextVar(o.run, "run", o.run, "judge only the cases whose name or expression matches this `regexp`")
	flag.IntVar(&o.details, "details", 25, "the most failures to print in full for each language")
	flag.BoolVar(&o.anyLayout, "any-layout", false, "do not hold the formatter's verdict against a program")
	flag.BoolVar(&o.refusals, "refusals", false, "print each expression that Formwork refuses")
	flag.BoolVar(&o.generateOnly, "generate-only", false, "run no toolchain, and report only what Formwork refuses")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "expressions:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) error {
	targets := strings.Split(o.targets, ",")
	if i := slices.IndexFunc(targets, func(target string) bool { return judges[target] == nil }); i >= 0 {
		return fmt.Errorf("-targets: %q is not typescript, python, go, csharp, java or yaml", targets[i])
	}
	if o.count < 0 || flag.NArg() > 0 {
		return errors.New("-count must be 0 or more, and there are no other arguments than flags")
	}
	root, err := toolbox.RepositoryRoot()
	if err != nil {
		return err
	}
	cache, err := toolbox.OpenCache()
	if err != nil {
		return err
	}
	tofu, err := opentofu.Open(ctx, cache)
	if err != nil {
		return err
	}
	suite, err := translation.NewSuite(ctx, tofu, o.seed, o.count)
	if err != nil {
		return err
	}
	cases := slices.DeleteFunc(suite.Cases, func(c translation.Case) bool { return !o.run.MatchString(c.Name) && !o.run.MatchString(c.Source) })
	if len(cases) == 0 {
		return fmt.Errorf("-run: no case matches %s", o.run)
	}
	describe(cases, suite.OutOfScope)
	var failed []string
	for _, target := range targets {
		runner := translation.Runner{
			Target: target, Judge: judges[target], Cache: cache, Mocks: suite.Mocks, AnyLayout: o.anyLayout,
			Failures: filepath.Join(root, ".cache", "expressions", target),
		}
		if o.generateOnly {
			runner.Judge = nil
		}
		if err := os.RemoveAll(runner.Failures); err != nil {
			return err
		}
		results, err := runner.Run(ctx, cases)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if !o.report(target, results) {
			failed = append(failed, target)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("the run failed in %s", strings.Join(failed, ", "))
	}
	return nil
}
