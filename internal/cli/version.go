package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the release build.
var version string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: running(func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(command.OutOrStdout(), "formwork %s %s/%s\n", currentVersion(), runtime.GOOS, runtime.GOARCH)
			return err
		}),
	}
}

func currentVersion() string {
	if build, known := debug.ReadBuildInfo(); known && version == "" {
		return build.Main.Version
	}
	return version
}
