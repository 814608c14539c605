// Package blueprint decides which root module an Infrastructure Manager deployment runs, and where that comes from.
package blueprint

import (
	"slices"
	"strings"

	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

// RootCall returns the path of the module call whose module is deployed as the root module itself.
// It is nil when the project needs a root module written around it.
func RootCall(scope *model.Scope) model.Path {
	project := scope.Project
	var root model.Path
	for i := range project.Resources {
		if resource := &project.Resources[i]; resource.IsDeployment() {
			continue
		} else if root != nil || !resource.IsModule() || len(resource.Kept) > 0 || resource.RepeatedBy() != "" {
			return nil
		}
		root = model.ItemPath(model.ResourcesKey, i)
	}
	if root == nil || len(project.Outputs) > 0 || slices.ContainsFunc(project.Kept, needsRootModule) {
		return nil
	}
	call := project.ResourceAt(root)
	literal := true
	scope.ExpandAll(call.Inputs).Walk(func(v *model.Value) { literal = literal && !v.IsOpaque() })
	source := scope.SourceOf(call)
	_, settings := Deployment(scope)
	if _, isGit := gitaddress.Parse(source); !literal || !isGit && !modulesource.IsLocal(source) && source != "" && !settings.Field(SourceSetting).IsSet() {
		return nil
	}
	return root
}

// needsRootModule reports whether a kept block would be missed if only the module were deployed.
func needsRootModule(kept model.Entry) bool {
	word, _, _ := strings.Cut(kept.Key, ".")
	return word != "terraform" && word != model.VariableAddress && word != model.KeptValues
}

// SourceIn returns a Git address as a deployment's settings hold it.
func SourceIn(git gitaddress.Address) *model.Value {
	fields := model.NewMap()
	for _, field := range [][2]string{{"repo", git.Repo}, {"directory", git.Directory}, {"ref", git.Ref}} {
		if field[1] != "" {
			fields.Entries = append(fields.Entries, model.Entry{Key: field[0], Value: model.NewString(field[1])})
		}
	}
	return model.NewMap(model.Entry{Key: GitSetting, Value: fields})
}

// GitIn returns the Git address in a deployment's source, if it has one.
func GitIn(source *model.Value) (git gitaddress.Address, isGit bool) {
	fields := source.Field(GitSetting)
	git = gitaddress.Address{Repo: fields.Field("repo").Literal(), Directory: fields.Field("directory").Literal(), Ref: fields.Field("ref").Literal()}
	return git, git.Repo != ""
}

// ModuleSource spells a deployment's source as a `module` block would, or returns "".
func ModuleSource(source *model.Value) string {
	if git, isGit := GitIn(source); isGit {
		return git.String()
	}
	if object, found := strings.CutPrefix(source.Field(GCSSetting).Literal(), "gs://"); found {
		return "gcs::https://www.googleapis.com/storage/v1/" + object
	}
	return ""
}
