package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/packing"
)

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if name == "node" {
		// Go's loader has room for only a few kilobytes of environment.
		command.Env = []string{}
	}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestAShrunkProgramLosesOnlyItsSymbols(t *testing.T) {
	path := filepath.Join(t.TempDir(), "program.wasm")
	run(t, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./testdata/program")
	runner := filepath.Join(run(t, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	if got := run(t, "node", runner, path); got != "2001000 main.main.func1 25 true" {
		t.Fatalf("as it was linked, it prints %q", got)
	}
	linked, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	shrunk, err := rewriteMemory(linked, stripSymbols)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, shrunk, 0o644); err != nil {
		t.Fatal(err)
	}
	if got := run(t, "node", runner, path); got != "2001000 "+anonymous+" 0 true" {
		t.Errorf("it prints %q", got)
	}
	if before, after := len(packing.Gzip.Pack(linked)), len(packing.Gzip.Pack(shrunk)); after > before*95/100 {
		t.Errorf("it packs to %d bytes, and did to %d", after, before)
	}

	otherLayout := bytes.Replace(shrunk, []byte(tableStart), []byte("\xf2"+tableStart[1:]), 1)
	if _, err := rewriteMemory(otherLayout, stripSymbols); err == nil {
		t.Error("a table in another layout was changed")
	}
}
