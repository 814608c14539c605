package engine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

// UseLocalModules points the calls of modules that were added from this machine at their folders, relative to the folder
// that the code is written to.
// It is for the command line, since a visitor has none of the server's folders. Call it before any check.
func (j *Job) UseLocalModules(types *catalog.Catalog, target, folder string) error {
	if target == model.InfraManager && blueprint.RootCall(j.Scope) == nil {
		return nil // only the root module's own folder is uploaded
	}
	for key, schema := range j.Scope.Schemas.ByType {
		isOwn := slices.ContainsFunc(j.Scope.Project.Modules, func(own model.Module) bool { return model.ModulePrefix+own.Name == schema.Type })
		if schema.TerraformModule == nil || isOwn {
			continue
		}
		source, err := types.LocalSource(schema)
		if err != nil {
			return err
		}
		if modulesource.IsLocal(source) {
			source = relativeSource(folder, source)
		}
		if source != "" {
			placed, module := *schema, *schema.TerraformModule
			module.Source, module.InPlace, placed.TerraformModule = source, true, &module
			j.Scope.Schemas.ByType[key] = &placed
		}
	}
	return nil
}

// relativeSource returns the relative path from one folder to a module's, or "" when the module is gone.
// An absolute path would not do: Terraform copies such a module, and the copy cannot reach the modules beside the original.
func relativeSource(from, module string) string {
	if _, err := os.Stat(module); err != nil {
		return ""
	}
	way, err := filepath.Rel(withoutLinks(from), withoutLinks(module))
	if err != nil {
		return module // it is on another drive
	}
	switch way = filepath.ToSlash(way); {
	case way == "." || way == "..":
		return way + "/"
	case strings.HasPrefix(way, "../"):
		return way
	}
	return "./" + way
}

// withoutLinks resolves the symbolic links in the path of a folder, which need not exist yet. `..` starts from the resolved path.
func withoutLinks(folder string) string {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil && filepath.IsAbs(resolved) {
		return resolved
	} else if err == nil {
		working, _ := os.Getwd() // if it fails, so does the caller's Rel
		working, _ = filepath.EvalSymlinks(working)
		return filepath.Join(working, resolved)
	}
	if folder = filepath.Clean(folder); folder == filepath.Dir(folder) {
		return folder
	}
	return filepath.Join(withoutLinks(filepath.Dir(folder)), filepath.Base(folder))
}
