package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"formwork/internal/catalog"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/registry"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/english"
)

// adder holds the flags of add, and where its progress goes.
type adder struct {
	version, name, source, registryURL    string
	asModule, noProbe, replace, recursive bool
	progress                              func(string)
	// refused holds the errors of modules in a folder of modules, which do not stop the others.
	refused []error
}

func (a *app) addCommand() *cobra.Command {
	add := &adder{}
	command := &cobra.Command{
		Use:   "add SOURCE...",
		Short: "Put Pulumi packages, Terraform providers and modules, rules or recipes in the catalog",
		Long: `Put each SOURCE in the catalog, in place of the one with its name, also a built-in one.
A rule file or a recipe file replaces only the one that came from the same path.
A module joins its other versions. If one SOURCE fails, none is added; a bad module in a
folder of modules is only left out. A SOURCE is one of:

  pulumi:[PUBLISHER/]NAME[@VERSION]          a package, from Pulumi's registry or the pulumi CLI
  terraform:[HOST/]NAMESPACE/NAME[@VERSION]  a provider, which tofu or terraform installs
  an initialised Terraform folder            its providers, at their locked versions
  another folder, or a Git address           a Terraform module, or the modules below it
  [HOST/]NAMESPACE/NAME/PROVIDER[//FOLDER]   a Terraform module, from its registry
  a file, plain or gzipped                   a Pulumi schema or its bridge-metadata.json, a rule or recipe file,
                                             or the output of 'terraform providers schema -json'`,
		Example: "  formwork add pulumi:random terraform:hashicorp/random@3.9.0\n  formwork add schema.json --version 4.21.1\n" +
			"  formwork add 'https://example.com/infra.git//modules/vpc?ref=v1.2.0' --name network\n" +
			"  formwork add ./service --source app.terraform.io/acme/service/google --version 2.1.0\n  formwork add team-rules.yaml",
		Args:              cobra.MatchAll(cobra.MinimumNArgs(1), func(_ *cobra.Command, sources []string) error { return add.check(sources) }),
		ValidArgsFunction: completeFiles,
		RunE: running(func(command *cobra.Command, sources []string) error {
			add.progress = func(step string) { command.PrintErrln(escaped(step)) }
			err := a.change(command, func(ctx context.Context, draft *catalog.Catalog) ([]string, error) {
				return add.all(ctx, draft, sources)
			})
			for _, refusal := range add.refused {
				command.PrintErrln(escaped(refusal.Error()))
			}
			if err == nil && len(add.refused) > 0 {
				return fmt.Errorf("%s could not be added", english.Count(len(add.refused), "module"))
			}
			return err
		}),
	}
	flags := command.Flags()
	flags.StringVar(&add.version, "version", "", "the `version` of a module or a schema file, in place of its own; for a registry's module, which one to add")
	flags.StringVar(&add.source, "source", "", "the `address` that calls of a module name; for a folder of modules, what each one's folder is added to")
	flags.BoolVarP(&add.recursive, "recursive", "r", false, "also add the modules below a folder that is a module itself")
	flags.StringVar(&add.name, "name", "", "the `name` of a module, a rule file or a recipe file, in place of its own")
	flags.BoolVar(&add.replace, "replace", false, "let a module, a rule file or a recipe file replace one of its name that came from elsewhere")
	flags.BoolVar(&add.asModule, "module", false, "add an initialised folder as a module, instead of its providers")
	flags.BoolVar(&add.noProbe, "no-probe", false, "do not ask a Terraform provider for its rules")
	flags.StringVar(&add.registryURL, "pulumi-registry", cmp.Or(os.Getenv("FORMWORK_PULUMI_REGISTRY"), registry.PublicURL),
		"the `address` of Pulumi's registry API (also FORMWORK_PULUMI_REGISTRY)")
	return command
}

func (a *app) removeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "remove NAME...",
		Short: "Take added packages, providers, modules, rules or recipes out of the catalog",
		Long: "Take what was added out of the catalog. A built-in one of that name comes back.\n" +
			"Where two share a NAME, put pulumi:, terraform:, module: or rules: before it.\n" +
			"A module goes with all its versions; NAME@VERSION takes out one.",
		Example:           "  formwork remove random network@1.2.0\n  formwork remove terraform:docker team-rules.yaml",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeAdded,
		RunE: a.reading(func(command *cobra.Command, names []string) error {
			return a.change(command, func(_ context.Context, draft *catalog.Catalog) (report []string, err error) {
				for _, name := range names {
					removed, err := draft.Remove(name)
					if err != nil {
						return nil, err
					}
					report = append(report, "Removed "+removed)
				}
				return report, nil
			})
		}),
	}
}

// change makes all of edit's changes or none, and prints its report once they are made.
func (a *app) change(command *cobra.Command, edit func(context.Context, *catalog.Catalog) ([]string, error)) error {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C need not wait for the tidying up.
	context.AfterFunc(ctx, stop)
	idleBefore := a.types.IdleRules()
	var report []string
	err := a.types.Change(ctx, func(draft *catalog.Catalog) (err error) {
		report, err = edit(ctx, draft)
		return err
	})
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; the catalog is as it was")
	} else if err != nil {
		return err
	}
	for _, line := range report {
		command.Println(escaped(line))
	}
	for _, warning := range a.types.IdleRules() {
		if !slices.Contains(idleBefore, warning) {
			command.PrintErrln(escaped(warning))
		}
	}
	return nil
}

// sourceKind is in the order of adding: what refers to a package comes after it.
type sourceKind int

const (
	registryPackage sourceKind = iota
	registryProvider
	initialisedFolder
	module
	schemaOrRules
	bridgeMetadata
)

