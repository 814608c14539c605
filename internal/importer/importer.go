// Package importer reads a file in any format that Formwork knows into a project.
package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"formwork/internal/importer/deployment"
	"formwork/internal/importer/pulumiyaml"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/textfile"
)

// Limits on one file, far above real use.
const (
	MaxSize      = 5 << 20
	MaxResources = 2000
)

// ErrTooLarge refuses a file past MaxSize.
var ErrTooLarge = fmt.Errorf("the input is larger than %d MB", MaxSize>>20)

var (
	jsonStart    = regexp.MustCompile(`^\s*\{\s*"`)
	projectStart = regexp.MustCompile(`^\s*\{\s*"` + projectfile.VersionKey + `"`)
)

// Read tells the format by the content. It fails with ErrTooLarge or a *model.SyntaxError.
func Read(data []byte) (*model.Document, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	read := pulumiyaml.Read
	switch {
	case projectStart.Match(text):
		read = readProjectFile
	case jsonStart.Match(text):
		read = readJSON
	case isModule(text):
		read = readModule
	}
	document, err := read(text)
	if err == nil && len(document.Project.Resources) > MaxResources {
		return nil, &model.SyntaxError{
			Position: document.Locate(model.ItemPath(model.ResourcesKey, MaxResources)),
			Message:  fmt.Sprintf("A project may have at most %d resources.", MaxResources),
		}
	}
	return document, err
}

// readJSON reads a project file whose keys have been reordered, a deployment, or Pulumi YAML's JSON form.
func readJSON(text []byte) (*model.Document, error) {
	if !json.Valid(text) {
		return nil, textfile.JSONError(text, json.Unmarshal(text, new(json.RawMessage)))
	}
	switch root, err := model.DecodeLiteral(json.NewDecoder(bytes.NewReader(text))); {
	case root.Field(projectfile.VersionKey) != nil:
		return readProjectFile(text)
	case err != nil || root.Depth() > model.MaxDepth:
		return nil, textfile.ErrorAt(text, 0, fmt.Sprintf("Values may nest at most %d levels deep.", model.MaxDepth))
	case deployment.Is(root):
		return deployment.Read(root, jsonLocator(text)), nil
	case root.Field("variable") != nil:
		return moduleDocument("variables.tf.json", text), nil
	}
	return pulumiyaml.Read(text)
}

func readProjectFile(text []byte) (*model.Document, error) {
	locate := jsonLocator(text)
	project, err := projectfile.Decode(text)
	if shape, ok := errors.AsType[*projectfile.ShapeError](err); ok {
		return nil, &model.SyntaxError{Position: locate(shape.Path), Message: shape.Message}
	}
	if value, ok := errors.AsType[*projectfile.ValueError](err); ok {
		return nil, textfile.ErrorAt(text, value.Offset, "This value cannot be read: "+value.Error()+".")
	}
	if err != nil {
		return nil, textfile.JSONError(text, err)
	}
	return &model.Document{Project: project, Locate: locate}, nil
}
