package importer

import (
	"bytes"
	"regexp"
	"slices"

	"formwork/internal/importer/terraform"
	"formwork/internal/lazy"
	"formwork/internal/model"
)

var (
	terraformBlock = lazy.Regexp(`^[ \t]*(?:(?:resource|data|module|provider|variable|output)[ \t]+(?:"|[\pL_][\pL\pN_ -]*\{)|(?:locals|terraform|import|moved)[ \t]*\{)`)
	// A YAML program can hold Terraform's text in one of its values.
	programSection = regexp.MustCompile(`^[ \t]*(resources|runtime|variables|outputs):`)
	terraformKeys  = []string{"resource", "data", "module", "provider", "variable", "output", "locals", "terraform"}
)

func isTerraform(text []byte) bool {
	for line := range bytes.Lines(text) {
		if isBlock := terraformBlock().Match(line); isBlock || programSection.Match(line) {
			return isBlock
		}
	}
	return false
}

func isTerraformJSON(root *model.Value) bool {
	return root.Field("resources") == nil && slices.ContainsFunc(terraformKeys, func(key string) bool { return root.Field(key) != nil })
}

// readTerraform takes files of clean text.
func readTerraform(types Types, files ...File) (*model.Document, error) {
	var parsed terraform.Files
	for _, file := range files {
		next, err := terraform.Parse(file.Name, file.Data)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, next)
	}
	if parsed.IsInterface() {
		return moduleDocument(files), nil
	}
	return parsed.Project(types)
}

// PastedModule returns the module that the files make up. A file with no name gets one that tells its syntax.
func PastedModule(files ...File) model.Module {
	module := model.Module{Name: "my-module"}
	for _, file := range files {
		if file.Name == "" {
			if file.Name = "variables.tf"; bytes.HasPrefix(bytes.TrimSpace(file.Data), []byte("{")) {
				file.Name += ".json"
			}
		}
		module.Files = append(module.Files, model.ModuleFile{Name: file.Name, Text: string(file.Data)})
	}
	return module
}

// moduleDocument returns a project that holds a module's interface and calls it, with nothing filled in.
func moduleDocument(files []File) *model.Document {
	module := PastedModule(files...)
	return &model.Document{
		Project: &model.Project{
			Name:      module.Name,
			Modules:   []model.Module{module},
			Resources: []model.Resource{{Name: "main", Type: model.ModulePrefix + module.Name}},
		},
		OnlyModule: true,
		Locate:     func(model.Path) model.Position { return model.Position{Line: 1, Column: 1} },
	}
}
