package registry

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// exitGrace is how long a plugin that outlives the CLI may hold its output open.
const exitGrace = 2 * time.Second

func fromCLI(ctx context.Context, program string, wanted Reference) (Schema, error) {
	// The CLI would take a file or folder of that name for the plugin to run, so it starts in an empty one.
	dir, err := os.MkdirTemp("", "formwork-pulumi-")
	if err != nil {
		return Schema{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	command := exec.CommandContext(ctx, program, "package", "get-schema", wanted.String(), "--non-interactive")
	command.Dir, command.WaitDelay = dir, exitGrace
	command.Env = append(command.Environ(), "PULUMI_SKIP_UPDATE_CHECK=true")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		return Schema{}, fmt.Errorf("pulumi package get-schema failed (%w): %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return Schema{Text: text, Version: wanted.Version}, nil
}
