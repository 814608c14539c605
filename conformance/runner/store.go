package runner

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
)

// Store keeps verdicts under a digest of everything that decides them: the judge's source, the schemas
// and the program. A run that was cut short, or follows a fix to one emitter, repeats nothing else.
// A nil Store keeps nothing.
type Store struct{ dir string }

// OpenStore returns a target's store. All of the judges' folder counts as its judge's source, except
// the folders of the other judges.
func OpenStore(cache toolbox.Cache, target, judgeSource string, others []string) (*Store, error) {
	parts := []string{sdk.Generators}
	source := os.DirFS(judgeSource)
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if slices.Contains(others, name) {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		parts = append(parts, name, string(text))
		return err
	})
	return &Store{dir: filepath.Join(string(cache), "verdicts", target+"-"+toolbox.Key(parts...))}, err
}

func (s *Store) forBatch(batch judge.Batch) *Store {
	if s == nil {
		return nil
	}
	parts := []string{strconv.FormatBool(batch.AsDownloaded)}
	for _, p := range batch.Packages {
		parts = append(parts, p.Key())
	}
	return s.For(parts...)
}

// For returns the part of the store for verdicts that rest on these SDKs.
func (s *Store) For(sdks ...string) *Store {
	return &Store{dir: filepath.Join(s.dir, toolbox.Key(sdks...))}
}

func fileName(program judge.Program) string {
	program.ID = ""
	text, _ := json.Marshal(program)
	return toolbox.Key(string(text)) + ".json"
}

// Load returns nil for a verdict that is missing or was only half written.
func (s *Store) Load(program judge.Program) *judge.Verdict {
	if s == nil {
		return nil
	}
	text, err := os.ReadFile(filepath.Join(s.dir, fileName(program)))
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	verdict := &judge.Verdict{}
	if err != nil || decoder.Decode(verdict) != nil {
		return nil
	}
	return verdict
}

// Save keeps a program's verdict.
func (s *Store) Save(program judge.Program, verdict *judge.Verdict) error {
	if s == nil {
		return nil
	}
	text, err := json.Marshal(verdict)
	if err != nil {
		return err
	}
	return toolbox.WriteFiles(s.dir, map[string][]byte{fileName(program): text})
}
