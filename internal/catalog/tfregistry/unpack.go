package tfregistry

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"formwork/internal/catalog/symlinks"
)

const (
	maxUnpacked = 256 << 20
	maxEntries  = 20000
	maxLink     = 4096
)

var errTooLarge = fmt.Errorf("it holds more than %d MB", maxUnpacked>>20)

// unpacker writes through a root, which follows no name out of its folder. It notes symbolic links, and makes none.
type unpacker struct {
	root    *os.Root
	links   symlinks.Targets
	written int64
	entries int
}

// unpack tells the kind of archive by its content, as a signed address often has no extension.
func unpack(archive []byte, dir string, links symlinks.Targets) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	switch u := (&unpacker{root: root, links: links}); {
	case bytes.HasPrefix(archive, []byte("PK")):
		return u.zip(archive)
	case bytes.HasPrefix(archive, []byte("\x1f\x8b")):
		return u.tarGzip(archive)
	}
	return errors.New("it is neither a zip nor a tar.gz file")
}

func (u *unpacker) zip(archive []byte) error {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	for _, file := range reader.File {
		if file.UncompressedSize64 > maxUnpacked {
			return errTooLarge
		}
		content, err := file.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(u.write(file.Name, file.Mode(), content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) tarGzip(archive []byte) error {
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	// This also bounds headers, and the content of entries that are passed over.
	bounded := &io.LimitedReader{R: plain, N: maxUnpacked}
	for reader := tar.NewReader(bounded); err == nil; {
		var header *tar.Header
		switch header, err = reader.Next(); {
		case err != nil:
		case header.Size > maxUnpacked:
			return errTooLarge
		case header.Typeflag == tar.TypeReg:
			err = u.write(header.Name, 0, reader)
		case header.Typeflag == tar.TypeSymlink:
			err = u.write(header.Name, fs.ModeSymlink, bytes.NewBufferString(header.Linkname))
		case header.Typeflag == tar.TypeLink:
			err = u.link(header.Name, header.Linkname)
		}
	}
	if bounded.N == 0 {
		return errTooLarge
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// place makes the folder for an entry.
func (u *unpacker) place(name string) error {
	if u.entries++; u.entries > maxEntries {
		return fmt.Errorf("it holds more than %d files", maxEntries)
	} else if !filepath.IsLocal(name) {
		return fmt.Errorf("%q leads out of it", name)
	}
	return u.root.MkdirAll(path.Dir(name), 0o755)
}

func (u *unpacker) link(name, original string) error {
	if err := u.place(name); err != nil {
		return err
	}
	return u.root.Link(original, name)
}

func (u *unpacker) write(name string, mode fs.FileMode, content io.Reader) error {
	if !mode.IsRegular() && mode.Type() != fs.ModeSymlink {
		return nil
	} else if err := u.place(name); err != nil {
		return err
	}
	if mode.Type() == fs.ModeSymlink {
		target, err := io.ReadAll(io.LimitReader(content, maxLink))
		if err != nil {
			return err
		}
		u.links[path.Clean(name)] = string(target)
		return u.root.WriteFile(name, nil, 0o600)
	}
	delete(u.links, path.Clean(name)) // the last entry of a name counts
	file, err := u.root.Create(name)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, io.LimitReader(content, maxUnpacked-u.written+1))
	if u.written += size; u.written > maxUnpacked {
		err = errTooLarge
	}
	return errors.Join(err, file.Close())
}
