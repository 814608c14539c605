package edit

import (
	"formwork/internal/gitaddress"
	"formwork/internal/model"
)

// MoveCall makes a module's call ask for another version. For a Git source it changes the ref, and otherwise the call's `version`.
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
