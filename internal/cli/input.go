package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
)

const fileHelp = "FILE is a Formwork project, a Pulumi YAML program, an Infrastructure Manager deployment\nor a module's variables.tf; - is standard input."

// load reads FILE. When the file cannot be understood at all, it returns that as a problem and no job.
func (a *app) load(command *cobra.Command, name string) (*engine.Job, []engine.Problem, error) {
	input := command.InOrStdin()
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = file.Close() }()
		input = file
	}
	data, err := io.ReadAll(io.LimitReader(input, importer.MaxSize+1))
	if err != nil {
		return nil, nil, err
	}
	job, err := engine.Load(a.catalog(), data)
	if problem, ok := engine.InputProblem(err); ok {
		return nil, []engine.Problem{problem}, nil
	}
	return job, nil, err
}

func displayName(name string) string {
	if name == "-" {
		return "<stdin>"
	}
	return name
}

func printProblems(w io.Writer, name string, problems []engine.Problem) error {
	for _, problem := range problems {
		if _, err := fmt.Fprintf(w, "%s:%s\n", displayName(name), problem); err != nil {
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
