package inframanager

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/blueprint"
	"formwork/internal/codegen/hcl"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

const (
	terraformFolder = "terraform"
	// googleVersion is the first release of the provider that has the resource.
	googleVersion = "7.34.0"
)

// arguments are the settings that google_config_deployment takes under the same names in snake_case.
var arguments = []string{
	blueprint.ProjectSetting, blueprint.LocationSetting, "serviceAccount", "tfVersionConstraint", "workerPool",
	"artifactsGcsBucket", "importExistingResources", "quotaValidation", "labels", "annotations",
}

func (d *deployment) withTerraform() way {
	const lacks = "Terraform's resource for deployments "
	upload, obstacle := d.upload()
	switch {
	case d.external.Len() > 0:
		return way{obstacle: lacks + "has no external values."}
	case d.settings.Field("providerConfig").Len() > 0:
		return way{obstacle: lacks + "has no provider config."}
	case !d.source.IsSet() || obstacle != "":
		return way{obstacle: lacks + "needs a source in Git, or a folder in Cloud Storage."}
	case d.name.ID == "" || d.name.Location == "":
		return way{obstacle: lacks + "needs the deployment's location and ID."}
	}
	w := source.NewWriter("  ")
	w.Line("terraform {\nrequired_providers {\ngoogle = {\nsource = \"hashicorp/google\"\nversion = \"", googleVersion, "\"\n}\n}\n}\n")
	block(w, `resource "google_config_deployment" "`+naming.Snake(d.name.ID)+`"`, func() {
		argument(w, "name", model.NewString(d.name.ID))
		for _, name := range arguments {
			argument(w, name, d.settings.Field(name))
		}
		w.Gap()
		block(w, "terraform_blueprint", func() { d.printBlueprint(w) })
	})
	return way{
		files:    []source.File{formatted(w.File(terraformFolder + "/main.tf"))},
		commands: append(upload, "terraform -chdir="+terraformFolder+" init", "terraform -chdir="+terraformFolder+" apply"),
	}
}

func (d *deployment) printBlueprint(w *source.Writer) {
	argument(w, blueprint.GCSSetting, d.source.Field(blueprint.GCSSetting))
	if git := d.source.Field(blueprint.GitSetting); git.IsSet() {
		block(w, "git_source", func() {
			for name := range strings.FieldsSeq("repo directory ref") {
				argument(w, name, git.Field(name))
			}
		})
	}
	for _, entry := range d.inputs.Entries {
		w.Gap()
		block(w, "input_values", func() {
			argument(w, "variable_name", model.NewString(entry.Key))
			w.Line("input_value = jsonencode(", hcl.Expression(entry.Value), ")")
		})
	}
}

func block(w *source.Writer, header string, body func()) {
	w.Block(header+" {", "}", body)
	w.Line()
}

func argument(w *source.Writer, name string, v *model.Value) {
	if !v.Is(model.Unset, model.Null) {
		w.Line(naming.Snake(name), " = ", hcl.Expression(v))
	}
}

func formatted(file source.File) source.File {
	file.Text = string(hclwrite.Format([]byte(file.Text)))
	return file
}
