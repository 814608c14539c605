package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// typeCheck runs Pyright once over all the jobs, whose files lie under dir.
func (t tools) typeCheck(ctx context.Context, dir string, env environment, jobs []*job) error {
	files, err := mainFiles(dir, jobs)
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
	if report.Summary.FilesAnalyzed != len(jobs) {
		return fmt.Errorf("pyright read %d of %d programs", report.Summary.FilesAnalyzed, len(jobs))
	}
	for _, found := range report.GeneralDiagnostics {
		if found.Severity != "error" {
			continue
		}
		if err := blame(jobs, found.File, judge.Check, fmt.Sprintf("line %d: %s", found.Range.Start.Line+1, found.Message)); err != nil {
			return err
		}
	}
	return nil
}

// checkStyle has Ruff look for unused and unsorted imports, and for anything that it would reformat.
func (t tools) checkStyle(ctx context.Context, dir string, jobs []*job) error {
	files, err := mainFiles(dir, jobs)
	if err != nil {
		return err
	}
	for _, args := range [][]string{{"check", "--select", "F,I"}, {"format", "--check"}} {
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
			if err := blame(jobs, found.Filename, judge.Format, fmt.Sprintf("line %d: %s", found.Location.Row, found.Message)); err != nil {
				return err
			}
		}
	}
	return nil
}

func mainFiles(dir string, jobs []*job) (files []string, err error) {
	files = make([]string, len(jobs))
	for i, job := range jobs {
		if files[i], err = filepath.Rel(dir, job.Main); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// blame fails the job that a tool's finding is about. Each program has a folder with a name of its own.
func blame(jobs []*job, file string, stage judge.Stage, message string) error {
	for _, job := range jobs {
		if filepath.Base(filepath.Dir(job.Main)) == filepath.Base(filepath.Dir(file)) {
			job.verdict.Failed = stage
			job.verdict.Message += message + "\n"
			return nil
		}
	}
	return fmt.Errorf("%s belongs to no program: %s", file, message)
}
