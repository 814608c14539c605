package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"formwork/internal/catalog"
	"formwork/internal/projectfile"
	"formwork/internal/sample"
)

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list [QUERY]",
		Short:   "List the types in the catalog, best match first",
		Example: "  formwork list s3 bucket\n  formwork list provider:azurerm network",
		RunE: a.readingAll(func(command *cobra.Command, words []string) error {
			types, query := a.types, strings.Join(words, " ")
			matches, err := types.Search(query)
			if err != nil {
				return err
			}
			if len(matches) == 0 {
				command.PrintErrln(escaped(whyNoMatch(types, query)), "'formwork add' puts more packages in the catalog.")
			}
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, match := range matches {
				about := match.Summary
				if match.Alias != "" {
					about = strings.TrimSpace("(" + match.Alias + ") " + about)
				}
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", escaped(match.Type), escaped(versionsOf(match)), escaped(about)) // Flush reports a failure
			}
			return table.Flush()
		}),
	}
}

func versionsOf(match catalog.Match) string {
	var versions []string
	for _, version := range match.Versions {
		versions = append(versions, cmp.Or(version, "(none)"))
	}
	return cmp.Or(strings.Join(versions, ", "), match.Package.Version)
}

func whyNoMatch(types *catalog.Catalog, query string) string {
	_, provider := catalog.SplitQuery(query)
	if ofProvider, _ := types.Search(catalog.ProviderFilter + provider); len(ofProvider) > 0 {
		return "No type matches."
	}
	listings, _ := types.Packages() // the search has read them
	var names []string
	for _, listing := range listings {
		names = append(names, listing.Name)
	}
	slices.Sort(names)
	return fmt.Sprintf("No provider is called %q; there are %s.", provider, strings.Join(slices.Compact(names), ", "))
}

func (a *app) newCommand() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:               "new TYPE",
		Short:             "Print a project file with a type's required inputs filled with samples",
		Example:           "  formwork new azure-native:app:ContainerApp | formwork generate - --target python",
		Args:              oneArgument("TYPE"),
		ValidArgsFunction: a.completeType,
		RunE: a.reading(func(command *cobra.Command, args []string) error {
			schemas, err := a.types.Schemas(args[0])
			if err != nil {
				return err
			}
			schema := schemas.ByType[args[0]]
			if schema == nil {
				return errors.New(schemas.Unknown(args[0]))
			}
			_, err = command.OutOrStdout().Write(escapedJSON(projectfile.Encode(sample.Project(schema, all))))
			return err
		}),
	}
	command.Flags().BoolVar(&all, "all", false, "fill every input, also those that exclude each other")
	return command
}
