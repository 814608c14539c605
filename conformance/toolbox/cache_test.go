package toolbox_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"formwork/conformance/toolbox"
)

func TestOnceFillsAnEntryOnceAndForgetsFailures(t *testing.T) {
	cache := toolbox.Cache(t.TempDir())
	broken := errors.New("broken")
	if _, err := cache.Once(t.Context(), "kind", "key", func(dir string) error {
		return errors.Join(toolbox.WriteFiles(dir, map[string][]byte{"half": nil}), broken)
	}); !errors.Is(err, broken) {
		t.Fatal(err)
	}
	var fills atomic.Int32
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			dir, err := cache.Once(t.Context(), "kind", "key", func(string) error {
				fills.Add(1)
				return nil
			})
			if _, missing := os.Stat(filepath.Join(dir, "half")); err != nil || missing == nil {
				t.Errorf("the failed fill left its file, or: %v", err)
			}
		})
	}
	callers.Wait()
	if fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
}

func TestWriteFilesStaysInItsFolder(t *testing.T) {
	if toolbox.WriteFiles(filepath.Join(t.TempDir(), "project"), map[string][]byte{"../outside": nil}) == nil {
		t.Error("a file was written outside")
	}
}
