package terraform

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/gitaddress"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// sourceOf returns the source of a `module` block, or "".
func sourceOf(block *hclsyntax.Block) string {
	if block == nil || block.Type != moduleBlock {
		return ""
	}
	return hclfile.TextIn(block.Body, model.SourceKey)
}

// stubOf returns a resource with just enough of a block to find its schema: the type and, for a call, the source and the version.
func stubOf(block *hclsyntax.Block, typeName string) *model.Resource {
	stub := &model.Resource{Type: typeName, Source: sourceOf(block)}
	if stub.Source != "" {
		stub.Version = hclfile.TextIn(block.Body, model.VersionKey)
	}
	return stub
}

// findModules returns the type for each source that is called. A source that is neither a loaded local module nor in the
// catalog becomes an empty module of the project, so that a module with the same name in the catalog is not taken for it.
func (r *reader) findModules(types Types, all []*declaration) (bySource map[string]string, err error) {
	bySource = map[string]string{}
	var own []string
	taken, reported := map[string]bool{}, map[*tfconfig.Module]bool{}
	for _, d := range all {
		source := sourceOf(d.block)
		if _, isKnown := bySource[source]; isKnown || source == "" {
			continue
		}
		child, known := r.files.Children[source], ""
		r.reportChild(d, source, child, reported)
		if child.Module == nil {
			if known, err = types.ModuleFrom(source); err != nil {
				return nil, err
			}
		}
		if bySource[source], taken[known] = known, true; known == "" {
			own = append(own, source)
		}
	}
	for _, source := range own {
		name := model.FreeModuleName(moduleName(source), func(name string) bool { return taken[model.ModulePrefix+name] })
		r.project.Modules = append(r.project.Modules, model.Module{Name: name, Source: source, Files: storedFiles(r.files.Children[source].Module)})
		bySource[source], taken[model.ModulePrefix+name] = model.ModulePrefix+name, true
	}
	return bySource, nil
}

// storedFiles returns the files to store in the project. It returns none for a module that was not loaded, or is too large.
func storedFiles(module *tfconfig.Module) []model.ModuleFile {
	if module == nil {
		return nil
	}
	form := slices.DeleteFunc(slices.Clone(module.Given), func(file tfconfig.File) bool { return file.Name != model.FormFile })
	files, size := tfconfig.AsStored(slices.Concat(module.Files, form)), 0
	for _, file := range files {
		size += len(file.Text)
	}
	if size > model.MaxModuleSize {
		return nil
	}
	return files
}

// reportChild says at a call why a local module, or one below it, could not be loaded.
func (r *reader) reportChild(call *declaration, folder string, child tfconfig.Child, reported map[*tfconfig.Module]bool) {
	if child.Module != nil && !reported[child.Module] {
		reported[child.Module] = true
		for _, source := range slices.Sorted(maps.Keys(child.Module.Children)) {
			r.reportChild(call, path.Join(folder, source), child.Module.Children[source], reported)
		}
	}
	if child.Err == nil {
		return
	}
	at := r.files.Position(call.block.Body.Attributes[model.SourceKey].NameRange)
	problem := model.Diagnostic{Severity: model.Error, At: &at, Message: fmt.Sprintf("The module in %s cannot be read: %v.", folder, child.Err)}
	switch syntax, isSyntax := errors.AsType[*model.SyntaxError](child.Err); {
	case isSyntax:
		at, problem.Message = syntax.Position, syntax.Message
		at.File = path.Join(folder, at.File)
	case errors.Is(child.Err, fs.ErrNotExist):
		problem.Message = "There is no folder " + folder + ". Copy the module there, or correct the source."
	case errors.Is(child.Err, tfconfig.ErrNoFiles), errors.Is(child.Err, tfconfig.ErrTooLarge), errors.Is(child.Err, tfconfig.ErrTooMany):
		problem.Severity = model.Warning // Terraform has no such limits, and takes an empty folder for a module
	}
	r.diagnostics = append(r.diagnostics, problem)
}

// moduleName returns the name that `formwork add` would give the module.
func moduleName(source string) string {
	if git, isGit := gitaddress.Parse(source); isGit {
		return git.ModuleName()
	}
	// A registry's address ends in the module's name and its provider.
	if parts := strings.Split(source, "/"); len(parts) > 2 && !strings.Contains(source, "//") && strings.Trim(parts[0], ".") != "" {
		return parts[len(parts)-2]
	}
	return path.Base(source)
}
