// Package cli is the formwork command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"formwork/internal/catalog"
)

// The exit statuses.
const (
	statusOK        = 0
	statusBadInput  = 1
	statusWrongCall = 2
)

// errReported ends a command whose problems have been printed already.
var errReported = errors.New("the input has errors")

// failure marks an error as a fault of the input or the machine, not of the call.
type failure struct{ error }

type app struct {
	types *catalog.Catalog
	// inputs are the files and folders that the command has read.
	inputs []fs.FileInfo
}

// catalogVariable names the catalog's folder where no flag does.
const catalogVariable = "FORMWORK_CATALOG"

// DefaultCatalog returns the catalog that commands use when no flag names one. Only the folder that nobody named may be missing.
func DefaultCatalog() *catalog.Catalog {
	if named := os.Getenv(catalogVariable); named != "" {
		return catalog.OpenNamed(named)
	}
	return catalog.Open(filepath.Join(xdg.DataHome, "formwork", "catalog"))
}

// catalogFlag opens the catalog that --catalog names.
type catalogFlag struct{ app *app }

func (f catalogFlag) String() string { return f.app.types.Folder() }

func (f catalogFlag) Type() string { return "string" }

func (f catalogFlag) Set(dir string) error {
	// A shell makes this of a variable that is not set.
	if dir == "" {
		return errors.New("it must name a folder")
	}
	f.app.types = catalog.OpenNamed(dir)
	return nil
}

// reading wraps a command that needs the catalog. It fails first if the folder is missing, so that no rule is skipped.
func (a *app) reading(body func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return running(func(command *cobra.Command, args []string) error {
		if err := a.types.CheckFolder(); err != nil {
			return err
		}
		return body(command, args)
	})
}

// readingAll is reading for a command that would otherwise pass over a damaged file of the catalog in silence.
func (a *app) readingAll(body func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return a.reading(func(command *cobra.Command, args []string) error {
		faults, _ := a.types.Faults() // what spoils the whole catalog fails its first use
		for _, fault := range faults {
			command.PrintErrln("formwork: warning:", fault.Err)
		}
		return body(command, args)
	})
}

// Run runs the command with the arguments that follow the program's name, and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	commandPace.adopt()
	a := &app{types: DefaultCatalog()}
	root := &cobra.Command{
		Use:           "formwork",
		Short:         "Configure cloud resources in a form, and get correct infrastructure code",
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().Var(catalogFlag{a}, "catalog", "the `folder` of added packages and rules (also FORMWORK_CATALOG)")
	root.AddCommand(a.serveCommand(), a.editCommand(), a.setCommand(), a.unsetCommand(), a.generateCommand(), a.checkCommand(), a.newCommand(), a.addCommand(), a.removeCommand(), a.listCommand(), versionCommand())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addCompletion(root)
	addHelp(root)

	command, err := root.ExecuteContextC(ctx)
	failed, isFailure := errors.AsType[failure](err)
	switch {
	case err == nil:
		return statusOK
	case !isFailure:
		root.PrintErrf("formwork: %s\nRun '%s --help' for usage.\n", escapedError(err), command.CommandPath())
		return statusWrongCall
	case !errors.Is(failed.error, errReported):
		root.PrintErrln("formwork:", escapedError(err))
	}
	return statusBadInput
}

// addHelp adds Cobra's help command, which alone would answer an unknown topic with status 0.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
}

// running adapts a command's body, which runs only once the call is known to be right.
func running(body func(command *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := body(command, args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// oneArgument is cobra.ExactArgs(1) with a message that names the argument.
func oneArgument(name string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s, and got %d", command.Name(), name, len(args))
		}
		return nil
	}
}
