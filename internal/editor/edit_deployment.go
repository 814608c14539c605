package editor

import (
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/edit"
	"formwork/internal/model"
)

// deploymentEdits change the settings of the project's Infrastructure Manager deployment.
type deploymentEdits struct{ *Editor }

// ensureDeployment returns the path of the project's deployment. A new one has no source, and so follows its module's.
func (e deploymentEdits) ensureDeployment() model.Path {
	if item, _ := blueprint.Deployment(e.scope); item != nil {
		return item
	}
	id := strings.ToLower(strings.NewReplacer("_", "-", ".", "-").Replace(e.project.Slug()))
	settings := model.NewMap(model.Entry{Key: blueprint.IDSetting, Value: model.NewString(id)})
	return e.added(edit.AddResource(e.project, model.Resource{Name: edit.FreeName(e.project, "deployment"), Type: model.DeploymentType, Inputs: settings}))
}

// takeExternal makes a module's input come from another deployment, and moves the focus to the field that names that deployment.
func (e deploymentEdits) takeExternal(f *Field) {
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

func (e deploymentEdits) dropExternal(f *Field) {
	if f.Control != ExternalControl {
		return
	}
	item, _ := blueprint.Deployment(e.scope)
	rows := model.ValuePath(item).Key(blueprint.ExternalValues)
	if e.put(rows.Key(f.path.Last().Key), nil); e.valueAt(rows).Len() == 0 {
		e.put(rows, nil)
	}
}
