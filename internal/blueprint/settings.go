package blueprint

import (
	"cmp"
	"regexp"

	"formwork/internal/model"
)

// The settings of a deployment that Formwork reads or rewrites. All others are passed on as they are.
const (
	ProjectSetting  = "project"
	LocationSetting = "location"
	IDSetting       = "deploymentId"
	SourceSetting   = "source"
	GitSetting      = "gitSource"
	GCSSetting      = "gcsSource"
	InputValues     = "inputValues"
	ExternalValues  = "externalValues"

	// The fields of an external value.
	FromDeployment = "deployment"
	FromOutput     = "outputName"
)

// Deployment returns the path of the resource with the deployment's settings, and those settings. Both may be nil.
func Deployment(scope *model.Scope) (model.Path, *model.Value) {
	for i := range scope.Project.Resources {
		if resource := &scope.Project.Resources[i]; resource.IsDeployment() {
			return model.ItemPath(model.ResourcesKey, i), scope.ExpandAll(resource.Inputs)
		}
	}
	return nil, nil
}

// External returns where a module's input comes from, if that is another deployment, or nil.
func External(scope *model.Scope, call *model.Resource, input string) *model.Value {
	if !call.IsModule() {
		return nil
	}
	_, settings := Deployment(scope)
	return settings.Field(ExternalValues).Field(input)
}

// DeploymentName is a deployment's full name, in its parts.
type DeploymentName struct{ Project, Location, ID string }

var deploymentName = regexp.MustCompile(`^projects/([^/]+)/locations/([^/]+)/deployments/([^/]*)$`)

// ParseDeploymentName reads `projects/P/locations/L/deployments/ID`.
func ParseDeploymentName(text string) (name DeploymentName, ok bool) {
	if match := deploymentName.FindStringSubmatch(text); match != nil {
		return DeploymentName{match[1], match[2], match[3]}, true
	}
	return name, false
}

// DeploymentNameIn returns as much of the name as the settings have.
func DeploymentNameIn(settings *model.Value) DeploymentName {
	return DeploymentName{settings.Field(ProjectSetting).Literal(), settings.Field(LocationSetting).Literal(), settings.Field(IDSetting).Literal()}
}

// String spells the name, with capitals for a project or location that is not known.
func (n DeploymentName) String() string {
	return "projects/" + cmp.Or(n.Project, "PROJECT") + "/locations/" + cmp.Or(n.Location, "LOCATION") + "/deployments/" + n.ID
}
