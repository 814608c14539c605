package editor

import (
	"cmp"
	"slices"
	"strconv"

	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// importProject adds everything in a project file to the open project.
func (e *Editor) importProject(file string) {
	added, err := projectfile.Decode([]byte(file))
	if err != nil {
		e.effects.Refusal = "This cannot be read: " + err.Error()
		return
	}
	project := e.project
	if key := clashingSource(project.Kept, added.Kept); key != "" {
		e.effects.Refusal = "Both projects keep " + key + " as source text, which cannot be merged. Open this one as a new project."
		return
	}
	renamed := giveFreeNames(added, project)
	e.takeModules(added)
	if len(project.Items(model.Sections...)) == 0 {
		project.Name, project.Description = cmp.Or(added.Name, project.Name), cmp.Or(added.Description, project.Description)
	}
	first := len(project.Resources)
	project.Variables = append(project.Variables, added.Variables...)
	project.Locals = append(project.Locals, added.Locals...)
	project.Resources = append(project.Resources, added.Resources...)
	project.Outputs = append(project.Outputs, added.Outputs...)
	project.Kept = slices.Concat(project.Kept, slices.DeleteFunc(added.Kept, func(entry model.Entry) bool {
		return model.NewMap(project.Kept...).Field(entry.Key) != nil
	}))
	if len(added.Resources) > 0 {
		e.selectItem(model.ItemPath(model.ResourcesKey, first))
	}
	e.effects = Effects{Changed: true, Announce: "Imported " + model.Count(len(added.Resources), "resource") + "."}
	if len(renamed) > 0 {
		e.effects.Announce += " Names that were taken became " + model.Series(renamed, "and") + "."
	}
}

func clashingSource(own, added []model.Entry) (key string) {
	for _, entry := range added {
		if other := model.NewMap(own...).Field(entry.Key); other != nil && (other.Text != entry.Value.Text || other.Language != entry.Value.Language) {
			return entry.Key
		}
	}
	return ""
}

// giveFreeNames renames the items of added whose names the project has, and returns their new names.
func giveFreeNames(added, project *model.Project) (renamed []string) {
	for _, sections := range [][]string{{model.VariablesKey, model.LocalsKey, model.ResourcesKey}, {model.OutputsKey}} {
		taken := namesIn(project, sections...)
		for _, item := range added.Items(sections...) {
			name, _ := added.Item(item)
			if !taken[*name] {
				continue
			}
			free := numbered(*name, project, added)
			if item[0].Key != model.OutputsKey {
				added.RenameReferences(*name, free)
			}
			*name, renamed = free, append(renamed, free)
		}
	}
	return renamed
}

// takeModules renames a module whose name the project has, in added's calls too.
func (e *Editor) takeModules(added *model.Project) {
	for _, module := range added.Modules {
		wanted := module.Name
		for n := 2; slices.ContainsFunc(e.project.Modules, func(own model.Module) bool { return own.Name == module.Name }); n++ {
			module.Name = wanted + "-" + strconv.Itoa(n)
		}
		for i := range added.Resources {
			if added.Resources[i].Type == model.ModulePrefix+wanted {
				added.Resources[i].Type = model.ModulePrefix + module.Name
			}
		}
		e.project.Modules = append(e.project.Modules, module)
	}
}
