package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"formwork/examples"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/model"
)

// The catalog lists all modules as one package, which their types' prefix names.
const (
	modulePackage   = "module"
	moduleExtension = ".json"
	moduleVersion   = 1
)

// storedModule is a module's file in the catalog. It holds text, so that a later release reads more from it.
type storedModule struct {
	Format  int    `json:"formworkModule"`
	Summary string `json:"summary"`
	model.Module
	// path is empty for a built-in module.
	path string
}

// openModules lists the built-in modules, and those in the files at paths.
func openModules(paths []string) (*openPackage, error) {
	all, err := builtinModules()
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		stored, err := readStoredModule(path)
		if err != nil {
			return nil, fmt.Errorf("%w; add the module again, or delete the file", inFile(path, err))
		}
		all[model.ModulePrefix+stored.Name] = stored
	}
	opened := &openPackage{Listing: &Listing{Name: modulePackage, DisplayName: model.ModulesDisplayName}, tokens: map[string]string{}}
	for _, token := range slices.Sorted(maps.Keys(all)) {
		opened.Entries = append(opened.Entries, Entry{Type: token, Token: token, Summary: all[token].Summary, source: all[token].Source})
		opened.tokens[token] = token
	}
	opened.slice = func(token string) (*model.Schema, error) {
		schema, err := tfmodule.Read(all[token].Module)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(all[token].path, token), err)
		}
		schema.TerraformModule.Bundled = all[token].path == ""
		return schema, nil
	}
	return opened, nil
}

func readStoredModule(path string) (*storedModule, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	stored := &storedModule{path: path}
	err = json.Unmarshal(text, stored)
	switch {
	case stored.Format > moduleVersion:
		return nil, fmt.Errorf("this release reads version %d of module files, not %d", moduleVersion, stored.Format)
	case err != nil:
		return nil, err
	}
	return stored, tfmodule.CheckName(stored.Name)
}

func builtinModules() (map[string]*storedModule, error) {
	folders, err := fs.Glob(examples.Modules, "modules/*")
	if err != nil {
		return nil, err
	}
	all := map[string]*storedModule{}
	for _, name := range folders {
		folder, err := fs.Sub(examples.Modules, name)
		if err != nil {
			return nil, err
		}
		stored, _, err := newStoredModule(folder, path.Base(name), "")
		if err != nil {
			return nil, err
		}
		all[model.ModulePrefix+stored.Name] = stored
	}
	return all, nil
}

func newStoredModule(folder fs.FS, name, source string) (*storedModule, *model.Schema, error) {
	files, err := tfmodule.Files(folder)
	if err != nil {
		return nil, nil, err
	}
	module := model.Module{Name: name, Source: source, Files: files}
	schema, err := tfmodule.Read(module)
	if err != nil {
		return nil, nil, err
	}
	return &storedModule{Format: moduleVersion, Summary: model.Summary(schema.Description), Module: module}, schema, nil
}

// cachedModules is how many of the modules that came in projects stay in memory.
const cachedModules = 32

// readModule is the outcome of reading a project's module.
type readModule struct {
	schema *model.Schema
	err    error
}

// projectModule reads a module once, though every keystroke sends it again.
func (c *Catalog) projectModule(module model.Module) (*model.Schema, error) {
	content, _ := json.Marshal(module) // it is only strings
	key := sha256.Sum256(content)
	read, cached := c.projectModules.Get(key)
	if !cached {
		read.schema, read.err = tfmodule.Read(module)
		c.projectModules.Add(key, read)
	}
	return read.schema, read.err
}
