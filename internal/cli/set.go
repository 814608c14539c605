package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/ownfiles"
	"formwork/internal/workspace"
)

const addressHelp = `PATH is a Terraform folder or file, or a Pulumi YAML program. Only the bytes of the
edit change. One that would add an error is refused.

In Terraform an ADDRESS is a block's, then the way to an argument:
  aws_instance.web.root_block_device.volume_size   var.size.default   local.tags["Team name"]
In Pulumi YAML it is a resource's name and the way through its properties, or the keys from the top:
  web.instanceType   resources.web.options.protect   outputs.url`

func (a *app) setCommand() *cobra.Command {
	return a.editingCommand(&cobra.Command{
		Use:     "set PATH ADDRESS EXPRESSION",
		Short:   "Set one value in your own files",
		Long:    "Set one value in your own files. EXPRESSION is in their language, so in Terraform\ntext needs quotes of its own.\n\n" + addressHelp,
		Example: `  formwork set infra aws_instance.web.instance_type '"t3.large"'`,
	})
}

func (a *app) unsetCommand() *cobra.Command {
	return a.editingCommand(&cobra.Command{
		Use:     "unset PATH ADDRESS",
		Short:   "Remove one value or block from your own files",
		Long:    "Remove one value or block from your own files.\n\n" + addressHelp,
		Example: "  formwork unset infra aws_instance.web.tags.Owner --diff",
	})
}

func (a *app) editingCommand(command *cobra.Command) *cobra.Command {
	var onlyDiff bool
	names := strings.Fields(command.Use)[1:]
	command.Flags().BoolVar(&onlyDiff, "diff", false, "print the change as a patch, and write nothing")
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != len(names) {
			return fmt.Errorf("%s takes %s, and got %d arguments", command.Name(), strings.Join(names, " "), len(args))
		} else if len(args) > 2 && strings.TrimSpace(args[2]) == "" {
			return errors.New(`EXPRESSION is empty; write '""' for empty text, or use unset`)
		}
		return nil
	}
	command.RunE = a.reading(func(_ *cobra.Command, args []string) error {
		folder, job, err := openWorkspace(command, a.types, args[0])
		if err != nil {
			return err
		}
		defer func() { _ = folder.Close() }()
		if top := job.Scope.Project.Own.Folder; top != "." {
			return fmt.Errorf("%s has no .tf or .tofu file of its own; name a module, such as %s", args[0], filepath.Join(args[0], top))
		}
		own, added, err := job.Set(args[1], append(args, "")[2], !folder.IsFile)
		switch {
		case err != nil:
			return err
		case len(added) > 0:
			_ = printProblems(command.ErrOrStderr(), args[0], inWorkspace(folder, added)) // the refusal follows
			return errors.New("nothing was changed, because the edit would add an error")
		case onlyDiff:
			return printCode(command.OutOrStdout(), ownfiles.Patch(own))
		}
		return folder.Save(own)
	})
	return command
}

func openWorkspace(command *cobra.Command, types *catalog.Catalog, name string) (*workspace.Workspace, *engine.Job, error) {
	folder, err := workspace.Open(name)
	if err != nil {
		return nil, nil, err
	}
	files, _, err := folder.Read()
	var job *engine.Job
	if err == nil {
		job, err = folder.Load(types, files)
	}
	if problem, isInput := engine.InputProblem(err); isInput {
		err = printProblems(command.ErrOrStderr(), name, inWorkspace(folder, []engine.Problem{problem}))
	}
	if err != nil {
		return nil, nil, errors.Join(err, folder.Close())
	}
	return folder, job, nil
}

// inWorkspace names the problems' files from the workspace's path, which may be the file itself.
func inWorkspace(folder *workspace.Workspace, problems []engine.Problem) []engine.Problem {
	for i := range problems {
		problems[i].File = folder.Below(problems[i].File)
	}
	return problems
}
