package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	emitter "formwork/internal/codegen/python"
)

// typeCheck runs Pyright once over all the jobs, whose files lie under dir.
func (t tools) typeCheck(ctx context.Context, dir string, env environment, jobs []*job) error {
	files, err := sourceFiles(dir, jobs)
	if err != nil {
		return err
	}
	settings, err := json.Marshal(map[string]any{
		"include":          files,
		"extraPaths":       append([]string{}, env.sdks...),
		"typeCheckingMode": "standard",
		// A program's comments are its author's, and must not switch checks off.
		"enableTypeIgnoreComments": false,
	})
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "pyrightconfig.json"), settings, 0o644); err != nil {
		return err
	}
	// Pyright exits with 1 when it finds errors, so its report decides whether it worked.
	output, exit := toolbox.Run(ctx, dir, "node", "--max-old-space-size=8192", t.pyright, "--outputjson", "--pythonpath", env.program("python"))
	var report struct {
		GeneralDiagnostics []struct {
			File, Severity, Message string
			Range                   struct{ Start struct{ Line int } }
		}
		Summary struct{ FilesAnalyzed int }
	}
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		return errors.Join(err, exit)
	}
	if report.Summary.FilesAnalyzed != len(files) {
		return fmt.Errorf("pyright read %d of %d files", report.Summary.FilesAnalyzed, len(files))
	}
	for _, found := range report.GeneralDiagnostics {
		if found.Severity != "error" {
			continue
		}
		if err := blame(jobs, found.File, judge.Check, found.Range.Start.Line+1, found.Message); err != nil {
			return err
		}
	}
	return nil
}

// checkStyle has Ruff look for unused and unsorted imports, and for anything that it would reformat.
func (t tools) checkStyle(ctx context.Context, dir string, jobs []*job) error {
	files, err := sourceFiles(dir, jobs)
	if err != nil {
		return err
	}
	// Run in a project's own folder, Ruff would find these by itself.
	own := fmt.Sprintf("lint.isort.known-first-party = [%q, %q]", emitter.HelpersModule, emitter.ComponentsPackage)
	for _, args := range [][]string{{"check", "--select", "F,I", "--config", own}, {"format", "--check"}} {
		args = append(append(args, "--isolated", "--no-cache", "--output-format", "json"), files...)
		output, exit := toolbox.Run(ctx, dir, filepath.Join(t.venv, "bin", "ruff"), args...)
		var findings []struct {
			Filename, Message string
			Location          struct{ Row int }
		}
		if err := json.Unmarshal([]byte(output), &findings); err != nil {
			return errors.Join(err, exit)
		}
		for _, found := range findings {
			if err := blame(jobs, found.Filename, judge.Format, found.Location.Row, found.Message); err != nil {
				return err
			}
		}
	}
	return nil
}

func sourceFiles(dir string, jobs []*job) (files []string, err error) {
	for _, job := range jobs {
		folder, err := filepath.Rel(dir, filepath.Dir(job.Main))
		if err != nil {
			return nil, err
		}
		for _, name := range job.sources {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files, nil
}

// blame fails the job that a tool's finding is about. Each program has a folder with a name of its own.
func blame(jobs []*job, file string, stage judge.Stage, line int, message string) error {
	for _, job := range jobs {
		for _, name := range job.sources {
			if strings.HasSuffix(file, string(filepath.Separator)+filepath.Join(filepath.Base(filepath.Dir(job.Main)), name)) {
				job.verdict.Failed = stage
				job.verdict.Message += fmt.Sprintf("%s, line %d: %s\n", name, line, message)
				return nil
			}
		}
	}
	return fmt.Errorf("%s belongs to no program: %s", file, message)
}
