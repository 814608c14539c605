package secrets

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

// Texts lists the secrets that a project has written out, also in variables files whose values do not count.
func (f *Finder) Texts(scope *model.Scope) []string {
	f.files.age()
	return f.searchProject(scope, nil, f.allValues(scope.Project.Own)...).texts()
}

// IsSecretName reports whether what has that name is taken for a secret.
func IsSecretName(name string) bool { return levelByName("", name) != plain }

func (s *search) texts() []string { return s.textsOf(func(*node) bool { return true }) }

func (s *search) textsOf(isWanted func(*node) bool) []string {
	texts := map[string]bool{}
	for n := range s.found {
		if !isWanted(n) {
			continue
		} else if n.written.Is(model.Source) && n.written.Language == model.YAMLSource {
			// Kept YAML is found in whole pieces, of which only the values are secrets.
			onlyValues := yamlKey().ReplaceAllString(yamlReference().ReplaceAllString(n.text, ","), ",")
			for _, value := range yamlValue().FindAllString(onlyValues, -1) {
				value = strings.Trim(strings.TrimPrefix(strings.TrimSpace(value), "- "), `"' `)
				texts[value] = !isSeparator(value) && !isConfigType(value) && value != "true" && value != "false"
			}
		} else if passwords := s.passwordsOnly(n); passwords != nil {
			for _, password := range passwords {
				texts[n.text[password.start:password.end]] = true
			}
		} else if n.scalar != model.Bool {
			texts[n.text] = true
		}
	}
	maps.DeleteFunc(texts, func(_ string, isSecret bool) bool { return !isSecret })
	return slices.Sorted(maps.Keys(texts))
}

var yamlValue = lazy.Regexp(`[^\n,\[\]{}]+`)

// ownWithout returns a project's own files with no secret in them. It also names the secrets that only the files have,
// such as those in another module.
//
// Beside what a module's files would lose, all text goes that equals a secret. That may be too much, but the
// files are only what edits are measured against: the project's own values are written back over them.
func (f *Finder) ownWithout(scope *model.Scope, current []string) (_ *model.OwnFiles, leftOut []string) {
	own := scope.Project.Own
	safe, folderOf := *own, own.FolderFinder()
	safe.Files, safe.Saved = nil, slices.Clone(own.Saved)
	for _, folder := range own.Folders() {
		files, known := own.Of(folder), []string(nil)
		if folder == own.Folder {
			known = slices.Concat(current, f.former.all())
			// A variable may have become a secret since the files were read.
			if given := f.allValues(own); len(given) > 0 {
				known = append(known, f.searchProject(scope, nil, given...).texts()...)
			}
		}
		saved := slices.Clone(files)
		for i, file := range files {
			known, saved[i].Text = append(known, file.Secrets...), own.SavedAs(file.Name).Text
		}
		scrubbed, places := f.folderWithout(own.Language, folder, files, known)
		safe.Files = append(safe.Files, scrubbed...)
		for _, place := range places {
			isUnseen := slices.ContainsFunc(files, func(file model.OwnFile) bool { return isIdle(file, folder) && strings.HasPrefix(place, file.Name) })
			if isUnseen || folder != own.Folder || len(current) == 0 {
				leftOut = append(leftOut, place)
			}
		}
		for _, file := range own.Saved {
			if folderOf(file.Name) == folder && own.File(file.Name) == nil {
				saved = append(saved, file)
			}
		}
		if slices.ContainsFunc(own.Saved, func(file model.OwnFile) bool { return folderOf(file.Name) == folder }) {
			saved, places = f.folderWithout(own.Language, folder, saved, known)
			for i, file := range safe.Saved {
				if j := slices.IndexFunc(saved, func(other model.OwnFile) bool { return other.Name == file.Name }); j >= 0 {
					safe.Saved[i].Text, safe.Saved[i].Secrets = saved[j].Text, nil
				}
			}
			if len(current)+len(leftOut) == 0 {
				leftOut = places
			}
		}
	}
	slices.SortFunc(safe.Files, func(a, b model.OwnFile) int { return strings.Compare(a.Name, b.Name) })
	return &safe, leftOut
}

// isIdle reports whether a file gives values that do not count now.
func isIdle(file model.OwnFile, folder string) bool { return file.IsOptional(folder) && !file.InForce }

func (f *Finder) folderWithout(language, folder string, files []model.OwnFile, known []string) (_ []model.OwnFile, leftOut []string) {
	files = slices.Clone(files)
	parsed, idle := make([]model.ModuleFile, len(files)), map[string]string{}
	for i, file := range files {
		if isIdle(file, folder) {
			idle[file.Name] = model.Below(folder, file.Name)
		}
		if language != model.YAMLSource {
			parsed[i] = model.ModuleFile{Name: file.Name, Text: strings.TrimPrefix(file.Text, byteOrderMark)}
		}
	}
	scrubbed, leftOut := f.filesWithout(parsed, known, idle)
	for i, file := range files {
		text := scrubbed[i].Text
		if language == model.YAMLSource {
			text = blanked(file.Text, known)
		} else if strings.HasPrefix(file.Text, byteOrderMark) {
			text = byteOrderMark + text
		}
		text = withoutCommentedSecrets(withoutRemarksOfSecrets(file.Text, text), known)
		isNamed := slices.ContainsFunc(leftOut, func(place string) bool { return strings.HasPrefix(place, file.Name) })
		if text != file.Text && !isNamed {
			leftOut = append(leftOut, file.Name)
		}
		files[i].Text, files[i].Secrets = text, nil
	}
	return files, leftOut
}

// findAliased takes for a secret each text of a Pulumi program that equals one, since an alias may be all that joins the two.
func (s *search) findAliased() {
	project := s.scope.Project
	if project.Own == nil || project.Own.Language != model.YAMLSource || len(s.found) == 0 || !yamlAlias().MatchString(project.Own.Program().Text) {
		return
	}
	texts, seen := s.texts(), map[*node]bool{}
	for _, item := range project.Items(model.Sections...) {
		for _, place := range model.Values(item) {
			s.tree(project.ValueAt(place)).each(seen, func(n *node) {
				if _, isFound := s.found[n]; !isFound && n.kind == literal && slices.Contains(texts, n.text) {
					s.found[n] = traits{level: whole, isDoubtful: true}
				}
			})
		}
	}
}

var yamlAlias = lazy.Regexp(`[:,\[-] *\*\w`)
