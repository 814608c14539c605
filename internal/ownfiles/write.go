// Package ownfiles gives a project's code as the files that it was read from, with only what was edited changed.
//
// The project as it was read and as it is now are both generated, and package splice carries their difference over
// to the files. So each edit, also one that is yet to be invented, is written by the code that writes whole projects.
package ownfiles

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/splice"
	"formwork/internal/splice/hclsplice"
	"formwork/internal/splice/yamlsplice"
)

// Base is a project as its files say it. It never changes, so requests can share one.
type Base struct {
	project *model.Project
	schemas map[string]*model.Schema
	code    source.Result
	// byKey and byHandle hold its items.
	byKey, byHandle map[string]model.Path
	providers       map[string]bool
}

// NewBase takes a project that has just been read.
func NewBase(scope *model.Scope) *Base {
	b := &Base{
		project: scope.Project, schemas: scope.Schemas.ByType, code: codegen.Bare(scope, scope.Project.Own.Language),
		byKey: map[string]model.Path{}, byHandle: map[string]model.Path{}, providers: map[string]bool{},
	}
	for _, item := range slices.Backward(b.project.Items(model.Sections...)) {
		if b.byKey[b.project.KeyOf(item)] = item; !item.InOutput() {
			b.byHandle[scope.Handle(item).Key] = item
		}
	}
	for _, use := range providersOf(scope) {
		b.providers[use.Source] = true
	}
	return b
}

// Write returns all of a project's files in the order of their names. A change that cannot be written is an error that is LeftOut.
func Write(base *Base, scope *model.Scope) source.Result {
	own := scope.Project.Own
	withGone, items := base.compare(scope)
	code := base.code
	if scope.Project != base.project {
		code = codegen.Bare(withGone, own.Language)
	}
	result := source.Result{Diagnostics: slices.Concat(base.newIn(code, items), base.missingProviders(scope), stackValues(scope.Project))}
	written, err := spliced(splice.Change{Own: own, Before: base.code.Files, After: code.Files, Items: items})
	place, until := unwritableName(scope)
	if place == nil {
		place, until = unwritableReference(scope.Project)
	}
	if place == nil && err != nil {
		place, until = unfinishedCode(scope.Project)
	}
	if place != nil {
		result.Diagnostics = append(result.Diagnostics, model.LeftOutf(place, "The files lack your changes until %s.", until))
		written, err = splice.Result{}, nil
	}
	if err != nil {
		if syntax, isSyntax := errors.AsType[*model.SyntaxError](err); isSyntax {
			err = errors.New("the code would not be valid (" + strings.TrimSuffix(syntax.Message, ".") + ")")
		}
		result.Diagnostics = append(result.Diagnostics, model.LeftOutf(nil, "The files lack your changes, because %v. Undo the last one, and make it in the code.", err))
		written = splice.Result{}
	}
	for _, warning := range written.Warnings {
		if i := slices.IndexFunc(scope.Project.Variables, func(v model.Variable) bool { return v.Name == warning.Variable }); i >= 0 {
			result.Diagnostics = append(result.Diagnostics, model.Warningf(model.ItemPath(model.VariablesKey, i).Key(warning.Key), "%s", warning.Message))
		}
	}
	folderOf := own.FolderFinder()
	for _, file := range own.With(emptied(own, written.Texts)).Files {
		isInForce := model.IsValuesFile(file.Name) && folderOf(file.Name) == own.Folder && (file.InForce || !file.IsOptional(own.Folder))
		result.Files = append(result.Files, source.File{Name: file.Name, Text: file.Text, HoldsValues: isInForce})
	}
	if len(code.Files) > 0 {
		addSpans(result.Files, code.Files[0].Spans, written.Places)
	}
	return result
}

func spliced(change splice.Change) (splice.Result, error) {
	switch {
	case len(change.Before) == 0 || len(change.After) == 0:
		return splice.Result{}, errors.New("the project has no code in this language")
	case change.Own.Language == model.YAMLSource:
		return yamlsplice.Write(change)
	}
	return hclsplice.Write(change)
}

// emptied adds to texts each file that was made and saved for an edit that has been undone since.
func emptied(own *model.OwnFiles, texts map[string]string) map[string]string {
	all := map[string]string{}
	for _, saved := range own.Saved {
		if own.File(saved.Name) == nil {
			all[saved.Name] = ""
		}
	}
	maps.Copy(all, texts)
	return all
}

