package importer

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// ProgramNames are the files that hold the Pulumi YAML program of a folder. The first that is there counts.
var ProgramNames = []string{"Main.json", "Main.yaml", "Pulumi.yaml", "Pulumi.yml"}

// oneFile makes own files of one file.
// If the file's name is missing or would not be read by its tool, it gets the usual name, such as main.tf.
func oneFile(language string, given File) *model.OwnFiles {
	file, _ := tfconfig.OwnFile(given.Name, given.Data) // it has been decoded
	isJSON := strings.HasPrefix(strings.TrimLeft(file.Text, "\uFEFF \t\r\n"), "{")
	isOdd := file.Name == "" || strings.ContainsFunc(file.Name, func(r rune) bool { return r == '/' || r == '\\' || unicode.IsControl(r) })
	switch {
	case language == model.YAMLSource && (isOdd || !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file.Name))):
		file.Name = "Pulumi.yaml"
	case language == model.YAMLSource, !isOdd && tfconfig.StandsAlone(file.Name) && isJSON == (path.Ext(file.Name) == ".json"):
	case isJSON:
		file.Name = "main.tf.json"
	default:
		file.Name = "main.tf"
	}
	return &model.OwnFiles{Language: language, Folder: ".", Files: []model.OwnFile{file}}
}

// keepFiles stores in a project the files that it was just read from, and records which file each item came from.
func keepFiles(document *model.Document, files *model.OwnFiles) {
	project, own := document.Project, *files
	project.Own, own.Files = &own, slices.Clone(files.Files)
	for i := range own.Files {
		own.Files[i].Kept = nil
	}
	fileOf := func(part model.Path) *model.OwnFile {
		if file := own.File(path.Join(own.Folder, document.Locate(part).File)); file != nil {
			return file
		}
		return own.File(own.First().Name)
	}
	for _, item := range project.Items(model.Sections...) {
		*project.OriginOf(item) = model.Origin{File: fileOf(item).Name, Key: project.KeyOf(item)}
	}
	for i := range project.Variables {
		if variable := &project.Variables[i]; variable.Value.IsSet() && own.Language == model.HCLSource {
			variable.Origin.ValueFile = document.Locate(model.ItemPath(model.VariablesKey, i).Key(model.ValueKey)).File
		}
	}
	for _, entry := range project.Kept {
		file := fileOf(model.Path{}.Key(model.KeptKey).Key(entry.Key))
		file.Kept = append(file.Kept, entry.Key)
	}
}
