// Package inframanager writes a project as a deployment for Google's Infrastructure Manager.
//
// A project of one module call deploys that module as the root module. Any other project gets a
// root module from the hcl target.
package inframanager

import (
	"slices"

	"formwork/internal/blueprint"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// deployment is what all the files are written from.
type deployment struct {
	scope *model.Scope
	// path leads to the settings, and is empty when the project has none.
	path     model.Path
	settings *model.Value
	name     blueprint.DeploymentName
	// source, inputs and external hold only literals.
	source, inputs, external *model.Value
	// folder is where the root module lies on the person's machine, unless the service fetches it.
	folder string
	// rootFiles holds the root module's files where the download has them.
	rootFiles []source.File
	// paths says which place in the project a value of the request was made from.
	paths map[*model.Value]model.Path

	diagnostics []model.Diagnostic
}

// maxBodySize is what the service takes.
const maxBodySize = 950_000

// Emit returns the request's body, and the ways to send it. rootModule returns the project in the hcl target.
func Emit(scope *model.Scope, rootModule func() source.Result) source.Result {
	d := &deployment{scope: scope, inputs: model.NewMap(), paths: map[*model.Value]model.Path{}}
	if item, settings := blueprint.Deployment(scope); item != nil {
		d.path = model.ValuePath(item)
		d.settings = d.literal(settings, d.path, byKey)
	} else {
		d.report(model.Diagnostic{Severity: model.Error, Missing: true,
			Message: "The deployment has no settings. Add a resource of the type " + model.DeploymentType + "."})
	}
	d.name = blueprint.DeploymentNameIn(d.settings)
	d.source, d.external = d.settings.Field(blueprint.SourceSetting), d.settings.Field(blueprint.ExternalValues)
	if d.source.Is(model.Null) {
		d.source = nil
	}
	if call := blueprint.RootCall(scope); call != nil {
		d.deployModule(call)
	} else {
		d.deployRootModule(rootModule())
	}
	d.addInputs(d.settings.Field(blueprint.InputValues))
	d.chooseUploadFolder()

	body := d.body()
	if len(body.Text) >= maxBodySize {
		d.report(model.Errorf(d.path, "The request has %d bytes, and Infrastructure Manager takes fewer than %d.", len(body.Text), maxBodySize))
	}
	gcloud, curl, terraform := d.withGcloud(), d.withCurl(), d.withTerraform()
	if d.path != nil && gcloud.obstacle != "" && curl.obstacle != "" {
		d.report(model.Warningf(d.path.Key(blueprint.SourceSetting), "The script cannot deploy this yet. %s %s", gcloud.obstacle, curl.obstacle))
	}
	files := slices.Concat(
		[]source.File{body, script(gcloud, curl)}, gcloud.files, d.rootFiles, terraform.files,
		[]source.File{d.readme(gcloud, curl, terraform)})
	return source.Result{Files: files, Diagnostics: d.diagnostics}
}

func (d *deployment) report(diagnostic model.Diagnostic) {
	d.diagnostics = append(d.diagnostics, diagnostic)
}

// addInputs keeps the first of two values with one name, which the validator reports.
func (d *deployment) addInputs(values *model.Value) {
	if !values.Is(model.Map) {
		return
	}
	for _, entry := range values.Entries {
		if d.inputs.Field(entry.Key) == nil {
			d.inputs.Entries = append(d.inputs.Entries, entry)
		}
	}
}

// way is one way to deploy.
type way struct {
	// obstacle says why this way cannot carry the deployment unchanged.
	obstacle string
	commands []string
	files    []source.File
}
