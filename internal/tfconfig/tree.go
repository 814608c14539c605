package tfconfig

import (
	"errors"
	"fmt"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// Limits on a tree of modules, far above real use.
const (
	maxModules    = 200
	maxDepth      = 16
	maxTreeSize   = 2 * model.MaxModuleSize
	maxTreePieces = 2 * model.MaxPieces
)

// Folder is where a module's files come from.
type Folder interface {
	// ID is the same for every way of reaching the folder.
	ID() string
	Files() ([]File, error)
	// Child returns the folder that a local source names, or nil when there is no way to other folders.
	Child(source string) (Folder, error)
}

// Given is a Folder whose files are in memory. It has no children.
type Given []File

// Stored returns the files of a module that a project or a catalog holds.
func Stored(files []model.ModuleFile) Given {
	given := make(Given, len(files))
	for i, file := range files {
		given[i] = File{Name: file.Name, Data: []byte(file.Text)}
	}
	return given
}

// AsStored is the reverse of Stored. A file that is no text stays as it is, for loading to report.
func AsStored(files []File) []model.ModuleFile {
	stored := make([]model.ModuleFile, len(files))
	for i, file := range files {
		if text, err := textfile.Decode(file.Data); err == nil {
			file.Data = text
		}
		stored[i] = model.ModuleFile{Name: file.Name, Text: string(file.Data)}
	}
	return stored
}

// ID implements Folder.
func (Given) ID() string { return "" }

// Files implements Folder.
func (g Given) Files() ([]File, error) { return g, nil }

// Child implements Folder.
func (Given) Child(string) (Folder, error) { return nil, nil }

// Child is a local module, or the reason why it could not be loaded. Calls of one folder share its Module.
type Child struct {
	Module *Module
	Err    error
}

// Why a child that is there is not loaded.
var (
	ErrCycle   = errors.New("it calls itself, directly or through others")
	ErrTooMany = errors.New("the tree of modules is too large")
)

// IsRelativeSource reports whether Terraform takes a module's source for a folder beside the caller's.
func IsRelativeSource(source string) bool {
	source = strings.ReplaceAll(source, `\`, "/")
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// tree loads each folder once.
type tree struct {
	loaded       map[string]Child
	size, pieces int
}

func (t *tree) load(folder Folder, depth int) (*Module, error) {
	t.loaded[folder.ID()] = Child{Err: ErrCycle} // until it is loaded
	files, err := folder.Files()
	if err != nil {
		return nil, err
	}
	size := sizeOf(files)
	if t.size += size; size > MaxSize {
		return nil, ErrTooLarge
	}
	pieces, err := piecesOf(files)
	if err != nil {
		return nil, err
	}
	t.pieces += pieces
	if err := t.excess(0); err != nil {
		return nil, err
	}
	m, err := readModule(files)
	if err != nil {
		return nil, err
	}
	m.Children = map[string]Child{}
	for _, block := range m.Blocks() {
		source := hclfile.TextIn(block.Body, model.SourceKey)
		if _, isDone := m.Children[source]; isDone || block.Type != moduleBlock || !IsRelativeSource(source) {
			continue
		}
		if inner, err := folder.Child(source); err != nil {
			m.Children[source] = Child{Err: err}
		} else if inner != nil {
			m.Children[source] = t.child(inner, depth+1)
		}
	}
	return m, nil
}

func (t *tree) child(folder Folder, depth int) Child {
	child, isLoaded := t.loaded[folder.ID()]
	if isLoaded {
		return child
	} else if len(t.loaded) > maxModules {
		return Child{Err: fmt.Errorf("%w: at most %d local modules are read", ErrTooMany, maxModules)}
	} else if err := t.excess(depth); err != nil {
		return Child{Err: err}
	}
	child.Module, child.Err = t.load(folder, depth)
	t.loaded[folder.ID()] = child
	return child
}

// excess names the limit that the modules so far have passed.
func (t *tree) excess(depth int) error {
	switch {
	case depth > maxDepth:
		return fmt.Errorf("%w: modules are read at most %d deep", ErrTooMany, maxDepth)
	case t.size > maxTreeSize:
		return fmt.Errorf("%w: at most %d MB are read in all", ErrTooMany, maxTreeSize>>20)
	case t.pieces > maxTreePieces:
		return fmt.Errorf("%w: at most %d words, punctuation marks and lines are read in all", ErrTooMany, maxTreePieces)
	}
	return nil
}

// LoadCalled is Load for a module that another one calls, which gets no values from files.
func LoadCalled(folder Folder) (*Module, error) {
	return (&tree{loaded: map[string]Child{}}).load(folder, 0)
}
