package engine

import (
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/secrets"
	"formwork/internal/splice/yamlsplice"
)

// Language returns the language of the file or folder that was read. It is "" for a project file or a deployment.
func (j *Job) Language() string {
	if j.document.OnlyModule {
		return model.HCLSource
	}
	return j.document.Language
}

// Secrets lists the texts that must not reach a log.
func (j *Job) Secrets() []string { return j.parsed.Finder().Texts(j.Scope) }

// maxSearched bounds a file's bytes times the secrets that are looked for in it. Past it, none of its lines is shown.
const maxSearched = 20 << 20

// PublicLines returns the lines of a file that was read which a log may show, given the secrets that are known of it.
func (j *Job) PublicLines(text string, known []string) map[string]bool {
	if int64(len(text))*int64(len(known)) > maxSearched {
		return nil
	}
	file := model.OwnFile{Name: "main.tf", Text: text}
	if j.Language() == "" {
		// A line of a project file can hold whole files, and what is set aside.
		if _, leftOut := j.parsed.Finder().Without(j.Scope); len(leftOut) > 0 {
			return nil
		}
	}
	if j.Language() == model.HCLSource && !IsJSON(text) {
		return secrets.PublicLines(model.HCLSource, file, known)
	}
	known = slices.Concat(known, yamlsplice.Inherited(text, secrets.IsSecretName))
	known = slices.Concat(known, yamlsplice.Spellings(text, func(value string) bool {
		return slices.ContainsFunc(known, func(secret string) bool { return strings.Contains(strings.ReplaceAll(value, "$$", "$"), secret) })
	}))
	if j.Language() == model.HCLSource {
		file.Name += ".json"
		return secrets.PublicLines(model.HCLSource, file, known)
	}
	return secrets.PublicLines(model.YAMLSource, file, known)
}

// IsJSON tells the JSON form of Terraform's files from the native one.
func IsJSON(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "{") }
