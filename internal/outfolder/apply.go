package outfolder

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
)

// transaction makes changes in a way that can be taken back. Its draft is a folder inside the root,
// and so on the same disk, that holds the new files and then the ones they replace.
type transaction struct {
	root  *os.Root
	draft string
	undo  []func() error
}

// apply writes every new file in full before it touches an old one.
func apply(root *os.Root, changes []change) error {
	t := &transaction{root: root, draft: ".formwork-draft-" + rand.Text()}
	err := t.stage(changes)
	for i := 0; err == nil && i < len(changes); i++ {
		err = t.swap(i, changes[i])
	}
	if err != nil {
		for _, undo := range slices.Backward(t.undo) {
			if failed := undo(); failed != nil {
				return fmt.Errorf("%w; the earlier files could not all be put back, and are in %s: %w", err, path.Join(root.Name(), t.draft, "old"), failed)
			}
		}
		_ = root.RemoveAll(t.draft) // err is the cause to report
		return fmt.Errorf("nothing was written to %s: %w", root.Name(), err)
	}
	for _, c := range changes {
		if c.remove {
			t.removeEmptyFolders(path.Dir(c.name))
		}
	}
	return root.RemoveAll(t.draft)
}

func (t *transaction) staged(i int) string { return path.Join(t.draft, strconv.Itoa(i)) }

func (t *transaction) stage(changes []change) error {
	if err := t.root.Mkdir(t.draft, 0o700); err != nil {
		return cause(err)
	}
	for i, c := range changes {
		if c.remove {
			continue
		}
		if err := t.write(t.staged(i), c); err != nil {
			return fmt.Errorf("%s: %w", c.name, cause(err))
		}
	}
	return nil
}

// cause drops the draft's name from an error, since the person never sees that folder.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

func (t *transaction) write(name string, c change) error {
	file, err := t.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(c.text); err == nil && c.mode != nil {
		err = file.Chmod(*c.mode)
	} else if err == nil && c.old != nil && c.old.Mode().IsRegular() {
		err = file.Chmod(c.old.Mode().Perm())
	}
	if err == nil {
		err = file.Sync() // some disks report only now that they are full
	}
	return errors.Join(err, file.Close())
}

func (t *transaction) swap(i int, c change) error {
	if c.old != nil {
		if err := t.move(c.name, path.Join(t.draft, "old", c.name)); err != nil {
			return err
		}
	}
	if c.remove {
		return nil
	}
	return t.move(t.staged(i), c.name)
}

func (t *transaction) move(from, to string) error {
	if err := t.makeFolder(path.Dir(to)); err != nil {
		return err
	}
	if err := t.root.Rename(from, to); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return t.root.Rename(to, from) })
	return nil
}

func (t *transaction) makeFolder(folder string) error {
	if _, err := t.root.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.makeFolder(path.Dir(folder)); err != nil {
		return err
	}
	if err := t.root.Mkdir(folder, 0o755); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return t.root.Remove(folder) })
	return nil
}

func (t *transaction) removeEmptyFolders(folder string) {
	for folder != "." && t.root.Remove(folder) == nil {
		folder = path.Dir(folder)
	}
}
