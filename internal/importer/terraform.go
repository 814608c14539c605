package importer

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/importer/terraform"
	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

var (
	// A block starts with one of Terraform's keywords, or else with any word and labels in quotes.
	terraformBlock = lazy.Regexp(`^[ \t]*(?:(?:` + strings.Join(tfconfig.BlockTypes(), "|") + `)(?:[ \t]+["“”„'‘]|(?:[ \t]+[\pL_][\pL\pN_ -]*)?[ \t]*\{)|\w+(?:[ \t]+"[\w-]+")+[ \t]*\{)`)
	// A YAML program can hold Terraform's text in one of its values.
	programSection = regexp.MustCompile(`^[ \t]*(resources|runtime|variables|outputs):`)
)

func isTerraform(text []byte) bool {
	for line := range bytes.Lines(text) {
		if isBlock := bytes.ContainsAny(line, "{\"“”„'‘") && terraformBlock().Match(line); isBlock || programSection.Match(line) {
			return isBlock
		}
	}
	return false
}

func isTerraformJSON(root *model.Value) bool {
	return root.Field("resources") == nil && slices.ContainsFunc(tfconfig.BlockTypes(), func(key string) bool { return root.Field(key) != nil })
}

// readTerraform reads text or files that a person has picked, which may be only a module's interface.
func readTerraform(types Types, files []File, valueFiles ...File) (*model.Document, error) {
	module, err := tfconfig.Load(tfconfig.Given(files), valueFiles...)
	if err != nil {
		return nil, err
	}
	if terraform.IsInterface(module) {
		return moduleDocument(module.Files), nil
	}
	return terraform.Read(types, module)
}

// PastedModule returns the module that the files make up. A file with no name gets one that tells its syntax.
func PastedModule(files ...File) model.Module {
	module := model.Module{Name: "my-module", Files: tfconfig.AsStored(files)}
	for i, file := range module.Files {
		if file.Name == "" {
			module.Files[i] = model.PastedModuleFile(file.Text)
		}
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
