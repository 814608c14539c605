package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/edit"
	"formwork/internal/model"
)

// addModule stores a module's interface in the project, and calls it unless a call is waiting for it.
func (e *Editor) addModule(wanted, text string, inputs []string) {
	if e.giveInterface([]model.ModuleFile{model.PastedModuleFile(text)}, inputs) {
		return
	}
	project, typeName := edit.AddModule(e.project, wanted, text)
	e.change(project)
	e.addItem(model.ResourcesKey, typeName)
}

// forgetChangedModules drops the schemas of the modules that an edit or an undo has replaced.
func (e *Editor) forgetChangedModules(before []model.Module) {
	for _, module := range slices.Concat(before, e.project.Modules) {
		same := func(other model.Module) bool {
			return other.Name == module.Name && slices.Equal(other.Files, module.Files)
		}
		if !slices.ContainsFunc(before, same) || !slices.ContainsFunc(e.project.Modules, same) {
			delete(e.schemas.Unreadable, model.ModulePrefix+module.Name)
			for key := range e.asked {
				if model.TypeInKey(key) == model.ModulePrefix+module.Name {
					delete(e.asked, key)
					delete(e.schemas.ByType, key)
				}
			}
			delete(e.schemas.ByType, model.ModulePrefix+module.Name)
		}
	}
}

func (b *builder) moduleSettings(call *model.Resource) []*Field {
	source := b.textSetting(b.selected.Key(model.SourceKey), "Source", "Where Terraform finds the module: a folder, a Git address or a registry's.")
	source.Placeholder = b.scope.SourceOf(&model.Resource{Type: call.Type})
	if version := b.versionSetting(call); version != nil {
		return []*Field{source, version}
	}
	return []*Field{source}
}

// moduleCallOf returns the call that has an input at path, or nil.
func (e *Editor) moduleCallOf(path model.Path) *model.Resource {
	if len(path) != 4 || !path.InResource() || path.Part() != model.InputsKey || !e.project.ResourceAt(path).IsModule() {
		return nil
	}
	return e.project.ResourceAt(path)
}

// ensureDeployment returns the path of the project's deployment. A new one has no source, and so follows its module's.
func (e *Editor) ensureDeployment() model.Path {
	if item, _ := blueprint.Deployment(e.scope); item != nil {
		return item
	}
	id := strings.ToLower(strings.NewReplacer("_", "-", ".", "-").Replace(e.project.Slug()))
	settings := model.NewMap(model.Entry{Key: blueprint.IDSetting, Value: model.NewString(id)})
	return e.added(edit.AddResource(e.project, model.Resource{Name: edit.FreeName(e.project, "deployment"), Type: model.DeploymentType, Inputs: settings}))
}

const externalLabel = "Another deployment's output…"

// externalOf returns where the input at path comes from, if that is another deployment.
func (e *Editor) externalOf(path model.Path) *model.Value {
	if call := e.moduleCallOf(path); call != nil {
		return blueprint.External(e.scope, call, path.Last().Key)
	}
	return nil
}

// takeExternal has a module's input come from another deployment, and goes to where that one is named.
func (e *Editor) takeExternal(f *Field) {
	if e.moduleCallOf(f.path) == nil {
		return
	}
	name, settings := f.path.Last().Key, model.ValuePath(e.ensureDeployment())
	rows := settings.Key(blueprint.ExternalValues)
	if !e.valueAt(rows).Field(name).IsSet() {
		e.put(f.path, nil)
		start := model.NewMap()
		if own := blueprint.DeploymentNameIn(e.valueAt(settings)); own.Project != "" && own.Location != "" {
			own.ID = ""
			start = start.With(model.Path{}.Key(blueprint.FromDeployment), model.NewString(own.String()))
		}
		e.put(rows.Key(name), start)
	}
	row := rows.Index(e.valueAt(rows).Position(model.Step{Key: name}))
	e.selectItem(row)
	for _, section := range []model.Path{rows, row} {
		e.keepOpen(section)
	}
	e.effects.Focus = ControlID(idOf(row.Key(blueprint.FromDeployment)))
}

func (e *Editor) dropExternal(f *Field) {
	if f.Control != ExternalControl {
		return
	}
	item, _ := blueprint.Deployment(e.scope)
	rows := model.ValuePath(item).Key(blueprint.ExternalValues)
	if e.put(rows.Key(f.path.Last().Key), nil); e.valueAt(rows).Len() == 0 {
		e.put(rows, nil)
	}
}

func (b *builder) showExternal(f *Field) {
	origin := b.externalOf(f.path)
	if origin == nil || f.IsSet {
		return
	}
	other, _ := blueprint.ParseDeploymentName(origin.Field(blueprint.FromDeployment).Literal())
	f.Control, f.Variants, f.CanRefer, f.HasMenu = ExternalControl, nil, false, false
	f.Text = cmp.Or(origin.Field(blueprint.FromOutput).Literal(), "An output") + " of " + cmp.Or(other.ID, "another deployment")
}
