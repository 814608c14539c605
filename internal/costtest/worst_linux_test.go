package costtest_test

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/costtest"
	"formwork/internal/importer"
	"formwork/internal/model"
)

var formwork = flag.String("formwork", "../../bin/formwork", "the binary to measure")

// BenchmarkWorstCases runs each command on each input that the limits allow.
func BenchmarkWorstCases(b *testing.B) {
	for _, c := range append(costtest.Within(), manyTypes(b)) {
		b.Run(c.Name, func(b *testing.B) {
			path := c.Write(b, costtest.Whole)
			measure(b, "check", false, "check", path)
			for _, target := range model.TargetNames() {
				measure(b, target, false, "generate", path, "--target", target, "--rewrite")
			}
			if address := costtest.Edited[c.File]; address != "" {
				measure(b, "set", false, "set", path, address, "2", "--diff")
				measure(b, "unset", false, "unset", path, address, "--diff")
			}
		})
	}
	for _, c := range costtest.Added() {
		b.Run(c.Name, func(b *testing.B) { measure(b, "add", false, "add", c.Write(b, costtest.Whole)) })
	}
}

// BenchmarkRefusals checks each input that is past a limit.
func BenchmarkRefusals(b *testing.B) {
	for _, c := range slices.Concat(costtest.Oversized, costtest.Overfull) {
		measure(b, c.Name, true, "check", c.Write(b, costtest.Whole))
	}
}

var refusal = regexp.MustCompile(`error: (A \w+('s files| or a YAML file)? may (have|take) at most|The input is larger|This is nested too deeply)`)

func measure(b *testing.B, name string, isPastALimit bool, args ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			var output bytes.Buffer
			command := exec.CommandContext(b.Context(), *formwork, append(args, "--catalog", b.TempDir())...)
			// With no environment, the collector has its default pace.
			command.Env, command.Stderr = []string{}, &output
			if args[0] == "check" {
				command.Stdout = &output
			}
			err := command.Run()
			state := command.ProcessState
			if err != nil && state.ExitCode() != 1 || refusal.Match(output.Bytes()) != isPastALimit {
				b.Fatalf("%v: %.500s", err, &output)
			}
			b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "CPU-s")
			// Linux starts a child's peak at its parent's, so no figure is below that of this program.
			b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
		}
		b.ReportMetric(0, "ns/op")
	})
}

// manyTypes has as many resources as a project may, each of another type.
func manyTypes(b *testing.B) costtest.Case {
	listings, err := catalog.Open("").Packages()
	if err != nil {
		b.Fatal(err)
	}
	var blocks []string
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if !strings.ContainsAny(entry.Type, ":.") {
				blocks = append(blocks, fmt.Sprintf("resource %q \"r%d\" {}\n", entry.Type, len(blocks)))
			}
		}
	}
	text := "locals {\n  edited = 1\n}\n" + strings.Join(blocks[:importer.MaxResources], "")
	return costtest.Case{Name: "many-types", File: costtest.Terraform, Text: costtest.Pattern(text)}
}
