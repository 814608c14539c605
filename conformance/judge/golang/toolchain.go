package golang

import (
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"

	"formwork/conformance/toolbox"
)

const (
	runtimeVersion = "3.246.0"
	goDirective    = "go 1.25.8\n"
	runnerModule   = "judge.test/runner"
	// Linking is a large share of a build, and symbols and debug information a large share of that.
	stripped = "-ldflags=-s -w"
	// Each program runs once, so optimising would not pay. With -e the compiler reports every error.
	quickCompile = "'-gcflags=all=-N -l -e -dwarf=false'"
)

//go:embed mocks/mocks.go
var mocksSource []byte

// goCommand prepares the go command. Without paths in its output, the build cache serves every folder.
func goCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	command := toolbox.Command(ctx, dir, "go", args...)
	command.Env = append(command.Env, "GOFLAGS=-trimpath -buildvcs=false "+quickCompile, "GOTOOLCHAIN=local", "CGO_ENABLED=0", "GOWORK=off")
	return command
}

// runnerFiles returns a module that holds package mocks.
func runnerFiles(ctx context.Context, cache toolbox.Cache) (map[string][]byte, error) {
	files := map[string][]byte{
		"go.mod":         []byte("module " + runnerModule + "\n" + goDirective + "require github.com/pulumi/pulumi/sdk/v3 v" + runtimeVersion + "\n"),
		"mocks/mocks.go": mocksSource,
		"mocks/needs.go": []byte(`package mocks; import _ "github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"`),
	}
	dir, err := cache.Once(ctx, "go-runner", toolbox.Key(string(files["go.mod"]), string(mocksSource)), func(dir string) error {
		if err := toolbox.WriteFiles(dir, files); err != nil {
			return err
		}
		_, err := toolbox.Output(goCommand(ctx, dir, "mod", "tidy"))
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}