// compare pairs the project's items with the base's. The scope that it returns also has each deleted item that is
// still referred to, so that those references stay as they are written.
func (b *Base) compare(scope *model.Scope) (withGone *model.Scope, items []splice.Item) {
	project, stays := scope.Project, map[string]bool{}
	for _, item := range project.Items(model.Sections...) {
		key, paired := project.OriginOf(item).Key, splice.Item{After: item, File: project.FileOf(item)}
		if paired.Like = b.byKey[project.OriginOf(item).CopyOf]; !stays[key] {
			paired.Before, stays[key] = b.byKey[key], true
		}
		if path.Dir(paired.File) != project.Own.Folder {
			paired.File = ""
		}
		items = append(items, paired)
	}
	gone := map[string]model.Path{}
	project = link.Rewrite(project, func(v *model.Value) *model.Value {
		if !v.Is(model.Reference) || v.Target[0].Item != model.Deleted {
			return v
		}
		old := b.byHandle[v.Target[0].Key]
		if old == nil || stays[b.project.KeyOf(old)] {
			return v
		}
		gone[old.String()] = old
		first := v.Target[0]
		first.Item = *b.project.ID(old)
		return model.NewReference(model.Path{first}.Join(v.Target[1:]))
	})
	b.keepComments(project, items)
	for _, old := range b.project.Items(model.Referable...) {
		if gone[old.String()] != nil {
			items = append(items, splice.Item{After: b.standIn(project, old), IsGone: true})
		}
	}
	schemas := scope.Schemas
	schemas.ByType = map[string]*model.Schema{}
	maps.Copy(schemas.ByType, b.schemas)
	maps.Copy(schemas.ByType, scope.Schemas.ByType)
	return model.NewScope(link.Respell(project), schemas), items
}

// keepComments gives a variable, a local or an output with no comment the one that its file has. Earlier project
// files hold none for these, which does not mean that it was deleted.
func (b *Base) keepComments(project *model.Project, items []splice.Item) {
	for _, item := range items {
		if comment := project.CommentOf(item.After); *comment == "" && item.Before != nil && !item.After.InResource() {
			*comment = *b.project.CommentOf(item.Before)
		}
	}
}

// standIn adds a deleted item to a project, with no references of its own.
func (b *Base) standIn(project *model.Project, old model.Path) model.Path {
	switch i := old.ItemIndex(); old.Section() {
	case model.VariablesKey:
		variable := b.project.Variables[i]
		variable.Value = nil
		project.Variables = append(project.Variables, variable)
	case model.LocalsKey:
		local := b.project.Locals[i]
		local.Value = &model.Value{Kind: model.Source, Language: project.Own.Language, Text: "null"}
		project.Locals = append(project.Locals, local)
	default:
		r := b.project.Resources[i]
		r.Inputs, r.Kept, r.SetAside, r.Options = nil, nil, nil, r.Options.With(model.Path{}.Key(model.Aliases), nil).With(model.Path{}.Key(model.ImportID), nil)
		project.Resources = append(project.Resources, r)
	}
	return model.ItemPath(old.Section(), len(project.Items(old.Section()))-1)
}

// newIn returns what the generator says of the edits. What it said of the base is about its own text, which the files do not get.
func (b *Base) newIn(code source.Result, items []splice.Item) []model.Diagnostic {
	return slices.DeleteFunc(slices.Clone(code.Diagnostics), func(d model.Diagnostic) bool {
		return slices.ContainsFunc(b.code.Diagnostics, func(old model.Diagnostic) bool { return old.Message == d.Message }) ||
			slices.ContainsFunc(items, func(item splice.Item) bool { return item.IsGone && d.Path.HasPrefix(item.After) })
	})
}

func addSpans(files []source.File, generated []source.Span, places splice.Places) {
	for _, span := range generated {
		first, last := splice.FileLine{}, places.Ends[span.Last]
		// A span may start with a comment.
		for line := span.First; line <= span.Last && first.Line == 0; line++ {
			first = places.Starts[line]
		}
		if last.File != first.File || last.Line < first.Line {
			last = first
		}
		if i := slices.IndexFunc(files, func(file source.File) bool { return file.Name == first.File }); i >= 0 {
			files[i].Spans = append(files[i].Spans, source.Span{Path: span.Path, First: first.Line, Last: last.Line})
		}
	}
}
