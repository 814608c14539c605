package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"formwork/internal/bytecache"
	"formwork/internal/modulesource"

	"formwork/internal/catalog"
	"formwork/internal/codegen/source"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/ownfiles"
	"formwork/internal/tfconfig"
)

// LoadOwn is Load for the module or the program that is open in a project's own files.
func LoadOwn(types *catalog.Catalog, own *model.OwnFiles) (*Job, error) {
	return loadOwn(types, own, nil)
}

// WithModuleAt reads the project's own files again, and takes the calls of a local source for calls of the catalog's type.
// Files alone cannot say that, since any folder may have that path.
func (j *Job) WithModuleAt(source, typeName string) (*Job, error) {
	return loadOwn(j.types, j.Scope.Project.Own, map[string]string{source: typeName})
}

// AsRead returns the project that the own files give without its edits.
func (j *Job) AsRead() (*Job, error) { return loadOwn(j.types, j.Scope.Project.Own, j.localCalls()) }

// localCalls returns the type of each local source whose calls in the own files are of a module in the catalog.
func (j *Job) localCalls() map[string]string {
	types, isOwn := map[string]string{}, map[string]bool{}
	for _, module := range j.Scope.Project.Modules {
		isOwn[model.ModulePrefix+module.Name] = true
	}
	for _, call := range j.Scope.Project.Resources {
		if call.IsModule() && call.Origin.Key != "" && !isOwn[call.Type] && modulesource.IsLocal(j.Scope.SourceOf(&call)) {
			types[j.Scope.SourceOf(&call)] = call.Type
		}
	}
	return types
}

// withLocalCalls is a catalog that is told which modules some local sources are.
type withLocalCalls struct {
	*catalog.Catalog
	types map[string]string
}

func (c withLocalCalls) ModuleFrom(source string) (string, error) {
	if typeName := c.types[source]; typeName != "" {
		return typeName, nil
	}
	return c.Catalog.ModuleFrom(source)
}

func loadOwn(types *catalog.Catalog, own *model.OwnFiles, localCalls map[string]string) (*Job, error) {
	document, err := importer.ReadOwn(withLocalCalls{types, localCalls}, own)
	if syntax, isSyntax := errors.AsType[*model.SyntaxError](err); isSyntax && syntax.File != "" {
		syntax.File = path.Join(own.Folder, syntax.File)
	}
	return opened(types, document, err)
}

// LoadTree is Load for the files of a folder and those below it, by their paths. It passes over what Terraform does not read.
// A tree too large to carry whole is cut down to its top module and what that calls.
func LoadTree(types *catalog.Catalog, files []importer.File) (*Job, error) {
	own, size := &model.OwnFiles{Language: model.HCLSource}, 0
	texts := map[string]string{}
	files = slices.DeleteFunc(slices.Clone(files), func(file importer.File) bool { return !tfconfig.InTree(file.Name) })
	for _, given := range tfconfig.WithoutStrayValues(files) {
		file, err := tfconfig.OwnFile(given.Name, given.Data)
		if syntax, isSyntax := errors.AsType[*model.SyntaxError](err); isSyntax {
			syntax.File = given.Name
			return nil, syntax
		}
		texts[file.Name], size = file.Text, size+len(file.Text)
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		own.Files = append(own.Files, model.OwnFile{Name: name, Text: texts[name]})
	}
	var found bool
	if own.Folder, found = tfconfig.TopFolder(own.Files); !found {
		return nil, tfconfig.ErrNoFiles
	}
	if size > model.MaxTreeSize || len(own.Files) > model.MaxOwnFiles/2 {
		own.Files = calledFrom(own)
	}
	if len(own.Files) > model.MaxOwnFiles {
		return nil, &model.SyntaxError{Position: model.Position{Line: 1, Column: 1}, Message: fmt.Sprintf("A module and those that it calls may have at most %d files.", model.MaxOwnFiles)}
	}
	return LoadOwn(types, own)
}

func calledFrom(own *model.OwnFiles) []model.OwnFile {
	folders := []string{own.Folder}
	if module, err := tfconfig.Load(tfconfig.Own(own)); err == nil {
		folders = module.Folders(own.Folder)
	}
	folderOf := own.FolderFinder()
	return slices.DeleteFunc(slices.Clone(own.Files), func(file model.OwnFile) bool { return !slices.Contains(folders, folderOf(file.Name)) })
}

// IsOwn reports whether the code of a target is the project's own files.
func (j *Job) IsOwn(target string) bool {
	return j.Scope.Project.Own != nil && j.Scope.Project.Own.Language == target
}

// Rewrite makes the code of every target anew, as for a project that has no files. Call it before any check.
func (j *Job) Rewrite() { *j.Scope.Project = *j.Scope.Project.WithoutFiles() }

// Edited returns the project's own files with its edits made. Its error is an *Unwritten.
func (j *Job) Edited() (*model.OwnFiles, error) {
	result := j.writeOwn()
	if leftOut := result.LeftOut(); len(leftOut) > 0 {
		return nil, &Unwritten{leftOut[0].Message}
	}
	return ownfiles.WithRenamesNoted(WithCode(ownfiles.WithSecretsMarked(j.Scope), result.Files), j.Scope.Project), nil
}

// WithCode returns a project's own files with the texts that were generated for it.
func WithCode(own *model.OwnFiles, files []source.File) *model.OwnFiles {
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = file.Text
	}
	return own.With(texts)
}

// Unwritten is the error for an edit that cannot be written into the project's files.
type Unwritten struct{ Message string }

func (e *Unwritten) Error() string { return e.Message }

func (j *Job) writeOwn() source.Result {
	base, err := j.base()
	if err != nil {
		return source.Result{Diagnostics: []model.Diagnostic{model.LeftOutf(nil, "The project's own files cannot be read: %v", err)}}
	}
	return ownfiles.Write(base, j.Scope)
}

type baseKey struct {
	types  *catalog.Catalog
	digest [sha256.Size]byte
}

// bases caches the projects that own files were read into, so that the files are not read again for each keystroke.
var bases = bytecache.New[baseKey, *ownfiles.Base](48 << 20)

// bytesOnceRead is about how many bytes a project takes in memory for each byte of its files.
const bytesOnceRead = 20

func (j *Job) base() (*ownfiles.Base, error) {
	if j.document.Language != "" {
		return ownfiles.NewBase(j.Scope), nil
	}
	own, digest, size := j.Scope.Project.Own, sha256.New(), 0
	for _, file := range own.Files {
		size += len(file.Text)
		_, _ = fmt.Fprintf(digest, "%q %q %t %d %s", own.Folder, file.Name, file.InForce, len(file.Text), file.Text)
	}
	// The catalog may have learned a type since.
	for _, resource := range j.Scope.Project.Resources {
		if j.Scope.Schemas.For(&resource) == nil {
			_, _ = fmt.Fprintln(digest, resource.Type)
		}
	}
	_, _ = fmt.Fprintf(digest, "%q", j.localCalls())
	key := baseKey{j.types, [sha256.Size]byte(digest.Sum(nil))}
	if base, isKnown := bases.Get(key); isKnown {
		return base, nil
	}
	read, err := j.AsRead()
	if err != nil {
		return nil, err
	}
	base := ownfiles.NewBase(read.Scope)
	bases.Add(key, base, size*bytesOnceRead)
	return base, nil
}
