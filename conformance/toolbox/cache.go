// Package toolbox fetches tools into a cache and runs them with their telemetry off.
package toolbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// CacheVariable is the environment variable that moves the cache.
const CacheVariable = "FORMWORK_CONFORMANCE_CACHE"

// Cache is the absolute path of a folder whose entries are made once and named by their content.
type Cache string

// OpenCache returns the folder that CacheVariable names, or else .cache/conformance in the repository.
func OpenCache() (Cache, error) {
	if dir := os.Getenv(CacheVariable); dir != "" {
		dir, err := filepath.Abs(dir)
		return Cache(dir), err
	}
	root, err := RepositoryRoot()
	return Cache(filepath.Join(root, ".cache", "conformance")), err
}

// StartFolder is the working directory at the start. The YAML judge leaves it for moments.
var StartFolder, _ = os.Getwd()

// RepositoryRoot finds the repository around StartFolder.
func RepositoryRoot() (string, error) {
	for dir := StartFolder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "conformance", "go.mod")); missing == nil {
			return dir, nil
		}
	}
	return "", errors.New("run this inside Formwork's repository")
}

// Key is a short digest of the parts.
func Key(parts ...string) string {
	digest := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(digest.Sum(nil)[:10])
}

// Once returns the folder kind/key, which fill has filled in this process or another. The folder
// never moves, so it may hold absolute paths. After a failure the next call starts afresh.
func (c Cache) Once(ctx context.Context, kind, key string, fill func(dir string) error) (string, error) {
	dir := filepath.Join(string(c), kind, key)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	if _, err := os.Stat(dir + ".done"); err == nil {
		return dir, nil
	}
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		return "", err
	}
	return dir, os.WriteFile(dir+".done", nil, 0o644)
}

// WriteFiles writes files, named with forward slashes, under dir.
func WriteFiles(dir string, files map[string][]byte) error {
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file %q lies outside its project", name)
		}
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
