package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// addModule stores a module's interface in the project, and calls it.
func (e *Editor) addModule(wanted, text string) {
	name := wanted
	for n := 2; slices.ContainsFunc(e.project.Resources, func(r model.Resource) bool { return r.Type == model.ModulePrefix+name }); n++ {
		name = wanted + "-" + strconv.Itoa(n)
	}
	file := model.ModuleFile{Name: "variables.tf", Text: text}
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		file.Name += ".json"
	}
	e.dropUnusedModules()
	e.project.Modules = append(e.project.Modules, model.Module{Name: name, Files: []model.ModuleFile{file}})
	e.addItem(model.ResourcesKey, model.ModulePrefix+name)
}

func (e *Editor) dropUnusedModules() {
	e.project.Modules = slices.DeleteFunc(e.project.Modules, func(module model.Module) bool {
		return !slices.ContainsFunc(e.project.Resources, func(r model.Resource) bool { return r.Type == model.ModulePrefix+module.Name })
	})
}

// forgetChangedModules drops the schemas of the modules that an edit or an undo has replaced.
func (e *Editor) forgetChangedModules(before []model.Module) {
	for _, module := range slices.Concat(before, e.project.Modules) {
		same := func(other model.Module) bool {
			return other.Name == module.Name && slices.Equal(other.Files, module.Files)
		}
		if !slices.ContainsFunc(before, same) || !slices.ContainsFunc(e.project.Modules, same) {
			delete(e.schemas.Unreadable, model.ModulePrefix+module.Name)
			delete(e.asked, model.ModulePrefix+module.Name)
			delete(e.schemas.ByType, model.ModulePrefix+module.Name)
		}
	}
}

func (b *builder) moduleSettings(call *model.Resource) []*Field {
	source := b.textSetting(b.selected.Key(model.SourceKey), "Source", "Where Terraform finds the module: a folder, a Git address or a registry's.")
	source.Placeholder = b.scope.SourceOf(&model.Resource{Type: call.Type})
	from := b.scope.SourceOf(call)
	if _, isGit := model.ParseGitSource(from); call.Version == "" && (from == "" || isGit || model.IsLocalSource(from) || strings.Contains(from, ":")) {
		return []*Field{source}
	}
	return []*Field{source, b.textSetting(b.selected.Key(model.VersionKey), "Version", "Which of the registry's versions to take, such as ~> 9.0.")}
}

// moduleCallOf returns the call that has an input at path, or nil.
func (e *Editor) moduleCallOf(path model.Path) *model.Resource {
	if len(path) != 4 || path[0].Key != model.ResourcesKey || path[2].Key != model.InputsKey || !e.project.Resources[path[1].Index].IsModule() {
		return nil
	}
	return &e.project.Resources[path[1].Index]
}

// ensureDeployment returns the path of the project's deployment. A new one starts from what the project says.
func (e *Editor) ensureDeployment() model.Path {
	if item, _ := e.scope.Deployment(); item != nil {
		return item
	}
	id := strings.ToLower(strings.NewReplacer("_", "-", ".", "-").Replace(e.project.Slug()))
	settings := model.NewMap(model.Entry{Key: model.IDSetting, Value: model.NewString(id)})
	if root := e.scope.RootCall(); root != nil {
		call := &e.project.Resources[root[1].Index]
		if git, isGit := model.ParseGitSource(e.scope.SourceOf(call)); isGit {
			settings = settings.With(model.Path{}.Key(model.SourceSetting), git.Value())
		}
	}
	e.project.Resources = append(e.project.Resources, model.Resource{Name: freeName(e.project, "deployment"), Type: model.DeploymentType, Inputs: settings})
	e.effects.Changed = true
	return model.ItemPath(model.ResourcesKey, len(e.project.Resources)-1)
}

const externalLabel = "Another deployment's output…"

// externalOf returns where the input at path comes from, if that is another deployment.
func (e *Editor) externalOf(path model.Path) *model.Value {
	if call := e.moduleCallOf(path); call != nil {
		return e.scope.External(call, path.Last().Key)
	}
	return nil
}

// takeExternal has a module's input come from another deployment, and goes to where that one is named.
func (e *Editor) takeExternal(f *Field) {
	if e.moduleCallOf(f.path) == nil {
		return
	}
	name, settings := f.path.Last().Key, model.ValuePath(e.ensureDeployment())
	rows := settings.Key(model.ExternalValues)
	if !e.valueAt(rows).Field(name).IsSet() {
		e.put(f.path, nil)
		start := model.NewMap()
		if own := model.DeploymentNameIn(e.valueAt(settings)); own.Project != "" && own.Location != "" {
			own.ID = ""
			start = start.With(model.Path{}.Key(model.FromDeployment), model.NewString(own.String()))
		}
		e.put(rows.Key(name), start)
	}
	row := rows.Index(e.valueAt(rows).Position(model.Step{Key: name}))
	e.selectItem(row)
	for _, section := range []model.Path{rows, row} {
		e.keepOpen(section)
	}
	e.effects.Focus = ControlID(idOf(row.Key(model.FromDeployment)))
}

func (e *Editor) dropExternal(f *Field) {
	if f.Control != ExternalControl {
		return
	}
	item, _ := e.scope.Deployment()
	rows := model.ValuePath(item).Key(model.ExternalValues)
	if e.put(rows.Key(f.path.Last().Key), nil); e.valueAt(rows).Len() == 0 {
		e.put(rows, nil)
	}
}

func (b *builder) showExternal(f *Field) {
	origin := b.externalOf(f.path)
	if origin == nil || f.IsSet {
		return
	}
	other, _ := model.ParseDeploymentName(origin.Field(model.FromDeployment).Literal())
	f.Control, f.Variants, f.CanRefer, f.HasMenu = ExternalControl, nil, false, false
	f.Text = cmp.Or(origin.Field(model.FromOutput).Literal(), "An output") + " of " + cmp.Or(other.ID, "another deployment")
}
