package edit

import (
	"formwork/internal/gitaddress"
	"formwork/internal/model"
)

// MoveCall has a module's call ask for another version: in its own Git source if it has one, or else as its version.
func MoveCall(project *model.Project, item model.Path, version string) *model.Project {
	project = project.Copy()
	call := project.ResourceAt(item)
	if _, isGit := gitaddress.Parse(call.Source); isGit {
		call.Source, call.Version = gitaddress.WithRef(call.Source, version), ""
	} else {
		call.Version = version
	}
	return project
}
