package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/textfile"
	"formwork/internal/tfconfig"
	"formwork/internal/yamlnode"
)

// findStacks replaces each folder among the paths with the Terraform folders and Pulumi YAML programs in and below it.
// It does not enter links to folders.
func findStacks(paths []string) (found []string, failures []error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var search func(folder string)
	search = func(folder string) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			failures = append(failures, err)
		}
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && tfconfig.IsConfiguration(entry.Name()) }) {
			found = append(found, folder)
		}
		if program := programOf(folder, entries); program != "" {
			found = append(found, program)
		}
		for _, entry := range entries {
			if entry.IsDir() && !tfconfig.IsSkipped(entry.Name()) {
				search(filepath.Join(folder, entry.Name()))
			}
		}
	}
	for _, path := range paths {
		before := len(found)
		if !isFolder(path) {
			found = append(found, path)
		} else if search(path); len(found) == before {
			failures = append(failures, fmt.Errorf("there is no Terraform folder and no Pulumi YAML program in %s", path))
		}
	}
	return found, failures
}

// programOf returns the program of the Pulumi project in a folder, or "" when there is none or it is in another language.
func programOf(folder string, entries []fs.DirEntry) string {
	project := firstOf(folder, entries, []string{"Pulumi.yaml", "Pulumi.yml"})
	if project == "" {
		return ""
	}
	settings, err := readSettings(project)
	if err != nil {
		return project // for the check to say why
	}
	runtime := settings.Field("runtime")
	if runtime.Literal() != model.YAMLSource && runtime.Field(model.NameKey).Literal() != model.YAMLSource {
		return ""
	}
	if main := settings.Field("main").Literal(); main != "" {
		if folder = filepath.Join(folder, main); !isFolder(folder) {
			return folder
		}
		entries, _ = os.ReadDir(folder) // with none, the project's file is the program
	}
	if program := firstOf(folder, entries, importer.ProgramNames); program != "" {
		return program
	}
	return project
}

func firstOf(folder string, entries []fs.DirEntry, names []string) string {
	for _, name := range names {
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name }) {
			return filepath.Join(folder, name)
		}
	}
	return ""
}

func readSettings(path string) (*model.Value, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	root, err := yamlnode.Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	return yamlnode.Literal(root), nil
}

// readText reads only a regular file, as a pipe could keep it waiting.
func readText(path string) (string, error) {
	if info, err := os.Stat(path); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() || info.Size() > importer.MaxSize {
		return "", errors.New(path + " is no file that can be read")
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	return string(data), err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// realPath is the same for every way of naming a file.
func realPath(path string) string {
	if folder, err := tfconfig.Disk(path); err == nil && path != "-" {
		return folder.ID()
	}
	return path
}

func distinctPaths(paths []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		resolved := realPath(path)
		isRepeated := seen[resolved]
		seen[resolved] = true
		return isRepeated
	})
}

// calledFolders returns the real paths of the local modules that the folders among the paths call.
func calledFolders(paths []string) map[string]bool {
	called := map[string]bool{}
	for _, path := range paths {
		if folder, err := tfconfig.Disk(path); err == nil && isFolder(path) {
			// The check itself reports what cannot be loaded.
			_, _ = tfconfig.Load(notedFolder{folder, func(read string) { called[read] = called[read] || read != folder.ID() }})
		}
	}
	return called
}
