package secrets

import (
	"maps"
	"slices"

	"formwork/internal/model"
)

// former holds the texts of a person's own files that edits have shown to be secrets.
// The files still have those after the value in the form is changed, cleared or deleted.
type former struct {
	files []model.OwnFile
	// asRead holds the values that came from those files. What is typed is in no file, and each of its first letters is no secret.
	asRead map[*model.Value]bool
	texts  map[string]bool
}

// Remember keeps the secrets of a review out of the project's own files from now on. Call it after each edit.
func (f *Finder) Remember(review *Review) {
	s, kept := review.search, &f.former
	project := s.scope.Project
	if project.Own == nil {
		return
	}
	if !slices.EqualFunc(kept.files, project.Own.Files, func(a, b model.OwnFile) bool { return a.Text == b.Text }) {
		kept.files, kept.asRead = project.Own.Files, map[*model.Value]bool{}
		for _, holder := range append(project.Items(model.Sections...), nil) {
			project.Contents(holder).Walk(func(v *model.Value) { kept.asRead[v] = true })
		}
	}
	if kept.texts == nil {
		kept.texts = map[string]bool{}
	}
	for _, text := range s.textsOf(func(n *node) bool { return kept.asRead[n.written] }) {
		kept.texts[text] = true
	}
}

func (f *former) all() []string { return slices.Sorted(maps.Keys(f.texts)) }
