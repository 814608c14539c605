package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

const fileHelp = "FILE is a Formwork project, a Pulumi YAML program, a Terraform file or folder, a\nmodule's variables.tf, or an Infrastructure Manager deployment; - is standard input."

// load reads FILE. When the file cannot be understood at all, it returns that as a problem and no job.
// The job is for code of that target in the folder out.
func (a *app) load(command *cobra.Command, name, target, out string) (*engine.Job, []engine.Problem, error) {
	job, err := a.loadFileOrFolder(command, name)
	if problem, ok := engine.InputProblem(err); ok {
		return nil, []engine.Problem{problem}, nil
	} else if err != nil {
		return nil, nil, err
	}
	return job, nil, job.UseLocalModules(a.types, target, out)
}

func (a *app) loadFileOrFolder(command *cobra.Command, name string) (*engine.Job, error) {
	if info, err := os.Stat(name); name != "-" && err == nil && info.IsDir() {
		return a.loadFolder(name)
	}
	data, err := readFile(command, name)
	if err != nil {
		return nil, err
	}
	if name != "-" {
		a.noteInput(name)
	}
	return engine.LoadFile(a.types, importer.File{Name: filepath.Base(name), Data: data})
}

func (a *app) loadFolder(name string) (*engine.Job, error) {
	folder, err := tfconfig.Disk(name)
	if err != nil {
		return nil, err
	}
	job, err := engine.LoadFolder(a.types, notedFolder{folder, a})
	if errors.Is(err, tfconfig.ErrNoFiles) {
		return nil, fmt.Errorf("%s has no .tf or .tofu file; for a project or a Pulumi YAML program, name the file", name)
	}
	return job, err
}

func (a *app) noteInput(path string) {
	if info, err := os.Stat(path); err == nil {
		a.inputs = append(a.inputs, info)
	}
}

// notedFolder is a folder on disk that counts among the inputs once it is read, as its children do.
type notedFolder struct {
	tfconfig.Folder
	app *app
}

func (f notedFolder) Files() ([]tfconfig.File, error) {
	f.app.noteInput(f.ID())
	return f.Folder.Files()
}

func (f notedFolder) Child(source string) (tfconfig.Folder, error) {
	child, err := f.Folder.Child(source)
	return notedFolder{child, f.app}, err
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
		if _, err := fmt.Fprintln(w, escaped(displayName(inFolder(name, problem.File))+":"+problem.String())); err != nil {
			return err
		}
	}
	return verdict(problems)
}

func printProblemsAsJSON(w io.Writer, name string, problems []engine.Problem) error {
	var report bytes.Buffer
	encoder := json.NewEncoder(&report)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(map[string]any{"file": displayName(name), "diagnostics": problems}); err != nil {
		return err
	}
	if _, err := w.Write(escapedJSON(report.Bytes())); err != nil {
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
