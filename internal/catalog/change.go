package catalog

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	draftPrefix = ".change-"
	// abandonedAfter is the age at which a draft can only be that of a killed process.
	abandonedAfter = 24 * time.Hour
)

// Change lets edit add to and remove from a draft of the catalog, and then makes the same changes
// here. When edit fails or ctx ends first, the catalog is as it was.
func (c *Catalog) Change(ctx context.Context, edit func(draft *Catalog) error) error {
	if c.dir == "" {
		return errNoFolder
	}
	if _, err := os.Stat(c.dir); errors.Is(err, fs.ErrNotExist) {
		defer func() { _ = os.Remove(c.dir) }() // succeeds only if nothing was added
	}
	if err := os.MkdirAll(c.dir, 0o755); err != nil {
		return err
	}
	c.removeAbandonedDrafts()
	scratch, err := os.MkdirTemp(c.dir, draftPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	draft := Open(filepath.Join(scratch, "draft"))
	if err := c.copyTo(draft.dir); err != nil {
		return err
	}
	before, err := draft.listFiles()
	if err == nil {
		err = edit(draft)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && strings.Contains(err.Error(), draft.dir):
		return errors.New(strings.ReplaceAll(err.Error(), draft.dir, c.dir))
	case err != nil:
		return err
	}
	return c.adopt(draft, before, filepath.Join(scratch, "replaced"))
}

func (c *Catalog) removeAbandonedDrafts() {
	entries, _ := os.ReadDir(c.dir) // they only take up room
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), draftPrefix) && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(c.dir, entry.Name()))
		}
	}
}

func (f fileStamp) in(dir string) string { return filepath.Join(dir, f.folder, f.name) }

func (c *Catalog) copyTo(dir string) error {
	files, err := c.listFiles()
	for _, file := range files {
		err = errors.Join(err, duplicate(file.in(c.dir), file.in(dir)))
	}
	return err
}

// adopt moves in the files that differ in the draft. If one cannot be moved, it undoes the others.
func (c *Catalog) adopt(draft *Catalog, before []fileStamp, backups string) error {
	after, err := draft.listFiles()
	if err != nil {
		return err
	}
	var done []fileStamp
	for _, file := range slices.Concat(after, before) {
		sameName := func(other fileStamp) bool { return other.folder == file.folder && other.name == file.name }
		if slices.Contains(before, file) && slices.Contains(after, file) || slices.ContainsFunc(done, sameName) {
			continue
		}
		err := duplicate(file.in(c.dir), file.in(backups))
		if err == nil {
			err = replace(file.in(c.dir), file.in(draft.dir))
		}
		if err != nil {
			for _, changed := range done {
				err = errors.Join(err, replace(changed.in(c.dir), changed.in(backups)))
			}
			return err
		}
		done = append(done, file)
	}
	return nil
}

// replace moves another file to path in one step, or removes path if there is no other.
func replace(path, other string) error {
	if _, err := os.Stat(other); errors.Is(err, fs.ErrNotExist) {
		return os.RemoveAll(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.Rename(other, path)
}

// duplicate gives a file, if there is one, a second name. That is as good as a copy, because the
// catalog replaces its files and never rewrites them.
func duplicate(from, to string) error {
	info, err := os.Lstat(from)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.IsDir():
		return nil
	case err != nil:
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if info.Mode().IsRegular() && os.Link(from, to) == nil {
		return nil
	}
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Close())
}
