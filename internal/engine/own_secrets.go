package engine

import (
	"path"
	"slices"

	"formwork/internal/model"
	"formwork/internal/ownfiles"
	"formwork/internal/tfconfig"
)

// ForBrowser returns the project with the secrets in its open module's files marked. The browser cannot work those out itself.
func (j *Job) ForBrowser() *model.Project {
	if j.document.Language == "" || j.Scope.Project.Own == nil {
		return j.Scope.Project
	}
	project := j.Scope.Project.Copy()
	project.Own = ownfiles.WithSecretsMarked(j.Scope)
	return project
}

// MarkAllSecrets also marks the secrets that are in no item: those in the tree's other modules, and those that an override file hides.
// Call it once for a project that may be shared.
func (j *Job) MarkAllSecrets() {
	if j.Scope.Project.Own == nil || j.Scope.Project.Own.Language != model.HCLSource {
		return
	}
	own := *j.Scope.Project.Own
	own.Files = slices.Clone(own.Files)
	mark := func(part model.OwnFiles) {
		// What cannot be read is still searched by its names.
		if read, err := LoadOwn(j.types, &part); err == nil {
			for _, file := range ownfiles.WithSecretsMarked(read.Scope).In(part.Folder) {
				own.File(file.Name).Secrets = file.Secrets
			}
		}
	}
	for _, folder := range own.Folders() {
		part := own
		if part.Folder = folder; folder != own.Folder || j.document.Language == "" {
			mark(part)
		}
		part.Files = slices.DeleteFunc(slices.Clone(own.Files), func(file model.OwnFile) bool {
			name := path.Base(file.Name)
			return path.Dir(file.Name) == folder && tfconfig.IsConfiguration(name) && (!tfconfig.StandsAlone(name) || tfconfig.IsForOpenTofu(name))
		})
		if len(part.Files) < len(own.Files) {
			mark(part)
		}
	}
	j.Scope.Project.Own = &own
}
