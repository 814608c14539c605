package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"formwork/internal/engine"
	"formwork/internal/hclfile"
	"formwork/internal/importer"
	"formwork/internal/model"
)

const fileHelp = "FILE is a Formwork project, a Pulumi YAML program, a Terraform file or folder, a\nmodule's variables.tf, or an Infrastructure Manager deployment; - is standard input."

// load reads FILE. When the file cannot be understood at all, it returns that as a problem and no job.
func (a *app) load(command *cobra.Command, name string) (*engine.Job, []engine.Problem, error) {
	job, err := a.loadFileOrFolder(command, name)
	if problem, ok := engine.InputProblem(err); ok {
		return nil, []engine.Problem{problem}, nil
	}
	return job, nil, err
}

func (a *app) loadFileOrFolder(command *cobra.Command, name string) (*engine.Job, error) {
	if info, err := os.Stat(name); name != "-" && err == nil && info.IsDir() {
		return a.loadFolder(command, name)
	}
	data, err := readFile(command, name)
	if err != nil {
		return nil, err
	}
	return engine.Load(a.catalog(), data)
}

func (a *app) loadFolder(command *cobra.Command, folder string) (*engine.Job, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files []importer.File
	for _, entry := range entries {
		if hclfile.IsConfiguration(entry.Name()) && !entry.IsDir() {
			data, err := readFile(command, filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			files = append(files, importer.File{Name: entry.Name(), Data: data})
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no .tf or .tf.json file; for a project or a Pulumi YAML program, name the file", folder)
	}
	return engine.LoadModule(a.catalog(), files)
}

func readFile(command *cobra.Command, name string) ([]byte, error) {
	input := command.InOrStdin()
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		input = file
	}
	return io.ReadAll(io.LimitReader(input, importer.MaxSize+1))
}

func inFolder(name, file string) string {
	if file == "" {
		return name
	}
	return filepath.Join(name, file)
}

func displayName(name string) string {
	if name == "-" {
		return "<stdin>"
	}
	return name
}

func printProblems(w io.Writer, name string, problems []engine.Problem) error {
	for _, problem := range problems {
		if _, err := fmt.Fprintf(w, "%s:%s\n", displayName(inFolder(name, problem.File)), problem); err != nil {
			return err
		}
	}
	return verdict(problems)
}

func printProblemsAsJSON(w io.Writer, name string, problems []engine.Problem) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(map[string]any{"file": displayName(name), "diagnostics": problems}); err != nil {
		return err
	}
	return verdict(problems)
}

func verdict(problems []engine.Problem) error {
	if slices.ContainsFunc(problems, func(p engine.Problem) bool { return p.Severity == model.Error }) {
		return errReported
	}
	return nil
}
