package golang

import (
	"context"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// buildAsDownloaded installs and builds each project as it is, and then builds it again with mocks.
func buildAsDownloaded(ctx context.Context, batch judge.Batch, trials []*trial) error {
	for _, t := range trials {
		if err := t.buildAlone(ctx, filepath.Join(batch.Scratch, t.ID)); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) buildAlone(ctx context.Context, dir string) error {
	if err := t.Write(dir); err != nil {
		return err
	}
	t.binary = dir + ".exe"
	build := []string{"build", stripped, "-o", t.binary, "."}
	for _, step := range []struct {
		stage judge.Stage
		args  []string
	}{{judge.Install, []string{"mod", "tidy"}}, {judge.Check, build}} {
		_, err := toolbox.Output(goCommand(ctx, dir, step.args...))
		if exited(err) {
			t.fail(step.stage, err)
			return nil
		}
		if err != nil {
			return err
		}
	}

	manifest, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return err
	}
	files := t.mocked(modfile.ModulePath(manifest) + "/mocks")
	files["mocks/mocks.go"] = mocksSource
	if err := toolbox.WriteFiles(dir, files); err != nil {
		return err
	}
	_, err = toolbox.Output(goCommand(ctx, dir, build...))
	return err
}
