package tofu

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// copyTree copies a file or a folder. It follows links, with which `init` leads to a cache or a mirror.
func copyTree(ctx context.Context, from, to string) error {
	info, err := os.Stat(from)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	} else if !info.IsDir() {
		return copyFile(from, to, info.Mode().Perm())
	}
	entries, err := os.ReadDir(from)
	if err = errors.Join(err, os.MkdirAll(to, 0o700)); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := copyTree(ctx, filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, mode os.FileMode) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Close())
}
