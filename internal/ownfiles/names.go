package ownfiles

import (
	"maps"
	"slices"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// unwritableName finds an item of the files that has lost its name, or has to share it. Generated code would make
// one up, and so rename what is deployed.
func unwritableName(scope *model.Scope) (path model.Path, until string) {
	project, holders := scope.Project, map[string]model.Path{}
	isUnchanged := func(item model.Path) bool { return project.OriginOf(item).Key == project.KeyOf(item) }
	for _, item := range project.Items(model.Sections...) {
		name, _ := project.Item(item)
		address := scope.Address(item).String()
		if project.Own.Language == model.YAMLSource && !item.InOutput() {
			address = *name
		}
		switch other := holders[address]; {
		case item.InResource() && (project.ResourceAt(item).IsSetup() || project.ResourceAt(item).IsOn(model.StackConfig)):
		case *name == "" && !isUnchanged(item):
			return item.Key(model.NameKey), "this has a name"
		case other == nil:
			holders[address] = item
		case project.OriginOf(item).Key+project.OriginOf(other).Key == "", isUnchanged(item) && isUnchanged(other):
		case isUnchanged(item):
			return other.Key(model.NameKey), "this has a name of its own"
		default:
			return item.Key(model.NameKey), "this has a name of its own"
		}
	}
	return nil, ""
}

// unwritableReference finds a reference that never had an item. Terraform's code would have all of its text as literal text, which deploys.
func unwritableReference(project *model.Project) (path model.Path, until string) {
	for _, item := range project.Items(model.Sections...) {
		for _, target := range project.References(item) {
			if target[0].Item == 0 && project.Own.Language == model.HCLSource {
				return item, "${" + target.String() + "} refers to something. For that text itself, write $${" + target.String() + "}"
			}
		}
	}
	return nil, ""
}

// unfinishedCode finds an item with an expression or a setting that is still being typed.
func unfinishedCode(project *model.Project) (path model.Path, until string) {
	for _, item := range project.Items(model.Sections...) {
		project.Contents(item).Walk(func(v *model.Value) {
			if path != nil || !v.IsHCL() {
				return
			}
			if code := hclfile.ParseCode(v.Text); code.Expression == nil && code.Body == nil {
				path = item
			}
		})
	}
	return path, "the expression is complete"
}

// WithRenamesNoted returns files that have a project's edits, with the first name of each item that those rename.
func WithRenamesNoted(own *model.OwnFiles, project *model.Project) *model.OwnFiles {
	noted := *own
	noted.Files = slices.Clone(own.Files)
	for _, item := range project.Items(model.Sections...) {
		name, _ := project.Item(item)
		origin, first := project.OriginOf(item), project.FirstName(item)
		if file := noted.File(origin.File); file != nil && origin.Key != "" && origin.Name() != *name {
			renamed := map[string]string{}
			maps.Copy(renamed, file.Renamed)
			if delete(renamed, origin.Key); first != *name {
				renamed[project.KeyOf(item)] = first
			}
			file.Renamed = renamed
		}
	}
	return &noted
}
