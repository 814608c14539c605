package tfmodule

import (
	"cmp"
	"io/fs"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/textfile"
	"formwork/internal/tfconfig"
)

// MaxSize is the most bytes that a module's files may have together.
const MaxSize = model.MaxModuleSize

const metadataFile = "metadata.display.yaml"

// Reads reports whether a file of that name adds to a module's schema.
func Reads(name string) bool {
	return tfconfig.IsConfiguration(name) || name == metadataFile || name == model.FormFile || isReadme(name)
}

func textOf(files []model.ModuleFile, name string) (text string, isThere bool) {
	if i := slices.IndexFunc(files, func(file model.ModuleFile) bool { return file.Name == name }); i >= 0 {
		return files[i].Text, true
	}
	return "", false
}

// Files returns the files of a folder that Read needs, as clean text.
func Files(folder fs.FS) ([]model.ModuleFile, error) {
	found, err := tfconfig.ReadFolder(folder, func(name string) bool { return Reads(name) && (!isReadme(name) || isUsableReadme(folder, name)) })
	if err != nil {
		return nil, err
	}
	return cleanFiles(tfconfig.AsStored(found))
}

// cleanFiles returns the files that count, by name, as UTF-8.
func cleanFiles(given []model.ModuleFile) ([]model.ModuleFile, error) {
	var files []model.ModuleFile
	size := 0
	for _, file := range given {
		// No module is refused for its README.
		if !Reads(file.Name) || isReadme(file.Name) && !utf8.ValidString(file.Text) {
			continue
		}
		if size += len(file.Text); size > MaxSize {
			return nil, hclfile.ErrorAt(hcl.Range{Filename: file.Name}, "With this file the module is larger than %d MB. Only its variable and output blocks are needed.", MaxSize>>20)
		}
		text, err := textfile.Decode([]byte(file.Text))
		if err != nil {
			return nil, hclfile.InFile(file.Name, err)
		}
		files = append(files, model.ModuleFile{Name: file.Name, Text: string(text)})
	}
	slices.SortStableFunc(files, func(a, b model.ModuleFile) int { return cmp.Compare(a.Name, b.Name) })
	return files, nil
}
