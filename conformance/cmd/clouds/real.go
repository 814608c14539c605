package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"formwork/conformance/clouds"
	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

type realSample struct {
	realcode.Folder
	scope *model.Scope
}

// judgeReal asks OpenTofu only about the samples whose code fails, as each answer takes seconds.
func (p proof) judgeReal(ctx context.Context) error {
	dir := os.Getenv("FORMWORK_REAL")
	if dir == "" {
		fmt.Println("Skipped, as FORMWORK_REAL names no folder of Terraform repositories.")
		return nil
	}
	samples, err := p.readSamples(dir)
	if err != nil {
		return err
	}
	faults, err := p.runSamples(ctx, samples)
	if err != nil {
		return err
	}
	eligibility, err := p.withBuiltInProviders(ctx)
	if err != nil {
		return err
	}
	defer eligibility.Tofu.Close()
	var ran, ineligible, failed int
	for i, sample := range samples {
		if len(faults[i]) == 0 {
			ran++
			continue
		}
		_, reason, err := eligibility.Eligible(ctx, sample.Folder)
		if err != nil {
			return fmt.Errorf("%s: %w", sample.Name, err)
		}
		verdict := "failed"
		if reason == "" {
			failed++
		} else {
			ineligible, verdict = ineligible+1, fmt.Sprintf("not eligible (%.80s)", reason)
		}
		for _, fault := range faults[i][:min(len(faults[i]), 6)] {
			fmt.Printf("%s, %s, %.1000s\n", verdict, sample.Name, fault)
		}
	}
	fmt.Printf("\n%d ran in every target. Of the rest, %d are not eligible and %d failed.\n", ran, ineligible, failed)
	if failed > 0 || ran == 0 {
		return fmt.Errorf("%d eligible samples failed, and %d samples ran", failed, ran)
	}
	return nil
}

func (p proof) withBuiltInProviders(ctx context.Context) (none realcode.Judge, _ error) {
	releases, err := opentofu.Installed(p.installed)
	if err != nil || len(releases) == 0 {
		return none, errors.Join(fmt.Errorf("-installed: no providers were found in %q", p.installed), err)
	}
	tofu, err := opentofu.Open(ctx, cmp.Or(toolbox.Cache(p.answers), p.bench.Cache))
	if err != nil {
		return none, err
	}
	return realcode.Judge{Tofu: tofu, BuiltIn: realcode.Real(tofu, releases.Only(strings.Fields(p.builtIn)))}, nil
}

// readSamples returns those that may be eligible, hold no source text and need only published SDKs.
func (p proof) readSamples(dir string) (samples []realSample, err error) {
	folders, err := realcode.Find(dir)
	if err != nil {
		return nil, fmt.Errorf("FORMWORK_REAL=%s: %w", dir, err)
	}
	var candidates, unjudged int
	for _, folder := range realcode.Shuffled(folders, p.seed) {
		if !folder.IsSample || !p.run.MatchString(folder.Name) || p.sample > 0 && len(samples) == p.sample {
			continue
		}
		if _, reason := folder.Candidate(); reason != "" {
			continue
		}
		candidates++
		disk, err := tfconfig.Disk(folder.Dir())
		if err != nil {
			return nil, err
		}
		job, err := engine.LoadFolder(p.types, disk)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder.Name, err)
		}
		switch local := clouds.LocalPackages(job.Scope); {
		case clouds.HoldsSource(job.Scope.Project):
		case len(local) > 0:
			unjudged++
			fmt.Printf("not judged, %s: no registry has an SDK for %s\n", folder.Name, strings.Join(local, ", "))
		default:
			samples = append(samples, realSample{folder, job.Scope})
		}
	}
	fmt.Printf("%d samples have a resource, and no module call or provisioner. %d of them hold no source text, and %d of those are not judged.\n\n",
		candidates, len(samples)+unjudged, unjudged)
	slices.SortFunc(samples, func(a, b realSample) int { return strings.Compare(a.Name, b.Name) })
	return samples, nil
}

// runSamples returns each sample's faults, in all targets together.
func (p proof) runSamples(ctx context.Context, samples []realSample) ([][]string, error) {
	targets := strings.Split(cmp.Or(p.targets, "typescript,python"), ",")
	trials := make([][]*clouds.Trial, len(targets))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(p.jobs)
	faults := make([][]string, len(samples))
	for j, sample := range samples {
		surroundings, err := clouds.Surroundings(p.types, sample.scope)
		if err != nil {
			faults[j] = append(faults[j], err.Error())
		}
		for i, target := range targets {
			trials[i] = append(trials[i], clouds.SampleTrial(sample.scope, target, surroundings))
		}
	}
	for i, target := range targets {
		group.Go(func() error { return p.bench.Run(ctx, target, trials[i]) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, target := range targets {
		for j, trial := range trials[i] {
			for _, fault := range clouds.SampleFaults(trial) {
				faults[j] = append(faults[j], target+": "+fault)
			}
		}
	}
	return faults, nil
}
