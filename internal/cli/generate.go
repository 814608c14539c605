package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"formwork/internal/codegen/source"
	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/outfolder"
	"formwork/internal/suggest"
	"formwork/internal/tfconfig"
)

const outHelp = "--out writes all files or none. It replaces or removes only those that it wrote and\nnobody has changed, and code with errors never replaces code that had none."

func (a *app) generateCommand() *cobra.Command {
	var target, out string
	var force, rewrite bool
	var valueFiles []string
	command := &cobra.Command{
		Use:               "generate FILE --target T",
		Short:             "Print a project's code, or write it as a runnable project",
		Long:              "Print a project's main source file, or with --out write the whole runnable project.\nProblems go to standard error, and what can be generated still is.\nWhere T is the input's own language, the code is the input's own files.\n\n" + outHelp + "\n\n" + fileHelp,
		Example:           "  formwork generate examples/public-web-app.yaml --target go --out web-app",
		Args:              oneArgument("FILE"),
		ValidArgsFunction: completeFiles,
		PreRunE: func(*cobra.Command, []string) error {
			if force && out == "" {
				return errors.New("--force goes with --out")
			}
			return checkTarget(target)
		},
		RunE: a.reading(func(command *cobra.Command, args []string) error {
			values, err := readValueFiles(valueFiles)
			if err != nil {
				return err
			}
			in := &input{name: args[0], valueFiles: values}
			defer in.close()
			job, problems, err := a.load(command, in, target, cmp.Or(out, "."))
			if err != nil {
				return err
			}
			if job != nil && len(values) > 0 && (job.Language() != model.HCLSource || job.IsOwn(target) && !rewrite) {
				return errors.New("--var-file is for Terraform that is written anew")
			} else if job != nil {
				if rewrite {
					job.Rewrite()
				}
				result := job.Generate(target)
				if job.IsOwn(target) && out == "" {
					values := slices.DeleteFunc(slices.Clone(result.Files), func(file source.File) bool { return !file.HoldsValues })
					result.Files = append([]source.File{{Text: joined(job.Scope.Project.Own, result.Files)}}, values...)
				}
				problems = job.Locate(job.CheckWith(result))
				err = deliver(command.OutOrStdout(), out, result.Files, outfolder.Options{Inputs: a.inputs, Force: force, HasErrors: verdict(problems) != nil})
				if i := slices.IndexFunc(result.Files, func(file source.File) bool { return file.HoldsValues }); i >= 0 && out == "" {
					command.PrintErrf("The variables' values are not in this code, but in %s. Use --out to write that too.\n", result.Files[i].Name)
				}
			}
			return cmp.Or(err, printProblems(command.ErrOrStderr(), args[0], problems))
		}),
	}
	command.Flags().StringVarP(&target, "target", "t", "", "the `language`: "+strings.Join(model.TargetNames(), ", "))
	command.Flags().StringVarP(&out, "out", "o", "", "write the whole project into this `folder`")
	command.Flags().BoolVar(&force, "force", false, "let --out replace and remove files that Formwork did not write, or that were changed")
	command.Flags().BoolVar(&rewrite, "rewrite", false, "write the code anew also in the input's own language, as a runnable project")
	command.Flags().StringArrayVar(&valueFiles, "var-file", nil, "take Terraform variables from this `file`; may be repeated, and the last wins")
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
	return fmt.Errorf("--target must be %s", english.Series(model.TargetNames(), "or"))
}

// joined returns the open module's configuration, or the program, as one text. A folder's files follow each other in the order of their names.
func joined(own *model.OwnFiles, files []source.File) (text string) {
	for _, file := range files {
		if path.Dir(file.Name) != own.Folder || own.Language == model.HCLSource && !tfconfig.IsConfiguration(path.Base(file.Name)) {
			continue
		}
		if text != "" {
			text, file.Text = strings.TrimSuffix(text, "\n")+"\n", strings.TrimPrefix(file.Text, "\uFEFF")
		}
		text += file.Text
	}
	return text
}

// deliver prints the main file, or with a folder writes them all.
func deliver(stdout io.Writer, folder string, files []source.File, options outfolder.Options) error {
	switch {
	case len(files) == 0:
		return nil
	case folder == "":
		return printCode(stdout, files[0].Text)
	}
	// The write takes a moment, and Ctrl-C in the middle of it would leave two versions mixed.
	_, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	return outfolder.Write(folder, files, options)
}
