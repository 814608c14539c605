package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

func (a *app) generateCommand() *cobra.Command {
	var target, out string
	command := &cobra.Command{
		Use:               "generate FILE --target T",
		Short:             "Print a project's code, or write it as a runnable project",
		Long:              "Print a project's main source file, or with --out write the whole runnable project.\nProblems go to standard error, and what can be generated still is.\n\n" + fileHelp,
		Example:           "  formwork generate examples/public-web-app.yaml --target go --out web-app",
		Args:              oneArgument("FILE"),
		ValidArgsFunction: completeFiles,
		PreRunE:           func(*cobra.Command, []string) error { return checkTarget(target) },
		RunE: running(func(command *cobra.Command, args []string) error {
			job, problems, err := a.load(command, args[0])
			if err != nil {
				return err
			}
			if job != nil {
				result := job.Generate(target)
				problems = job.Locate(append(job.Check(), result.Diagnostics...))
				err = deliver(command.OutOrStdout(), out, args[0], result.Files)
			}
			return cmp.Or(err, printProblems(command.ErrOrStderr(), args[0], problems))
		}),
	}
	command.Flags().StringVarP(&target, "target", "t", "", "the `language`: "+strings.Join(model.TargetNames(), ", "))
	command.Flags().StringVarP(&out, "out", "o", "", "write the whole project into this `folder`")
	completeFlag(command, "target", model.TargetNames()...)
	_ = command.MarkFlagDirname("out") // the flag exists
	return command
}

func checkTarget(target string) error {
	if slices.Contains(model.TargetNames(), target) {
		return nil
	}
	if closest := suggest.Closest(target, model.TargetNames()); closest != "" {
		return fmt.Errorf("%q is not a target; did you mean %s?", target, closest)
	}
	return fmt.Errorf("--target must be %s", model.Series(model.TargetNames(), "or"))
}

func deliver(stdout io.Writer, folder, inputName string, files []source.File) error {
	if folder == "" && len(files) > 0 {
		_, err := io.WriteString(stdout, files[0].Text)
		return err
	}
	input, _ := os.Stat(inputName)
	if out, err := os.Stat(folder); err == nil && !out.IsDir() {
		return fmt.Errorf("%s is a file, and --out takes a folder", folder)
	} else if err == nil && os.SameFile(input, out) {
		return fmt.Errorf("%s is the folder that was read; choose another", folder)
	}
	for _, file := range files {
		if existing, err := os.Stat(filepath.Join(folder, file.Name)); err == nil && os.SameFile(input, existing) {
			return fmt.Errorf("writing into %s would replace %s itself; choose another folder", folder, inputName)
		}
	}
	for _, file := range files {
		path := filepath.Join(folder, filepath.FromSlash(file.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(file.Text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
