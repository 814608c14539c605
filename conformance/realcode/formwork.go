package realcode

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

// Formwork runs the product's command line, and returns its exit status.
type Formwork func(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int

// Binary runs the program at an absolute path.
func Binary(path string) Formwork {
	return func(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
		defer cancel()
		command := toolbox.Command(ctx, "", path, args...)
		command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stderr
		err := command.Run()
		if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
			fmt.Fprintln(stderr, err)
		}
		return command.ProcessState.ExitCode()
	}
}

// run uses an empty catalog, so that only what is built in counts.
func (f Formwork) run(ctx context.Context, args ...string) (stdout, stderr string, status int, err error) {
	catalog, err := os.MkdirTemp("", "formwork-catalog-")
	if err != nil {
		return "", "", 0, err
	}
	defer os.RemoveAll(catalog)
	var out, problems bytes.Buffer
	status = f(ctx, append(args, "--catalog", catalog), &bytes.Buffer{}, &out, &problems)
	return out.String(), problems.String(), status, nil
}

// Diagnostic is a problem that `check` reports.
type Diagnostic struct {
	Severity, Message, Place, File string
	Line                           int
}

func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", d.File, d.Line, d.Place, d.Message)
}

// Report is what `check` says about a folder.
type Report struct {
	Errors, Warnings []Diagnostic
	// Crash describes a run that failed without naming an error, or whose output cannot be read.
	Crash string
}

// Check runs `check` on a folder.
func (f Formwork) Check(ctx context.Context, dir string) (report Report, err error) {
	stdout, stderr, status, err := f.run(ctx, "check", dir, "--json")
	var printed struct{ Diagnostics []Diagnostic }
	unreadable := json.Unmarshal([]byte(stdout), &printed)
	for _, d := range printed.Diagnostics {
		d.File = strings.TrimPrefix(d.File, dir+string(filepath.Separator))
		switch d.Severity {
		case "error":
			report.Errors = append(report.Errors, d)
		case "warning":
			report.Warnings = append(report.Warnings, d)
		}
	}
	if len(report.Errors) == 0 && (status != 0 || unreadable != nil) {
		report.Crash = fmt.Sprintf("exit status %d: %.300s%.300s", status, stderr, stdout)
	}
	return report, err
}

// generate returns the HCL that is printed for a folder, also beside errors, or else what went wrong.
func (f Formwork) generate(ctx context.Context, dir string) (printed *source.Module, fault string, err error) {
	scratch, err := os.MkdirTemp("", "formwork-printed-")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(scratch)
	out := filepath.Join(scratch, "out")
	_, stderr, status, err := f.run(ctx, "generate", dir, "--target", "hcl", "--rewrite", "--out", out)
	if _, missing := os.Stat(out); err != nil || missing != nil || status != 0 && status != 1 {
		return nil, fmt.Sprintf("nothing printed: exit status %d: %.300s", status, lastError(stderr)), err
	}
	printed, unreadable := source.Read(out)
	if unreadable != nil {
		fault = "unreadable: " + unreadable.Error()
	}
	return printed, fault, nil
}

// lastError skips the warnings that come before the reason for a failure.
func lastError(stderr string) []byte {
	text := []byte(stderr)
	return bytes.TrimSpace(text[max(0, bytes.LastIndex(text, []byte("error: "))):])
}
