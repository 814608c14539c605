package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"formwork/conformance/clouds"
	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

func (p proof) judgeRecipes(ctx context.Context) error {
	jobs, names, err := p.recipesAndConnections()
	if err != nil {
		return err
	}
	faults, err := p.runJobs(ctx, jobs)
	if err != nil {
		return err
	}
	judge, err := p.withBuiltInProviders(ctx)
	if err != nil {
		return err
	}
	defer judge.Tofu.Close()
	failed := 0
	for i, job := range jobs {
		refusal, err := validated(ctx, judge, job)
		if err != nil {
			return fmt.Errorf("%s: %w", names[i], err)
		}
		if refusal != "" {
			faults[i] = append(faults[i], "tofu: "+refusal)
		}
		if len(faults[i]) > 0 {
			failed++
		}
		for _, fault := range faults[i] {
			fmt.Printf("failed, %s, %.1000s\n", names[i], fault)
		}
	}
	fmt.Printf("%d of %d recipes and connections pass `tofu validate`, and run under mocks.\n", len(jobs)-failed, len(jobs))
	if failed > 0 || len(jobs) == 0 {
		return fmt.Errorf("%d failed", failed)
	}
	return nil
}

// recipesAndConnections makes each connection in the first recipe that has its client, to a new target.
func (p proof) recipesAndConnections() (jobs []*engine.Job, names []string, err error) {
	known, err := p.types.Recipes()
	if err != nil {
		return nil, nil, err
	}
	for _, recipe := range known.Recipes {
		job, err := engine.LoadRecipe(p.types, recipe.Name)
		if err != nil {
			return nil, nil, err
		}
		jobs, names = append(jobs, job), append(names, recipe.Name)
		connections, err := job.Connections(p.types, nil)
		if err != nil {
			return nil, nil, err
		}
		for _, connection := range connections {
			if name := connection.Client + " to " + connection.Target; connection.Used == nil && !slices.Contains(names, name) {
				project, _, err := job.Connect(p.types, connection)
				if err != nil {
					return nil, nil, err
				}
				connected, err := engine.Load(p.types, projectfile.Encode(project))
				if err != nil {
					return nil, nil, err
				}
				jobs, names = append(jobs, connected), append(names, name)
			}
		}
	}
	if len(jobs) != len(known.Recipes)+len(known.Connections) {
		return nil, nil, errors.New("the client of some connection is in no recipe")
	}
	return jobs, names, nil
}

// validated returns why `tofu validate` refuses the project's HCL, or "".
func validated(ctx context.Context, judge realcode.Judge, job *engine.Job) (string, error) {
	root, err := os.MkdirTemp("", "formwork-recipe-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(root)
	files := fstest.MapFS{}
	for _, file := range job.Generate(model.HCLSource).Files {
		files["recipes/one/"+file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
	}
	if err := os.CopyFS(root, files); err != nil {
		return "", err
	}
	folders, err := realcode.Find(root)
	if err != nil {
		return "", err
	}
	_, reason, err := judge.Eligible(ctx, folders[0])
	return reason, err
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

// runJobs returns each project's faults, in all targets together.
func (p proof) runJobs(ctx context.Context, jobs []*engine.Job) ([][]string, error) {
	targets := strings.Split(cmp.Or(p.targets, "typescript,python"), ",")
	trials := make([][]*clouds.Trial, len(targets))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(p.jobs)
	faults := make([][]string, len(jobs))
	for j, job := range jobs {
		surroundings, err := clouds.Surroundings(p.types, job.Scope)
		if err != nil {
			faults[j] = append(faults[j], err.Error())
		}
		for i, target := range targets {
			trials[i] = append(trials[i], clouds.SampleTrial(job.Scope, target, surroundings))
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
