package engine

import (
	"slices"
	"strings"

	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// secretFiles names the generated variables files that hold a secret, which it finds by generating them again without secrets.
// Other variables files belong in version control, since without them a checkout would deploy the defaults.
func (j *Job) secretFiles(target string, files []source.File) []string {
	files = slices.DeleteFunc(slices.Clone(files), func(file source.File) bool { return !strings.HasSuffix(file.Name, ".tfvars") })
	if len(files) == 0 {
		return nil
	}
	scrubbed, leftOut := j.parsed.Finder().Without(j.Scope)
	if len(leftOut) == 0 {
		return nil
	}
	harmless := codegen.Generate(model.NewScope(scrubbed, j.Scope.Schemas), target).Files
	var names []string
	for _, file := range files {
		if !slices.ContainsFunc(harmless, func(other source.File) bool { return other.Name == file.Name && other.Text == file.Text }) {
			names = append(names, file.Name)
		}
	}
	return names
}
