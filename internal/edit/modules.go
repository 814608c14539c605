package edit

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// AddModule stores a module's interface in the project, and returns the type that calls it.
func AddModule(project *model.Project, wanted, text string) (_ *model.Project, typeName string) {
	project = project.Copy()
	dropUnusedModules(project)
	name := freeModuleName(project, wanted)
	project.Modules = append(project.Modules, model.Module{Name: name, Files: []model.ModuleFile{model.PastedModuleFile(text)}})
	return project, model.ModulePrefix + name
}

// GiveInterface makes the files the module of a call, and of every other call with the same type and source.
func GiveInterface(project *model.Project, call model.Path, files []model.ModuleFile) *model.Project {
	project = project.Copy()
	scope, given := model.NewScope(project, model.Schemas{}), project.Resources[call.ItemIndex()]
	source := scope.SourceOf(&given)
	var calls []*model.Resource
	for i := range project.Resources {
		if other := &project.Resources[i]; other.Type == given.Type && scope.SourceOf(other) == source {
			calls = append(calls, other)
		}
	}
	// The module keeps its name, unless a call with another source has that too.
	for _, same := range calls {
		same.Type = ""
	}
	dropUnusedModules(project)
	name := freeModuleName(project, strings.TrimPrefix(given.Type, model.ModulePrefix))
	for _, same := range calls {
		same.Type = model.ModulePrefix + name
	}
	project.Modules = append(project.Modules, model.Module{Name: name, Source: source, Files: files})
	return project
}

func freeModuleName(project *model.Project, wanted string) string {
	return model.FreeModuleName(wanted, func(name string) bool {
		return isCalled(project, name) || project.ModuleOf(model.ModulePrefix+name) != nil
	})
}

func isCalled(project *model.Project, module string) bool {
	return slices.ContainsFunc(project.Resources, func(r model.Resource) bool { return r.Type == model.ModulePrefix+module })
}

func dropUnusedModules(project *model.Project) {
	project.Modules = slices.DeleteFunc(project.Modules, func(module model.Module) bool { return !isCalled(project, module.Name) })
}

// takeModules adds the modules of added to the project. One whose name is in use gets another, in its calls too.
// One that has no files is replaced by the project's module with the same source.
func takeModules(project, added *model.Project) {
	calls := slices.Clone(added.Resources)
	for _, module := range added.Modules {
		wanted := module.Name
		isSame := func(own model.Module) bool {
			return own.Source == module.Source && module.Source != "" && len(module.Files) == 0
		}
		if i := slices.IndexFunc(project.Modules, isSame); i >= 0 {
			module = project.Modules[i]
		} else {
			module.Name = model.FreeModuleName(wanted, func(name string) bool {
				typeName := model.ModulePrefix + name
				return isCalled(project, name) || project.ModuleOf(typeName) != nil || name != wanted && isCalled(added, name)
			})
			project.Modules = append(project.Modules, module)
		}
		for i := range calls {
			if calls[i].Type == model.ModulePrefix+wanted {
				added.Resources[i].Type = model.ModulePrefix + module.Name
			}
		}
	}
}
