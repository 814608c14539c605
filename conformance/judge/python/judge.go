// Package python judges the python target: Pyright, Ruff, and a run under Pulumi's mocks.
package python

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	emitter "formwork/internal/codegen/python"
)

const (
	pyrightVersion = "1.1.414"
	ruffVersion    = "0.17.8"
)

//go:embed run.py
var runScript []byte

// Judge implements judge.Judge.
type Judge struct{}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description {
	return judge.Description{
		Tools:     []string{"Pyright " + pyrightVersion, "pulumi " + emitter.PulumiVersion, "Ruff " + ruffVersion},
		Published: []string{"azure-native", "harness", "random"},
	}
}

// Judge implements judge.Judge.
func (Judge) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	tools, err := fetchTools(ctx, batch.Cache)
	if err != nil {
		return nil, err
	}
	verdicts := make([]judge.Verdict, len(batch.Programs))
	jobs := make([]*job, len(batch.Programs))
	for i, program := range batch.Programs {
		dir := filepath.Join(batch.Scratch, program.ID)
		jobs[i] = &job{filepath.Join(dir, program.Files[0].Name), program.Project, judge.Stack, program.Config, program.Mocks, nil, &verdicts[i]}
		for _, file := range program.Files {
			if filepath.Ext(file.Name) == ".py" {
				jobs[i].sources = append(jobs[i].sources, file.Name)
			}
		}
		if err := program.Write(dir); err != nil {
			return nil, err
		}
	}
	if batch.AsDownloaded {
		return verdicts, tools.judgeDownloaded(ctx, batch, jobs)
	}
	env := environment{venv: tools.venv}
	for _, release := range batch.Published {
		dir, err := fetchSDK(ctx, batch.Cache, tools.venv, release)
		if err != nil {
			return nil, err
		}
		env.sdks = append(env.sdks, dir)
	}
	for _, pkg := range batch.Packages {
		dir, err := installSDK(ctx, batch.Cache, pkg)
		if err != nil {
			return nil, err
		}
		env.sdks = append(env.sdks, dir)
	}
	return verdicts, tools.judge(ctx, batch.Scratch, env, jobs)
}

// job is a program on disk, as run.py is told about it, with its verdict so far.
type job struct {
	Main    string          `json:"main"`
	Project string          `json:"project"`
	Stack   string          `json:"stack"`
	Config  []judge.Setting `json:"config"`
	Mocks   []judge.Mock    `json:"mocks"`
	sources []string
	verdict *judge.Verdict
}

// environment is a virtual environment, and the folders of further SDKs that go on its path.
type environment struct {
	venv string
	sdks []string
}

func (e environment) program(name string) string { return filepath.Join(e.venv, "bin", name) }

type tools struct {
	// venv holds the runtime and Ruff.
	venv    string
	pyright string
	runner  string
}

func fetchTools(ctx context.Context, cache toolbox.Cache) (tools, error) {
	venv, err := cache.Pip(ctx, "pulumi=="+emitter.PulumiVersion, "ruff=="+ruffVersion, "parver==1.0.1.post0")
	if err != nil {
		return tools{}, err
	}
	// Pyright's own package is on npm. The one on PyPI downloads it when it runs.
	modules, err := cache.NPM(ctx, "pyright@"+pyrightVersion)
	if err != nil {
		return tools{}, err
	}
	t := tools{venv: venv, pyright: filepath.Join(modules, "pyright", "index.js")}
	dir, err := cache.Once(ctx, "python-runner", toolbox.Key(venv, modules, string(runScript)), func(dir string) error {
		runner := &job{Main: filepath.Join(dir, "run.py"), sources: []string{"run.py"}, verdict: &judge.Verdict{}}
		if err := os.WriteFile(runner.Main, runScript, 0o644); err != nil {
			return err
		}
		if err := t.typeCheck(ctx, dir, environment{venv: venv}, []*job{runner}); err != nil {
			return err
		}
		if runner.verdict.Failed != "" {
			return fmt.Errorf("run.py: %s", runner.verdict.Message)
		}
		return nil
	})
	t.runner = filepath.Join(dir, "run.py")
	return t, err
}

// judge takes jobs that share an environment through every stage.
func (t tools) judge(ctx context.Context, scratch string, env environment, jobs []*job) error {
	if err := t.typeCheck(ctx, scratch, env, jobs); err != nil {
		return err
	}
	var checked []*job
	for _, job := range jobs {
		if job.verdict.Failed == "" {
			checked = append(checked, job)
		}
	}
	if len(checked) == 0 {
		return nil
	}
	if err := t.checkStyle(ctx, scratch, checked); err != nil {
		return err
	}
	return t.run(ctx, scratch, env, checked)
}

func (t tools) run(ctx context.Context, scratch string, env environment, jobs []*job) error {
	request, err := json.Marshal(jobs)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(scratch, "jobs.json"), request, 0o644); err != nil {
		return err
	}
	if _, err := toolbox.Run(ctx, scratch, env.program("python"), append([]string{t.runner, "jobs.json"}, env.sdks...)...); err != nil {
		return err
	}
	for _, job := range jobs {
		response, err := os.ReadFile(job.Main + ".json")
		if err != nil {
			return err
		}
		// A failure in the run replaces one of style.
		if err := json.Unmarshal(response, job.verdict); err != nil {
			return err
		}
	}
	return nil
}
