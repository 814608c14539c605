// Package typescript judges the typescript target: the compiler in strict mode, Prettier, and a run
// under setMocks.
package typescript

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	emitter "formwork/internal/codegen/typescript"
)

const prettierVersion = "3.10.3"

var (
	//go:embed check.js
	checkScript []byte
	//go:embed run.js
	runScript []byte
)

// Judge implements judge.Judge.
type Judge struct{}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description {
	return judge.Description{
		Tools:     []string{"TypeScript " + emitter.TypeScriptVersion, "@pulumi/pulumi " + emitter.PulumiVersion, "Prettier " + prettierVersion},
		Published: []string{"azure-native", "random"},
	}
}

// Judge implements judge.Judge.
func (Judge) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	tools, err := fetchTools(ctx, batch.Cache)
	if err != nil {
		return nil, err
	}
	if batch.AsDownloaded {
		return judgeDownloaded(ctx, tools, batch)
	}
	if err := tools.linkModules(ctx, batch); err != nil {
		return nil, err
	}
	jobs := make([]job, len(batch.Programs))
	for i, program := range batch.Programs {
		jobs[i] = newJob(program, filepath.Join(batch.Scratch, program.ID))
		jobs[i].AnyLayout = batch.AnyLayout
		if err := program.Write(jobs[i].Dir); err != nil {
			return nil, err
		}
	}
	verdicts, err := tools.script(ctx, "check.js", batch.Scratch, jobs)
	if err != nil {
		return nil, err
	}
	return verdicts, tools.run(ctx, batch.Scratch, jobs, verdicts)
}

// job is what the scripts are told about a program. They compile Sources to bin in Dir, the first as index.js.
type job struct {
	Dir       string          `json:"dir"`
	Sources   []string        `json:"sources"`
	Project   string          `json:"project"`
	Stack     string          `json:"stack"`
	Config    []judge.Setting `json:"config"`
	Mocks     []judge.Mock    `json:"mocks"`
	AnyLayout bool            `json:"anyLayout"`
}

func newJob(program judge.Program, dir string) job {
	sources := []string{program.Files[0].Name}
	for _, file := range program.Files[1:] {
		if filepath.Ext(file.Name) == ".ts" {
			sources = append(sources, file.Name)
		}
	}
	return job{Dir: dir, Sources: sources, Project: program.Project, Stack: judge.Stack, Config: program.Config, Mocks: program.Mocks}
}

// tools is a folder with the scripts, and the compiler, formatter and runtime in its node_modules.
type tools string

func fetchTools(ctx context.Context, cache toolbox.Cache) (tools, error) {
	modules, err := cache.NPM(ctx, "@pulumi/pulumi@"+emitter.PulumiVersion, "typescript@"+emitter.TypeScriptVersion,
		"@types/node@"+emitter.NodeTypesVersion, "prettier@"+prettierVersion)
	if err != nil {
		return "", err
	}
	dir, err := cache.Once(ctx, "typescript-scripts", toolbox.Key(modules, string(checkScript), string(runScript)), func(dir string) error {
		if err := toolbox.WriteFiles(dir, map[string][]byte{"check.js": checkScript, "run.js": runScript}); err != nil {
			return err
		}
		if err := os.Symlink(modules, filepath.Join(dir, "node_modules")); err != nil {
			return err
		}
		return tools(dir).tsc(ctx, dir, "--allowJs", "--checkJs", "--strict", "--noEmit", "--skipLibCheck",
			"--target", "es2022", "--module", "commonjs", "check.js", "run.js")
	})
	return tools(dir), err
}

func (t tools) module(name string) string { return filepath.Join(string(t), "node_modules", name) }

func (t tools) tsc(ctx context.Context, dir string, args ...string) error {
	_, err := toolbox.Run(ctx, dir, "node", append([]string{heapLimit, t.module("typescript/lib/tsc.js")}, args...)...)
	return err
}

// heapLimit makes room for the largest SDKs.
const heapLimit = "--max-old-space-size=8192"

// script gives the jobs to a script, which returns a verdict for each.
func (t tools) script(ctx context.Context, name, scratch string, jobs []job) ([]judge.Verdict, error) {
	request, err := json.Marshal(jobs)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(scratch, "jobs.json"), request, 0o644); err != nil {
		return nil, err
	}
	if _, err := toolbox.Run(ctx, scratch, "node", heapLimit, filepath.Join(string(t), name), "jobs.json", "verdicts.json"); err != nil {
		return nil, err
	}
	response, err := os.ReadFile(filepath.Join(scratch, "verdicts.json"))
	if err != nil {
		return nil, err
	}
	var verdicts []judge.Verdict
	if err := json.Unmarshal(response, &verdicts); err != nil {
		return nil, err
	}
	if len(verdicts) != len(jobs) {
		return nil, fmt.Errorf("%s gave %d verdicts for %d programs", name, len(verdicts), len(jobs))
	}
	return verdicts, nil
}

// run runs the programs that compiled, which must share one runtime, and completes their verdicts.
func (t tools) run(ctx context.Context, scratch string, jobs []job, verdicts []judge.Verdict) error {
	var compiled []job
	var pending []*judge.Verdict
	for i := range jobs {
		if verdicts[i].Failed == "" || verdicts[i].Failed == judge.Format {
			compiled, pending = append(compiled, jobs[i]), append(pending, &verdicts[i])
		}
	}
	if len(compiled) == 0 {
		return nil
	}
	results, err := t.script(ctx, "run.js", scratch, compiled)
	for i, result := range results {
		if result.Failed != "" {
			*pending[i] = result
		}
		pending[i].Deployment = result.Deployment
	}
	return err
}
