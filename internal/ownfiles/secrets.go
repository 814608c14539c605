package ownfiles

import (
	"path"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/secrets"
	"formwork/internal/splice/yamlsplice"
)

// WithSecretsMarked returns a project's own files with the texts noted that its items hold as secrets.
// The files still have those when the items no longer do.
func WithSecretsMarked(scope *model.Scope) *model.OwnFiles {
	own, texts := *scope.Project.Own, new(secrets.Finder).Texts(scope)
	if own.Language == model.YAMLSource {
		texts = append(texts, yamlsplice.Inherited(own.Program().Text, secrets.IsSecretName)...)
	}
	if len(texts) == 0 {
		return &own
	}
	own.Files = slices.Clone(own.Files)
	isSecret := func(value string) bool {
		value = strings.ReplaceAll(value, "$$", "$")
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(value, text) })
	}
	first := own.First().Name
	for i := range own.Files {
		file := &own.Files[i]
		if path.Dir(file.Name) != own.Folder {
			continue
		}
		marked := slices.Clone(file.Secrets)
		// The marks of one file hold for its whole folder.
		if file.Name == first {
			marked = append(marked, texts...)
		}
		if own.Language == model.YAMLSource {
			marked = append(marked, yamlsplice.Spellings(file.Text, isSecret)...)
		}
		slices.Sort(marked)
		file.Secrets = slices.Compact(marked)
	}
	return &own
}
