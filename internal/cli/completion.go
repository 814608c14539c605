package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// addCompletion adds the command, and has shells offer file names only where a file is wanted.
func addCompletion(root *cobra.Command) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	_ = root.MarkPersistentFlagDirname("catalog") // the flag exists
	root.InitDefaultCompletionCmd()
	// Cobra would print its help with status 0, which a typo would then save as the script.
	completion, _, _ := root.Find([]string{"completion"})
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("completion takes one SHELL: bash, zsh, fish or powershell")
	}
}

var completeFiles = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)

func completeFlag(command *cobra.Command, name string, values ...string) {
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func (a *app) completeType(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	listings, _ := a.types.Packages() // a shell has no place for an error
	var types []string
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			types = append(types, entry.Type, entry.Alias)
		}
	}
	return slices.DeleteFunc(types, func(name string) bool {
		return len(args) > 0 || name == "" || hasControl(name) || !strings.HasPrefix(name, typed)
	}), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeAdded(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(a.types.Added(), hasControl), cobra.ShellCompDirectiveNoFileComp
}
