package cli

import (
	"github.com/spf13/cobra"

	"formwork/internal/model"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:               "check FILE",
		Short:             "List the problems in a project",
		Long:              "List the problems in a project as file:line:column: severity: message.\n\n" + fileHelp,
		Args:              oneArgument("FILE"),
		ValidArgsFunction: completeFiles,
		RunE: a.reading(func(command *cobra.Command, args []string) error {
			job, problems, err := a.load(command, args[0], model.InfraManager, ".")
			if err != nil {
				return err
			}
			if job != nil {
				problems = job.Locate(job.CheckWithDeployment())
			}
			if asJSON {
				return printProblemsAsJSON(command.OutOrStdout(), args[0], problems)
			}
			return printProblems(command.OutOrStdout(), args[0], problems)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
