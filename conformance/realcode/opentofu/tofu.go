// Package opentofu asks OpenTofu and the real providers about a folder, and remembers their answers.
package opentofu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"formwork/conformance/reattach"
	"formwork/conformance/toolbox"
)

// Version is the release of OpenTofu that judges.
const Version = "1.11.5"

const patience = 15 * time.Minute

// Tofu runs OpenTofu. It never runs `init`, and its only place to install from is an empty folder.
type Tofu struct {
	Cache   toolbox.Cache
	binary  string
	running *running
}

type running struct {
	sync.Mutex
	programs map[string]*reattach.Program
}

// Open installs OpenTofu in the cache, if it is not there yet.
func Open(ctx context.Context, cache toolbox.Cache) (Tofu, error) {
	prefix, err := cache.Conda(ctx, "opentofu="+Version)
	return Tofu{cache, filepath.Join(prefix, "bin", "tofu"), &running{programs: map[string]*reattach.Program{}}}, err
}

// Close ends the providers that are running.
func (t Tofu) Close() {
	t.running.Lock()
	defer t.running.Unlock()
	for _, program := range t.running.programs {
		program.Stop()
	}
}

// Session runs commands in one folder, and keeps OpenTofu's own files out of it.
type Session struct {
	binary, dir, scratch string
	// Env has further settings.
	Env []string
}

// Start prepares to run in dir with the given provider programs, by source address.
func (t Tofu) Start(dir string, providers map[string]Release) (*Session, error) {
	scratch, err := os.MkdirTemp("", "formwork-tofu-")
	if err != nil {
		return nil, err
	}
	// An override runs the program where it lies, without copying or hashing its hundreds of megabytes.
	var overrides strings.Builder
	for address, release := range providers {
		fmt.Fprintf(&overrides, "    %q = %q\n", address, filepath.Dir(release.Program))
	}
	config := fmt.Sprintf("provider_installation {\n  dev_overrides {\n%s  }\n  filesystem_mirror {\n    path = %q\n  }\n}\n", &overrides, scratch)
	return &Session{binary: t.binary, dir: dir, scratch: scratch}, os.WriteFile(filepath.Join(scratch, "tofurc"), []byte(config), 0o644)
}

// Close removes OpenTofu's own files.
func (s *Session) Close() { _ = os.RemoveAll(s.scratch) }

// Command prepares OpenTofu with no settings but the session's.
func (s *Session) Command(ctx context.Context, args ...string) *exec.Cmd {
	command := toolbox.Command(ctx, s.dir, s.binary, args...)
	command.Env = slices.DeleteFunc(command.Env, func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(s.scratch, "tofurc"), "TF_DATA_DIR="+filepath.Join(s.scratch, "data"))
	command.Env = append(command.Env, s.Env...)
	return command
}

// Run returns the standard output. A refusal, which is exit status 1, is not an error: refused then has both streams.
func (s *Session) Run(ctx context.Context, args ...string) (output, refused string, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	command := s.Command(ctx, args...)
	// These short runs otherwise spend much of their time collecting garbage.
	command.Env = append(command.Env, "GOGC=400")
	output, err = toolbox.Output(command)
	if exit, ran := errors.AsType[*exec.ExitError](err); ran && exit.ExitCode() == 1 {
		return output, err.Error(), nil
	}
	return output, "", err
}

// Diagnostic is a message in OpenTofu's JSON output.
type Diagnostic struct {
	Severity, Summary, Detail string
	Range                     struct {
		Filename string
		Start    struct{ Line int }
	}
}

func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", d.Range.Filename, d.Range.Start.Line, d.Summary, strings.Join(strings.Fields(d.Detail), " "))
}

// Remember returns what compute returned for the key, in this process or an earlier one.
func Remember[T any](ctx context.Context, t Tofu, kind string, key []string, compute func() (T, error)) (result T, err error) {
	dir, err := t.Cache.Once(ctx, kind, toolbox.Key(append(key, Version)...), func(dir string) error {
		computed, err := compute()
		if err != nil {
			return err
		}
		data, err := json.Marshal(computed)
		return errors.Join(err, toolbox.WriteFiles(dir, map[string][]byte{"result.json": data}))
	})
	if err != nil {
		return result, err
	}
	data, err := os.ReadFile(filepath.Join(dir, "result.json"))
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal(data, &result)
}
