// Package importer reads a file in any format that Formwork knows into a project.
package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"formwork/internal/hclfile"
	"formwork/internal/importer/deployment"
	"formwork/internal/importer/pulumiyaml"
	"formwork/internal/importer/terraform"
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

// Types finds the schemas that Terraform's blocks are read by.
type Types = terraform.Types

// File is one of several that are read together.
type File struct {
	Name string
	Data []byte
}

// Read tells the format by the content. It fails with ErrTooLarge, a *model.SyntaxError or an error of types.
func Read(types Types, data []byte) (*model.Document, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	text, err := textfile.Decode(data)
	switch {
	case err != nil:
		return nil, err
	case projectStart.Match(text):
		return withinLimits(readProjectFile(text))
	case jsonStart.Match(text):
		return withinLimits(readJSON(types, text))
	case isTerraform(text):
		return withinLimits(readTerraform(types, File{Data: text}))
	}
	return withinLimits(pulumiyaml.Read(text))
}

// ReadModule reads the files of one Terraform module, and fails as Read does.
func ReadModule(types Types, files []File) (*model.Document, error) {
	files, size := slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.Name, b.Name) }), 0
	for i, file := range files {
		start := model.Position{File: file.Name, Line: 1, Column: 1}
		text, err := textfile.Decode(file.Data)
		switch size += len(file.Data); {
		case size > MaxSize:
			return nil, ErrTooLarge
		case !hclfile.IsConfiguration(file.Name):
			return nil, &model.SyntaxError{Position: start, Message: "Only .tf and .tf.json files can be opened together. Leave this one out."}
		case i > 0 && file.Name == files[i-1].Name:
			return nil, &model.SyntaxError{Position: start, Message: "Two files have this name. Open the files of one folder."}
		case err != nil:
			return nil, hclfile.InFile(file.Name, err)
		}
		files[i].Data = text
	}
	return withinLimits(readTerraform(types, files...))
}

func withinLimits(document *model.Document, err error) (*model.Document, error) {
	if err != nil {
		return nil, err
	}
	refuse := func(item model.Path, most int, things string) error {
		return &model.SyntaxError{Position: document.Locate(item), Message: fmt.Sprintf("A project may have at most %d %s.", most, things)}
	}
	if len(document.Project.Resources) > MaxResources {
		return nil, refuse(model.ItemPath(model.ResourcesKey, MaxResources), MaxResources, "resources")
	}
	if item, most, things := document.Project.Excess(); item != nil {
		return nil, refuse(item, most, things)
	}
	return document, nil
}

// readJSON reads a project file whose keys have been reordered, a deployment, or the JSON form of Terraform or Pulumi YAML.
func readJSON(types Types, text []byte) (*model.Document, error) {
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
	case root.Field(model.ResourcesKey).Is(model.List):
		return nil, textfile.ErrorAt(text, 0, `This looks like a Formwork project that lacks its version. Add "formwork": 1.`)
	case isTerraformJSON(root):
		return readTerraform(types, File{Data: text})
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
