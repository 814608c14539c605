package model

import (
	"cmp"
	"regexp"
	"strings"
)

// The target that deploys with Google's Infrastructure Manager, and the type of the resource that holds its settings.
const (
	InfraManager   = "infra-manager"
	DeploymentType = InfraManager + ":Deployment"
)

// The settings of a deployment that are not passed on as they are.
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

// IsDeployment reports whether the resource holds a deployment's settings, and so is not itself deployed.
func (r *Resource) IsDeployment() bool { return strings.HasPrefix(r.Type, InfraManager+":") }

// Deployment returns the path of the resource with the deployment's settings, and those settings. Both may be nil.
func (s *Scope) Deployment() (Path, *Value) {
	for i := range s.Project.Resources {
		if resource := &s.Project.Resources[i]; resource.IsDeployment() {
			return ItemPath(ResourcesKey, i), s.ExpandAll(resource.Inputs)
		}
	}
	return nil, nil
}

// External returns where a module's input comes from, if that is another deployment, or nil.
func (s *Scope) External(call *Resource, input string) *Value {
	if !call.IsModule() {
		return nil
	}
	_, settings := s.Deployment()
	return settings.Field(ExternalValues).Field(input)
}

// RootCall returns the path of the module call whose module is deployed as the root module itself.
// It is nil when the project needs a root module written around it.
func (s *Scope) RootCall() Path {
	var root Path
	for i := range s.Project.Resources {
		if resource := &s.Project.Resources[i]; resource.IsDeployment() {
			continue
		} else if root != nil || !resource.IsModule() || len(resource.Kept) > 0 {
			return nil
		}
		root = ItemPath(ResourcesKey, i)
	}
	if root == nil || len(s.Project.Outputs) > 0 {
		return nil
	}
	call := &s.Project.Resources[root[1].Index]
	literal := true
	s.ExpandAll(call.Inputs).Walk(func(v *Value) { literal = literal && !v.IsOpaque() })
	source := s.SourceOf(call)
	_, settings := s.Deployment()
	if _, isGit := ParseGitSource(source); !literal || !isGit && !IsLocalSource(source) && source != "" && !settings.Field(SourceSetting).IsSet() {
		return nil
	}
	return root
}

var localSource = regexp.MustCompile(`^(\.{0,2}/|[A-Za-z]:[\\/])`)

// IsLocalSource reports whether a module's source is a folder.
func IsLocalSource(source string) bool { return localSource.MatchString(source) }

// Value returns the source as a deployment's settings hold it.
func (g GitSource) Value() *Value {
	fields := NewMap()
	for _, field := range [][2]string{{"repo", g.Repo}, {"directory", g.Directory}, {"ref", g.Ref}} {
		if field[1] != "" {
			fields.Entries = append(fields.Entries, Entry{field[0], NewString(field[1])})
		}
	}
	return NewMap(Entry{GitSetting, fields})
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
func DeploymentNameIn(settings *Value) DeploymentName {
	return DeploymentName{settings.Field(ProjectSetting).Literal(), settings.Field(LocationSetting).Literal(), settings.Field(IDSetting).Literal()}
}

// String spells the name, with capitals for a project or location that is not known.
func (n DeploymentName) String() string {
	return "projects/" + cmp.Or(n.Project, "PROJECT") + "/locations/" + cmp.Or(n.Location, "LOCATION") + "/deployments/" + n.ID
}
