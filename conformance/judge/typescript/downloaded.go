package typescript

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// judgeDownloaded takes each program through npm install and npm run build, and runs what that built.
func judgeDownloaded(ctx context.Context, tools tools, batch judge.Batch) ([]judge.Verdict, error) {
	verdicts := make([]judge.Verdict, len(batch.Programs))
	for i, program := range batch.Programs {
		modules, err := install(ctx, batch.Cache, program)
		if err != nil {
			verdicts[i] = judge.Verdict{Failed: judge.Install, Message: err.Error()}
			continue
		}
		dir, err := build(ctx, batch.Cache, program, modules)
		if err != nil {
			verdicts[i] = judge.Verdict{Failed: judge.Check, Message: err.Error()}
			continue
		}
		if err := tools.run(ctx, batch.Scratch, []job{newJob(program, dir)}, verdicts[i:i+1]); err != nil {
			return nil, err
		}
	}
	return verdicts, ctx.Err()
}

// install returns the program's node_modules, shared with those whose manifests differ only in name.
// Install scripts are off, as those of older SDKs download a plugin.
func install(ctx context.Context, cache toolbox.Cache, program judge.Program) (string, error) {
	var manifest map[string]any
	for _, file := range program.Files {
		if file.Name == "package.json" {
			if err := json.Unmarshal([]byte(file.Text), &manifest); err != nil {
				return "", err
			}
		}
	}
	delete(manifest, "name")
	key, err := json.Marshal(manifest)
	if err != nil {
		return "", err
	}
	dir, err := cache.Once(ctx, "typescript-install", toolbox.Key(string(key)), func(dir string) error {
		if err := program.Write(dir); err != nil {
			return err
		}
		_, err := toolbox.Run(ctx, dir, "npm", "install", "--ignore-scripts")
		return err
	})
	return filepath.Join(dir, "node_modules"), err
}

// build returns the folder of the built program. The same files are built only once, as the compiler
// has to read the whole of a published SDK each time.
func build(ctx context.Context, cache toolbox.Cache, program judge.Program, modules string) (string, error) {
	key := []string{modules}
	for _, file := range program.Files {
		key = append(key, file.Name, file.Text)
	}
	return cache.Once(ctx, "typescript-build", toolbox.Key(key...), func(dir string) error {
		if err := program.Write(dir); err != nil {
			return err
		}
		if err := os.Symlink(modules, filepath.Join(dir, "node_modules")); err != nil {
			return err
		}
		_, err := toolbox.Run(ctx, dir, "npm", "run", "build")
		return err
	})
}