func (add *adder) kindOf(source string) sourceKind {
	switch {
	case strings.HasPrefix(source, registry.Prefix):
		return registryPackage
	case strings.HasPrefix(source, providerPrefix):
		return registryProvider
	case isInitialised(source) && !add.asModule && !add.recursive && add.source == "":
		return initialisedFolder
	case catalog.IsModuleSource(source):
		return module
	case catalog.IsBridgeMetadata(source):
		return bridgeMetadata
	}
	return schemaOrRules
}

func (add *adder) check(sources []string) error {
	kinds := make([]sourceKind, len(sources))
	for i, source := range sources {
		var err error
		switch kinds[i] = add.kindOf(source); kinds[i] {
		case registryPackage:
			_, err = registry.ParseReference(source)
		case registryProvider:
			_, _, err = parseProvider(source)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case add.name != "" && kinds[0] == initialisedFolder:
		return errors.New("--name is for a module, and this folder is initialised; give --module to add it as one")
	case add.name != "" && (len(sources) > 1 || kinds[0] != module && (kinds[0] != schemaOrRules || !isFile(sources[0]))):
		return errors.New("--name goes with one module, rule file or recipe file: a path that exists, a Git address or a registry's")
	case add.replace && !slices.Contains(kinds, schemaOrRules) && !slices.Contains(kinds, module):
		return errors.New("--replace is for modules, rule files and recipe files; anything else replaces the one of its name")
	case add.source != "" && (len(sources) > 1 || kinds[0] != module):
		return errors.New("--source goes with one module or one folder of modules: a folder that exists, a Git address or a registry's")
	case add.recursive && !slices.Contains(kinds, module):
		return errors.New("--recursive goes with a module: a folder that exists, a Git address or a registry's")
	case add.asModule && !slices.Contains(kinds, module):
		return errors.New("--module goes with a folder that exists")
	case add.version != "" && slices.Contains(kinds, module) == slices.Contains(kinds, schemaOrRules):
		return errors.New("--version is for modules or for schema files, but not both at once; write pulumi:NAME@VERSION or terraform:NAMESPACE/NAME@VERSION")
	}
	return nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (add *adder) all(ctx context.Context, draft *catalog.Catalog, sources []string) ([]string, error) {
	// A damaged catalog has no pairs to report, and adding may be what repairs it.
	pairsBefore, _ := draft.Pairs()
	var report []string
	for _, source := range slices.SortedStableFunc(slices.Values(sources), func(a, b string) int { return int(add.kindOf(a) - add.kindOf(b)) }) {
		added, err := add.one(ctx, draft, source)
		switch {
		case errors.Is(err, pulumi.ErrNoVersion) && add.kindOf(source) == registryPackage:
			return nil, fmt.Errorf("%w, and generated projects pin one; add %s@VERSION", err, source)
		case errors.Is(err, pulumi.ErrNoVersion):
			return nil, fmt.Errorf("%w, and generated projects pin one; give it with --version", err)
		case errors.Is(err, fs.ErrNotExist) && add.kindOf(source) == schemaOrRules:
			return nil, fmt.Errorf("%w; for a package write pulumi:NAME, for a provider terraform:NAMESPACE/NAME, and for a module its Git address or its registry's", err)
		case errors.Is(err, catalog.ErrNameTaken):
			return nil, fmt.Errorf("%w; add this one by itself with --name to keep both, or with --replace if it is a later version", err)
		case errors.Is(err, tfmodule.ErrName):
			return nil, fmt.Errorf("%w; give another with --name", err)
		case err != nil || ctx.Err() != nil:
			return nil, cmp.Or(err, ctx.Err())
		}
		for _, each := range added {
			report = append(report, "Added "+each)
		}
	}
	pairs, _ := draft.Pairs()
	for _, pair := range pairs {
		if !slices.Contains(pairsBefore, pair) {
			report = append(report, "Paired "+pair)
		}
	}
	return report, nil
}

func (add *adder) one(ctx context.Context, draft *catalog.Catalog, source string) (_ []string, err error) {
	var added string
	switch add.kindOf(source) {
	case registryPackage:
		added, err = add.fromRegistry(ctx, draft, source)
	case registryProvider, initialisedFolder:
		added, err = add.providers(ctx, draft, source)
	case module:
		modules, refused, err := draft.AddModules(ctx, source, catalog.ModuleOptions{
			Name: add.name, Source: add.source, Version: add.version, Recursive: add.recursive, Replace: add.replace, Progress: add.progress,
		})
		add.refused = append(add.refused, refused...)
		return modules, err
	default:
		if info, err := os.Stat(source); err == nil && info.Size() > slowFileSize {
			add.progress("Reading " + source)
		}
		added, err = draft.AddWith(source, catalog.AddOptions{Version: add.version, Name: add.name, Replace: add.replace, Warn: add.progress})
		return []string{added}, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return []string{added}, nil
}

// slowFileSize is the size from which a schema, if gzipped, takes seconds to add.
const slowFileSize = 1 << 20

func (add *adder) fromRegistry(ctx context.Context, draft *catalog.Catalog, source string) (string, error) {
	wanted, err := registry.ParseReference(source)
	if err != nil {
		return "", err
	}
	schema, err := registry.Client{URL: add.registryURL, Progress: add.progress}.Fetch(ctx, wanted)
	if err != nil {
		return "", err
	}
	add.progress(fmt.Sprintf("Reading the schema (%.1f MB)", float64(len(schema.Text))/1e6))
	return draft.AddPackage(schema.Text, schema.Version)
}
