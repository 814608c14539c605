// Package importer reads a file in any format that Formwork knows into a project.
package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"sync"

	"formwork/internal/importer/deployment"
	"formwork/internal/importer/pulumiyaml"
	"formwork/internal/importer/terraform"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/textfile"
	"formwork/internal/tfconfig"
)

// Limits on one file, far above real use.
const (
	MaxSize      = tfconfig.MaxSize
	MaxResources = 2000
)

// ErrTooLarge refuses a file past MaxSize.
var ErrTooLarge = tfconfig.ErrTooLarge

var (
	jsonStart    = regexp.MustCompile(`^\s*\{\s*"`)
	projectStart = regexp.MustCompile(`^\s*\{\s*"` + projectfile.VersionKey + `"`)
)

// Types finds the schemas that files are read by.
type Types = terraform.Types

// File is one of several that are read together.
type File = tfconfig.File

// Read reads a file, and tells its format by its content. It fails with ErrTooLarge, a *model.SyntaxError or an error from types.
func Read(types Types, data []byte) (*model.Document, error) {
	return ReadFile(types, File{Data: data})
}

// ReadFile is Read for a file whose extension may tell its format. Positions in it name no file.
// The valueFiles are as for tfconfig.Load, and count only where the file is Terraform's.
func ReadFile(types Types, file File, valueFiles ...File) (*model.Document, error) {
	if len(file.Data) > MaxSize {
		return nil, ErrTooLarge
	}
	text, err := textfile.Decode(file.Data)
	if err != nil {
		return nil, err
	}
	code := withoutFence(text)
	document, err := withinLimits(readText(types, file.Name, code, valueFiles))
	if len(code) != len(text) {
		file.Data = bytes.TrimLeft(code, "\n")
	}
	if err == nil && document.Language != "" {
		document.IsPart = document.Language == model.HCLSource
		keepFiles(document, oneFile(document.Language, file))
	}
	return document, err
}

func readText(types Types, name string, text []byte, valueFiles []File) (*model.Document, error) {
	if jsonStart.Match(text) {
		if err := checkJSONSize(text); err != nil {
			return nil, err
		}
	}
	switch {
	case projectStart.Match(text):
		return readProjectFile(text)
	case path.Base(name) == model.FormFile:
		return nil, &model.SyntaxError{Position: model.Position{Line: 1, Column: 1}, Message: "This defines a module's form, and is read with the module. `formwork add` checks it when given the module's folder."}
	case tfconfig.Holds(name):
		return readTerraform(types, []File{{Data: text}}, valueFiles...)
	case jsonStart.Match(text):
		return readJSON(types, text, valueFiles)
	case isTerraform(text) && !slices.Contains([]string{".yaml", ".yml"}, path.Ext(name)):
		return readTerraform(types, []File{{Data: text}}, valueFiles...)
	}
	return pulumiyaml.Read(types, text)
}

// ReadModule reads the files of one Terraform module, and fails as Read does.
func ReadModule(types Types, files []File) (*model.Document, error) {
	for _, file := range files {
		if !tfconfig.Holds(file.Name) {
			return nil, &model.SyntaxError{Position: model.Position{File: file.Name, Line: 1, Column: 1}, Message: notOfAModule}
		}
	}
	files = tfconfig.WithoutStrayValues(files)
	document, err := withinLimits(readTerraform(types, files))
	if errors.Is(err, tfconfig.ErrNoFiles) {
		return nil, &model.SyntaxError{Position: model.Position{Line: 1, Column: 1}, Message: "None of these is a .tf or .tofu file. Open them together with the module's other files."}
	}
	if err == nil && document.Language != "" {
		module := &tfconfig.Module{Given: files}
		document.IsPart = true
		keepFiles(document, module.OwnFiles())
	}
	return document, err
}

const notOfAModule = "Only what Terraform reads can be opened together: .tf, .tofu and .tfvars files, their JSON forms and the lock file. Leave this one out, or rename it."

// ReadFolder reads a Terraform root module with its local modules. It fails as Read does, or as the folder does.
// The valueFiles are as for tfconfig.Load.
func ReadFolder(types Types, folder tfconfig.Folder, valueFiles ...File) (*model.Document, error) {
	module, err := tfconfig.Load(folder, valueFiles...)
	if err != nil {
		return nil, err
	}
	document, err := treeReader{}.read(types, module)
	if err == nil {
		keepFiles(document, module.OwnFiles())
	}
	return document, err
}

// treeReader reads each module of a tree once, however many ways lead to it.
type treeReader map[*tfconfig.Module]func() (*model.Document, error)

func (t treeReader) read(types Types, module *tfconfig.Module) (*model.Document, error) {
	document, err := withinLimits(terraform.Read(types, module))
	if err != nil {
		return nil, err
	}
	document.Called = map[string]func() (*model.Document, error){}
	for source, child := range module.Children {
		if errors.Is(child.Err, tfconfig.ErrTooMany) {
			document.Called[source] = failing(child.Err)
		} else if child.Module != nil {
			if t[child.Module] == nil {
				t[child.Module] = sync.OnceValues(func() (*model.Document, error) { return t.read(types, child.Module) })
			}
			document.Called[source] = t[child.Module]
		}
	}
	return document, nil
}

func failing(err error) func() (*model.Document, error) {
	return func() (*model.Document, error) { return nil, err }
}

// ReadCalled reads a module that another one calls, for checking it.
func ReadCalled(types Types, folder tfconfig.Folder) (*model.Document, error) {
	module, err := tfconfig.LoadCalled(folder)
	if err != nil {
		return nil, err
	}
	return withinLimits(terraform.Read(types, module))
}

// ReadOwn reads the module or the program that is open in a project's own files, and fails as Read does.
func ReadOwn(types Types, own *model.OwnFiles) (document *model.Document, err error) {
	if own.Language == model.YAMLSource {
		text, _ := textfile.Decode([]byte(own.Program().Text)) // it is text
		document, err = withinLimits(pulumiyaml.Read(types, text))
	} else {
		document, err = ReadFolder(types, tfconfig.Own(own), tfconfig.ChosenValues(own)...)
	}
	if err == nil {
		keepFiles(document, own)
	}
	return document, err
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
	var excess *model.Excess
	if document.Weight, excess = document.Project.Measure(); excess != nil {
		return nil, refuse(excess.Item, excess.Most, excess.Things)
	}
	return document, nil
}

// readJSON reads a project file whose keys have been reordered, a deployment, or the JSON form of Terraform or Pulumi YAML.
func readJSON(types Types, text []byte, valueFiles []File) (*model.Document, error) {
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
		return readTerraform(types, []File{{Data: text}}, valueFiles...)
	}
	return pulumiyaml.Read(types, text)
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
