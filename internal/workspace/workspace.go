// Package workspace reads and saves the one folder or file that a person has named, and nothing outside it.
package workspace

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// Workspace is a folder of Terraform modules, or one file.
type Workspace struct {
	// Path is as the person gave it.
	Path string
	root *os.Root
	// only names the one file, when Path is a file or the folder of a Pulumi program.
	only string
	// IsFile is true when Path names that file itself.
	IsFile bool
	saving sync.Mutex
}

// Open takes a file or a folder. In a folder with a Pulumi YAML program and no Terraform at its top, that program is the file.
func Open(name string) (*Workspace, error) {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Path: name}
	if info, err := os.Stat(resolved); err != nil {
		return nil, err
	} else if !info.IsDir() {
		resolved, w.only, w.IsFile = filepath.Dir(resolved), filepath.Base(resolved), true
	}
	if w.root, err = os.OpenRoot(resolved); err != nil || w.only != "" {
		return w, err
	}
	entries, err := fs.ReadDir(w.root.FS(), ".")
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return tfconfig.IsConfiguration(entry.Name()) }) {
		return w, err
	}
	for _, program := range slices.Backward(importer.ProgramNames) {
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == program }) {
			w.only = program
		}
	}
	return w, err
}

// Below returns the path from Path to the file that a problem names, or "" when Path is that file.
// A problem in a Pulumi program names no file, and gets the program's.
func (w *Workspace) Below(name string) string {
	if w.IsFile {
		return ""
	}
	return cmp.Or(name, w.only)
}

// Files returns one of the workspace's folders, for reading. It is nil for a name that is no plain path.
func (w *Workspace) Files(folder string) fs.FS {
	files, _ := fs.Sub(w.root.FS(), folder)
	return files
}

// Close releases the folder.
func (w *Workspace) Close() error { return w.root.Close() }

// Limits on the search of a folder, which may be a whole home directory by mistake.
const (
	maxEntries = 100_000
	maxSize    = 4 * importer.MaxSize
)

// each visits the files that count. A link that leads out of the folder is passed over, as is a folder that may not be read.
func (w *Workspace) each(visit func(name string, info fs.FileInfo) error) error {
	if w.only != "" {
		info, err := w.root.Stat(w.only)
		if err != nil {
			return err
		}
		return visit(w.only, info)
	}
	count := 0
	return fs.WalkDir(w.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch count++; {
		case count > maxEntries:
			return fmt.Errorf("%s has more than %d files; name a folder further in", w.Path, maxEntries)
		case err != nil && name == ".":
			return err
		case err != nil, entry.IsDir() && tfconfig.IsSkipped(path.Base(name)):
			return fs.SkipDir
		case !tfconfig.InTree(name):
			return nil
		}
		if info, err := w.root.Stat(name); err == nil && info.Mode().IsRegular() {
			return visit(name, info)
		}
		return nil
	})
}

// Revision differs after any file has changed, come or gone.
func (w *Workspace) Revision() (string, error) {
	digest := sha256.New()
	err := w.each(func(name string, info fs.FileInfo) error {
		_, err := fmt.Fprintln(digest, name, info.Size(), info.ModTime().UnixNano())
		return err
	})
	return fmt.Sprintf("%x", digest.Sum(nil)), err
}

// Read returns the files, with a revision that is no newer than they are.
func (w *Workspace) Read() (files []importer.File, revision string, err error) {
	if revision, err = w.Revision(); err != nil {
		return nil, "", err
	}
	size := 0
	err = w.each(func(name string, info fs.FileInfo) error {
		// An optional variables file that is too large or may not be read does not keep the folder from opening.
		isNeeded := w.only != "" || tfconfig.Reads(path.Base(name))
		if !isNeeded && info.Size() > model.MaxTreeSize {
			return nil
		}
		data, err := w.read(name)
		if !isNeeded && err != nil {
			return nil //nolint:nilerr // see above
		}
		if size += len(data); size > maxSize {
			return fmt.Errorf("%s has more than %d MB of code; name a folder further in", w.Path, maxSize>>20)
		}
		files = append(files, importer.File{Name: name, Data: data})
		return err
	})
	return files, revision, err
}

func (w *Workspace) read(name string) ([]byte, error) {
	file, err := w.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxSize+1))
}

// Load reads the files as a project that has them. Its expressions may read the folder of the module that is open.
func (w *Workspace) Load(types *catalog.Catalog, files []importer.File) (*engine.Job, error) {
	job, err := w.load(types, files)
	if err != nil || job.Language() != model.HCLSource {
		return job, err
	}
	folder, err := fs.Sub(w.root.FS(), job.Scope.Project.Own.Folder)
	job.UseFiles(folder)
	return job, err
}

func (w *Workspace) load(types *catalog.Catalog, files []importer.File) (*engine.Job, error) {
	if w.only == "" {
		job, err := engine.LoadTree(types, files)
		if errors.Is(err, tfconfig.ErrNoFiles) {
			return nil, fmt.Errorf("%s has no .tf or .tofu file, and no Pulumi.yaml", w.Path)
		} else if top, absErr := filepath.Abs(w.root.Name()); err == nil && absErr == nil {
			job.Scope.Project.Name = filepath.Base(top)
		}
		return job, err
	}
	own := &model.OwnFiles{Language: model.YAMLSource, Folder: "."}
	if tfconfig.IsConfiguration(w.only) {
		own.Language = model.HCLSource
	} else if !slices.Contains([]string{".yaml", ".yml"}, path.Ext(w.only)) && !slices.Contains(importer.ProgramNames, w.only) {
		return nil, fmt.Errorf("%s is neither Terraform nor Pulumi YAML; name a folder, or a .tf, .tofu or .yaml file", w.Path)
	}
	file, err := tfconfig.OwnFile(w.only, files[0].Data)
	if own.Files = []model.OwnFile{file}; err != nil {
		return nil, err
	}
	return engine.LoadOwn(types, own)
}
