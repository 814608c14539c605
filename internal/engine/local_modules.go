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

// UseLocalModules makes calls of the modules that were added from this machine lead to them, for code
// of that target in that folder. It is for the command line: a visitor has none of the server's folders.
// Call it before any check.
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

// relativeSource returns the way from one folder to a module's, or "" when the module has gone. Terraform
// takes an absolute path for a package to be copied, which cannot reach the modules beside it.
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

// withoutLinks returns where a folder really is or will be, which is where `..` starts from.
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
