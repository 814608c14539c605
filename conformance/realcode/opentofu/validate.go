package opentofu

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/realcode/source"
	"formwork/conformance/reattach"
	"formwork/conformance/toolbox"
)

// noTests is a folder that does not exist. `tofu get` would download the modules that tests name.
const noTests = "formwork-no-tests"

// WouldFetch returns an error if Validate might download a module for a test file beside the code.
func WouldFetch(tree []*source.Module) error {
	entries, err := os.ReadDir(tree[0].Dir)
	for _, entry := range entries {
		if name := entry.Name(); len(tree) > 1 && (strings.Contains(name, ".tftest.") || strings.Contains(name, ".tofutest.")) {
			return fmt.Errorf("a test file may call a remote module: %s", name)
		}
	}
	return err
}

// Validate returns the errors of `tofu validate` for the first module of a tree of local modules.
func (t Tofu) Validate(ctx context.Context, tree []*source.Module, providers map[string]Release) ([]string, error) {
	var key []string
	for _, module := range tree {
		digest, err := Digest(module.Dir)
		if err != nil {
			return nil, err
		}
		key = append(key, digest)
	}
	for _, address := range slices.Sorted(maps.Keys(providers)) {
		key = append(key, providers[address].String())
	}
	return Remember(ctx, t, "validate", key, func() ([]string, error) {
		programs := map[string]*reattach.Program{}
		for address, release := range providers {
			program, err := t.Running(ctx, release)
			if err != nil {
				return nil, err
			}
			programs[address] = program
		}
		setting, stop, err := reattach.Relay(programs, Words(tree))
		if err != nil {
			return nil, err
		}
		defer stop()
		session, err := t.Start(tree[0].Dir, nil)
		if err != nil {
			return nil, err
		}
		defer session.Close()
		session.Env = []string{"TF_REATTACH_PROVIDERS=" + setting}
		if problems, err := session.LinkModules(ctx, tree); err != nil || problems != nil {
			return problems, err
		}
		return session.Validate(ctx)
	})
}

var word = regexp.MustCompile(`[\w-]+`)

// Words returns every word in the code, and so every type that it may use.
func Words(tree []*source.Module) map[string]bool {
	words := map[string]bool{}
	for _, module := range tree {
		for _, content := range module.Files {
			for _, found := range word.FindAll(content, -1) {
				words[string(found)] = true
			}
		}
	}
	return words
}

// LinkModules records where the local modules of a tree are, and returns OpenTofu's refusal.
func (s *Session) LinkModules(ctx context.Context, tree []*source.Module) (problems []string, err error) {
	if len(tree) == 1 {
		return nil, nil
	}
	_, refused, err := s.Run(ctx, "get", "-no-color", "-test-directory="+noTests)
	if refused != "" {
		problems = []string{strings.Join(strings.Fields(refused), " ")}
	}
	return problems, err
}

// Validate returns the errors of `tofu validate`.
func (s *Session) Validate(ctx context.Context) (problems []string, err error) {
	output, refused, err := s.Run(ctx, "validate", "-json", "-no-tests")
	if err != nil {
		return nil, err
	}
	var report struct{ Diagnostics []Diagnostic }
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		return nil, fmt.Errorf("tofu validate: %w: %s", err, refused)
	}
	for _, d := range report.Diagnostics {
		// A provider that did not start says nothing about the folder, so that is not remembered as a verdict.
		if strings.HasPrefix(d.Summary, "Failed to load plugin schemas") {
			return nil, fmt.Errorf("tofu validate: %s", d)
		}
		if d.Severity == "error" {
			problems = append(problems, d.String())
		}
	}
	return problems, nil
}

// Digest covers every file in and below a folder, since functions such as file() may read any of them.
func Digest(dir string) (string, error) {
	var parts []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == ".terraform"):
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		// A link to a folder, or to nothing, counts by its name alone.
		content, err := os.ReadFile(path)
		if err != nil && entry.Type().IsRegular() {
			return err
		}
		parts = append(parts, strings.TrimPrefix(path, dir), toolbox.Key(string(content)))
		return nil
	})
	return toolbox.Key(parts...), err
}
