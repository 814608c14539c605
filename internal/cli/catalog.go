package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"formwork/internal/catalog"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/projectfile"
	"formwork/internal/sample"
)

func (a *app) addCommand() *cobra.Command {
	var version, name string
	command := &cobra.Command{
		Use:   "add SOURCE...",
		Short: "Put Pulumi package schemas, Terraform modules or rule files in the catalog",
		Long: "Put Pulumi package schemas (JSON, plain or gzipped), Terraform modules (a folder or a Git address)\n" +
			"or rule files in the catalog. Each replaces the one with its name, also a built-in one.",
		Example: "  formwork add schema.json --version 4.21.1\n  formwork add ./modules/network\n" +
			"  formwork add 'https://example.com/infra.git//modules/vpc?ref=v1.2.0' --name network\n  formwork add team-rules.yaml",
		Args: cobra.MatchAll(cobra.MinimumNArgs(1), func(_ *cobra.Command, sources []string) error {
			if name != "" && (len(sources) > 1 || !catalog.IsModuleSource(sources[0])) {
				return errors.New("--name goes with one module: a folder that exists, or a Git address")
			}
			if version != "" && slices.ContainsFunc(sources, catalog.IsModuleSource) {
				return errors.New("--version is for Pulumi packages; a Git address names a module's version with ?ref=")
			}
			return nil
		}),
		RunE: running(func(command *cobra.Command, sources []string) (err error) {
			types := a.catalog()
			for _, source := range sources {
				var added string
				if catalog.IsModuleSource(source) {
					added, err = types.AddModule(command.Context(), source, name)
				} else {
					added, err = types.Add(source, version)
				}
				switch {
				case errors.Is(err, pulumi.ErrNoVersion):
					return fmt.Errorf("%w, and generated projects pin one; give it with --version", err)
				case errors.Is(err, tfmodule.ErrName):
					return fmt.Errorf("%w; give another with --name", err)
				case err != nil:
					return err
				}
				command.Println("Added", added)
			}
			return nil
		}),
	}
	command.Flags().StringVar(&version, "version", "", "the package's `version`, in place of the schema's own")
	command.Flags().StringVar(&name, "name", "", "the module's `name`, in place of its folder's")
	return command
}

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list [QUERY]",
		Short: "List the types in the catalog, best match first",
		RunE: running(func(command *cobra.Command, words []string) error {
			matches, err := a.catalog().Search(strings.Join(words, " "))
			if err != nil {
				return err
			}
			if len(matches) == 0 {
				command.PrintErrln("No type matches. 'formwork add' puts more packages in the catalog.")
			}
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, match := range matches {
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", match.Type, match.Package.Version, match.Summary) // Flush reports a failure
			}
			return table.Flush()
		}),
	}
}

func (a *app) newCommand() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:     "new TYPE",
		Short:   "Print a project file with a type's required inputs filled with samples",
		Example: "  formwork new azure-native:app:ContainerApp | formwork generate - --target python",
		Args:    oneArgument("TYPE"),
		RunE: running(func(command *cobra.Command, args []string) error {
			schemas, err := a.catalog().Schemas(args[0])
			if err != nil {
				return err
			}
			schema := schemas.ByType[args[0]]
			if schema == nil {
				return errors.New(schemas.Unknown(args[0]))
			}
			_, err = command.OutOrStdout().Write(projectfile.Encode(sample.Project(schema, all)))
			return err
		}),
	}
	command.Flags().BoolVar(&all, "all", false, "fill every input, also those that exclude each other")
	return command
}
