package tfmodule

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// MaxSize is the most bytes that a module's files may have together.
const MaxSize = 2 << 20

const metadataFile = "metadata.display.yaml"

// ErrNoFiles means that nothing given is Terraform configuration.
var ErrNoFiles = errors.New("there is no .tf or .tf.json file, so this is not a Terraform module")

// Reads reports whether a file of that name adds to a module's schema.
func Reads(name string) bool { return hclfile.IsConfiguration(name) || name == metadataFile }

// Files returns the files of a folder that Read needs, as clean text.
func Files(folder fs.FS) ([]model.ModuleFile, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var files []model.ModuleFile
	room := int64(MaxSize + 1)
	for _, entry := range entries {
		if !Reads(entry.Name()) {
			continue
		}
		// Stat follows a link, as Terraform does.
		if info, err := fs.Stat(folder, entry.Name()); err != nil {
			return nil, err
		} else if !info.Mode().IsRegular() {
			continue
		}
		data, err := readAtMost(folder, entry.Name(), room)
		if err != nil {
			return nil, err
		}
		room -= int64(len(data))
		files = append(files, model.ModuleFile{Name: entry.Name(), Text: string(data)})
	}
	return cleanFiles(files)
}

func readAtMost(folder fs.FS, name string, size int64) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, size))
}

// cleanFiles returns the files that count, by name, as UTF-8 with LF line ends.
func cleanFiles(given []model.ModuleFile) ([]model.ModuleFile, error) {
	var files []model.ModuleFile
	size := 0
	for _, file := range given {
		if !Reads(file.Name) {
			continue
		}
		if size += len(file.Text); size > MaxSize {
			return nil, hclfile.ErrorAt(hcl.Range{Filename: file.Name}, "With this file the module is larger than %d MB. Only its variable and output blocks are needed.", MaxSize>>20)
		}
		text, err := textfile.Decode([]byte(file.Text))
		if err != nil {
			return nil, hclfile.InFile(file.Name, err)
		}
		files = append(files, model.ModuleFile{Name: file.Name, Text: strings.ReplaceAll(string(text), "\r\n", "\n")})
	}
	if !slices.ContainsFunc(files, func(file model.ModuleFile) bool { return hclfile.IsConfiguration(file.Name) }) {
		return nil, ErrNoFiles
	}
	slices.SortStableFunc(files, func(a, b model.ModuleFile) int { return cmp.Compare(a.Name, b.Name) })
	return files, nil
}
