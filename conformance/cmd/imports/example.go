package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"formwork/conformance/expect"
	"formwork/conformance/judge"
	"formwork/conformance/judge/yaml"
	"formwork/conformance/sdk"
	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

type example struct {
	name, text string
	ofFunction bool
	// Both programs run in the same surroundings.
	original, written judge.Program

	hasAllTargets bool
	// firstError is Formwork's, refusal is pulumi-yaml's, and difference is between the two runs.
	firstError, refusal, difference string
}

var (
	pulumiTargets = []string{"yaml", "typescript", "python", "go", "csharp", "java"}
	hasRuntime    = regexp.MustCompile(`(?m)^runtime:`)
)

func (e *example) read(types *catalog.Catalog) error {
	if !hasRuntime.MatchString(e.text) {
		e.text = "name: example\nruntime: yaml\n" + e.text
	}
	e.original = judge.Program{Project: "example", Files: []judge.File{{Name: "Pulumi.yaml", Text: e.text}}}
	job, err := engine.Load(types, []byte(e.text))
	if problem, isInput := engine.InputProblem(err); isInput {
		e.firstError = problem.String()
		return nil
	} else if err != nil {
		return err
	}
	around := surroundings(job.Scope)
	e.original.Project, e.original.Config, e.original.Mocks = job.Scope.Project.Slug(), around.Config, around.Mocks
	e.original.Files = append(e.original.Files, around.Files...)
	e.written, e.hasAllTargets = e.original, true
	e.written.Files = slices.Clone(around.Files)
	diagnostics := job.Check()
	for _, target := range pulumiTargets {
		result := job.Generate(target)
		diagnostics, e.hasAllTargets = append(diagnostics, result.Diagnostics...), e.hasAllTargets && len(result.Files) > 0
		for _, file := range result.Files {
			if target == model.YAMLSource {
				e.written.Files = append(e.written.Files, judge.File{Name: file.Name, Text: file.Text})
			}
		}
	}
	if i := slices.IndexFunc(diagnostics, func(d model.Diagnostic) bool { return d.Severity == model.Error }); i >= 0 {
		e.firstError = job.Locate(diagnostics[i : i+1])[0].String()
	}
	return nil
}

// surroundings are empty for a project that is too wrong to work them out.
func surroundings(scope *model.Scope) (around expect.Expectation) {
	defer func() { _ = recover() }()
	return expect.Of(scope)
}

func evaluate(ctx context.Context, examples []*example, packages []*sdk.Package, scratch string) error {
	// The two runs take turns in one folder, as a program can read its own path.
	run := func(programOf func(*example) judge.Program) ([]judge.Verdict, error) {
		batch := judge.Batch{Packages: packages, Scratch: filepath.Join(scratch, "programs")}
		for i, e := range examples {
			batch.Programs = append(batch.Programs, programOf(e))
			batch.Programs[i].ID = "p" + strconv.Itoa(i)
		}
		verdicts, err := yaml.Judge{}.Judge(ctx, batch)
		return verdicts, errors.Join(err, os.RemoveAll(batch.Scratch))
	}
	originals, err := run(func(e *example) judge.Program { return e.original })
	if err != nil {
		return err
	}
	rewritten, err := run(func(e *example) judge.Program { return e.written })
	if err != nil {
		return err
	}
	inAnyOrder := cmp.Options{
		cmpopts.SortSlices(func(a, b judge.Resource) bool { return spelled(a) < spelled(b) }),
		cmpopts.SortSlices(func(a, b string) bool { return a < b }),
		cmpopts.EquateEmpty(),
	}
	for i, e := range examples {
		switch original, written := originals[i], rewritten[i]; {
		case original.Failed != "":
			e.refusal = original.Message
		case written.Failed != "":
			e.difference = written.Message
		default:
			e.difference = cmp.Diff(original.Deployment, written.Deployment, inAnyOrder)
		}
	}
	return nil
}

func spelled(resource judge.Resource) string {
	return fmt.Sprint(resource.Type, resource.Name, resource.Inputs)
}
