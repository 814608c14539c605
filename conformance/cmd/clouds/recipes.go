package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing/fstest"

	"formwork/conformance/realcode"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

func (p proof) judgeRecipes(ctx context.Context) error {
	jobs, names, err := p.recipesAndConnections()
	if err != nil {
		return err
	}
	samples := make([]realSample, len(jobs))
	for i, job := range jobs {
		samples[i] = realSample{realcode.Folder{Name: names[i]}, job.Scope}
	}
	faults, err := p.runSamples(ctx, samples)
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
