package toolbox

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// quiet turns off the update checks and telemetry of every tool that a judge runs.
var quiet = []string{
	"CHECKPOINT_DISABLE=1",
	"DO_NOT_TRACK=1",
	"DOTNET_CLI_TELEMETRY_OPTOUT=1",
	"DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1",
	"DOTNET_GENERATE_ASPNET_CERTIFICATE=false",
	"DOTNET_NOLOGO=1",
	"NO_COLOR=1",
	"NPM_CONFIG_AUDIT=false",
	"NPM_CONFIG_FUND=false",
	// The install scripts of older provider SDKs download their plugins.
	"NPM_CONFIG_IGNORE_SCRIPTS=true",
	"NPM_CONFIG_UPDATE_NOTIFIER=false",
	"PIP_DISABLE_PIP_VERSION_CHECK=1",
	"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true",
	"PULUMI_SKIP_UPDATE_CHECK=true",
	"PYRIGHT_PYTHON_IGNORE_WARNINGS=1",
}

// Command prepares a program to run in dir with telemetry off. Append to its Env for more.
func Command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	command.Env = slices.Concat(command.Environ(), quiet)
	command.WaitDelay = 5 * time.Second
	return command
}

// Output runs a command and returns its standard output, also when it fails.
// The error then quotes both streams, and wraps an *exec.ExitError if the command did start.
func Output(command *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w\n%s%s", filepath.Base(command.Path), err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

// Run is Output of Command.
func Run(ctx context.Context, dir, program string, args ...string) (string, error) {
	return Output(Command(ctx, dir, program, args...))
}

func announce(what string, packages []string) {
	fmt.Fprintln(os.Stderr, "fetching from", what, packages)
}
