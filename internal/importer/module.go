package importer

import (
	"regexp"

	"formwork/internal/model"
)

var (
	variableBlock = regexp.MustCompile(`(?m)^[ \t]*variable[ \t]+"?[\pL_][\pL\pN_-]*"?[ \t]*\{`)
	// A YAML program can hold Terraform's text in one of its values.
	programSection = regexp.MustCompile(`(?m)^[ \t]*(resources|runtime):`)
)

// isModule reports whether text declares Terraform variables.
func isModule(text []byte) bool {
	variable := variableBlock.FindIndex(text)
	return variable != nil && !programSection.Match(text[:variable[0]])
}

func readModule(text []byte) (*model.Document, error) {
	return moduleDocument("variables.tf", text), nil
}

// moduleDocument returns a project that holds a module's interface and calls it, with nothing filled in.
func moduleDocument(fileName string, text []byte) *model.Document {
	const name = "my-module"
	return &model.Document{
		Project: &model.Project{
			Name:      name,
			Modules:   []model.Module{{Name: name, Files: []model.ModuleFile{{Name: fileName, Text: string(text)}}}},
			Resources: []model.Resource{{Name: "main", Type: model.ModulePrefix + name}},
		},
		OnlyModule: true,
		Locate:     func(model.Path) model.Position { return model.Position{Line: 1, Column: 1} },
	}
}
