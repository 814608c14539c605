package tfconfig

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

func valuesFiles(files []File) []File {
	var first, later []File
	for _, file := range files {
		if strings.TrimSuffix(file.Name, ".json") == model.ValuesFile {
			first = append(first, file)
		} else if model.IsAutomaticValues(file.Name) {
			later = append(later, file)
		}
	}
	return slices.Concat(first, later)
}

// readValues reads the folder's own variables files, then the named ones. A later file's value replaces an earlier one's whole.
func (m *Module) readValues(named []File) error {
	if sizeOf(named) > MaxSize {
		return ErrTooLarge
	} else if _, err := piecesOf(named); err != nil {
		return err
	}
	positions := map[string]int{}
	for _, file := range slices.Concat(valuesFiles(m.Given), named) {
		// A range finds its text by the file's name.
		for m.sources[file.Name] != nil && !bytes.Equal(m.sources[file.Name].given, file.Data) {
			file.Name = "./" + file.Name
		}
		source, err := m.parse(file, valuesFile)
		if err == nil {
			err = source.checkValues()
		}
		if err != nil {
			return err
		}
		for _, value := range hclfile.Arguments(source.Body) {
			if i, isRepeated := positions[value.Name]; isRepeated {
				m.Values[i] = value
			} else {
				positions[value.Name], m.Values = len(m.Values), append(m.Values, value)
			}
		}
	}
	return nil
}

// ReadValues returns a module that has only Values: those of a folder's automatic files, and then of the named one.
func ReadValues(folder []File, named File) (*Module, error) {
	m := &Module{Given: folder, sources: map[string]*Source{}, unmerged: map[string]*Source{}}
	return m, m.readValues([]File{named})
}

// Bounds on the search of a folder for variables files.
const (
	maxValuesDepth   = 3
	maxValuesEntries = 5000
)

// ValuesFilesIn returns the variables files in a module's folder, which may be nil.
// It also searches subfolders that hold no module of their own, and passes over what cannot be read.
func ValuesFilesIn(folder fs.FS) (files []File) {
	if folder == nil {
		return nil
	}
	visited, size := 0, int64(0)
	for waiting := []string{"."}; len(waiting) > 0 && visited < maxValuesEntries; waiting = waiting[1:] {
		entries, _ := fs.ReadDir(folder, waiting[0])
		visited += len(entries)
		holdsModule := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return IsConfiguration(entry.Name()) })
		if holdsModule && waiting[0] != "." {
			continue
		}
		for _, entry := range entries {
			name := path.Join(waiting[0], entry.Name())
			if entry.IsDir() && !IsSkipped(entry.Name()) && strings.Count(name, "/") < maxValuesDepth {
				waiting = append(waiting, name)
			} else if !model.IsValuesFile(name) || !InTree(name) {
				continue
			} else if info, err := fs.Stat(folder, name); err == nil && info.Mode().IsRegular() && size+info.Size() <= maxOptionalSize {
				if data, err := fs.ReadFile(folder, name); err == nil {
					files, size = append(files, File{Name: name, Data: data}), size+info.Size()
				}
			}
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// CheckValues returns why Terraform would refuse a variables file, or nil.
func CheckValues(file File) error {
	source, err := parseFile(file, valuesFile)
	if err != nil {
		return err
	}
	return source.checkValues()
}

func (s *Source) checkValues() error {
	if len(s.Body.Blocks) > 0 {
		return s.errorAt(s.Body.Blocks[0].TypeRange, "A variables file has no blocks. It gives each value as name = value.")
	}
	for _, value := range hclfile.Arguments(s.Body) {
		if names := value.Expr.Variables(); len(names) > 0 {
			return s.errorAt(names[0].SourceRange(), "A variables file cannot refer to anything. If this is text, put it in quotes.")
		}
	}
	return nil
}
