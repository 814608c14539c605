// Package golang judges the go target: gofmt, the type checker and the compiler, then a run under
// pulumi.WithMocks.
package golang

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"go/format"
	"go/token"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// Judge implements judge.Judge.
type Judge struct{}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description {
	return judge.Description{
		Tools: []string{
			"Go " + strings.TrimPrefix(runtime.Version(), "go"),
			"Pulumi Go SDK " + runtimeVersion + " (generated SDKs lose the declarations that no program reaches)",
		},
		Published: []string{"azure-native", "random"},
	}
}

// Judge implements judge.Judge.
func (Judge) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	files := token.NewFileSet()
	trials := make([]*trial, len(batch.Programs))
	for i, program := range batch.Programs {
		t := &trial{Program: program, files: files}
		trials[i] = t
		if err := t.parse(); err != nil {
			t.fail(judge.Check, err)
		}
	}

	build := buildTogether
	if batch.AsDownloaded {
		build = buildAsDownloaded
	}
	if err := build(ctx, batch, standing(trials)); err != nil {
		return nil, err
	}
	for _, t := range standing(trials) {
		if err := t.run(ctx, filepath.Join(batch.Scratch, "folders", t.ID)); err != nil {
			return nil, err
		}
	}
	for _, t := range standing(trials) {
		for _, syntax := range t.syntax {
			file := t.source(syntax)
			if formatted, err := format.Source([]byte(file.Text)); err != nil || string(formatted) != file.Text {
				t.fail(judge.Format, errors.New("gofmt would change "+file.Name))
			}
		}
	}

	verdicts := make([]judge.Verdict, len(trials))
	for i, t := range trials {
		verdicts[i] = t.verdict
	}
	return verdicts, ctx.Err()
}

// runLimit ends a program that waits for an output which never resolves.
const runLimit = 2 * time.Minute

// run gives each program a process, since a panic inside an output cannot be recovered.
func (t *trial) run(ctx context.Context, dir string) error {
	if err := t.Write(dir); err != nil {
		return err
	}
	request, err := json.Marshal(map[string]any{"project": t.Project, "stack": judge.Stack, "config": t.Config, "mocks": t.Mocks})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	command := toolbox.Command(ctx, dir, t.binary, t.ID)
	command.Stdin = bytes.NewReader(request)
	deployed, err := toolbox.Output(command)
	if exited(err) {
		t.fail(judge.Run, err)
		return nil
	}
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(deployed), &t.verdict.Deployment)
}

// exited tells a tool's refusal from a failure to start it.
func exited(err error) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit)
}
