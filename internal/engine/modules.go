package engine

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"sync"

	"formwork/internal/bytecache"

	"formwork/internal/catalog"
	"formwork/internal/check"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// caller is a module whose calls are followed.
type caller struct {
	types *catalog.Catalog
	scope *model.Scope
	// folder holds the module's files, and name is its path from the root module. folder is nil outside the person's own tree.
	folder tfconfig.Folder
	name   string
	// tree is a digest of the files, when they came in a request. It is "" for files on disk, which may change and so are not cached.
	tree  string
	depth int
	// parsed holds the modules that were parsed with it, by their sources.
	parsed map[string]func() (*model.Document, error)
	// opened holds the modules of the whole tree. Without it, two calls at each level would double the work at each level.
	opened map[placeInTree]*check.Module

	isFromCatalog bool
}

// placeInTree has the folder too, since behind a link the same name can lead to another one.
type placeInTree struct {
	folder, name string
	depth        int
}

// maxCallDepth stops modules that call each other, which the loader has reported.
const maxCallDepth = 16

// modules returns the function that finds the modules which the job's project calls.
func (j *Job) modules() check.Modules {
	root := caller{types: j.types, scope: j.Scope, folder: j.folder, name: ".", parsed: j.document.Called, opened: map[placeInTree]*check.Module{}}
	if own := j.Scope.Project.Own; root.folder == nil && own != nil && own.Language == model.HCLSource {
		root.folder, root.tree = tfconfig.Own(own), digestOf(own.Files, func(file model.OwnFile) (string, string) { return file.Name, file.Text })
	}
	return root.modules()
}

func (c caller) modules() check.Modules {
	found := map[[2]string]func() (*check.Module, error){}
	return func(call *model.Resource) (*check.Module, error) {
		key := [2]string{call.SchemaKey(), c.scope.SourceOf(call)}
		if found[key] == nil {
			found[key] = sync.OnceValues(func() (*check.Module, error) { return c.open(call) })
		}
		return found[key]()
	}
}

func (c caller) open(call *model.Resource) (*check.Module, error) {
	schema, source := c.scope.Schemas.For(call), c.scope.SourceOf(call)
	if schema == nil || schema.TerraformModule == nil || schema.TerraformModule.Unmet != "" {
		return nil, nil
	} else if c.depth >= maxCallDepth {
		return nil, fmt.Errorf("%w: calls are followed at most %d deep", tfconfig.ErrTooMany, maxCallDepth)
	}
	called := caller{types: c.types, depth: c.depth + 1, opened: c.opened}
	if c.folder != nil && tfconfig.IsRelativeSource(source) {
		if folder, err := c.folder.Child(source); err == nil && folder != nil {
			called.folder, called.name, called.tree = folder, path.Join(c.name, strings.ReplaceAll(source, `\`, "/")), c.tree
		}
	}
	called.isFromCatalog = c.isFromCatalog || called.folder == nil && c.scope.Project.ModuleOf(call.Type) == nil
	read := func() (*model.Document, error) { return called.read(schema.TerraformModule.Files) }
	if called.folder == nil {
		return called.module(read)
	} else if parsed := c.parsed[source]; parsed != nil {
		read = parsed
	}
	place := placeInTree{called.folder.ID(), called.name, called.depth}
	var err error
	if c.opened[place] == nil {
		c.opened[place], err = called.module(read)
	}
	return c.opened[place], err
}

// module reads the caller's own module, and finds its schemas.
func (c caller) module(read func() (*model.Document, error)) (*check.Module, error) {
	document, err := read()
	if err != nil {
		return nil, err
	}
	schemas, err := c.types.SchemasFor(document.Project)
	if err != nil {
		return nil, err
	}
	c.scope, c.parsed = model.NewScope(document.Project, schemas), document.Called
	return &check.Module{Scope: c.scope, Weight: document.Weight, Folder: c.name, IsFromCatalog: c.isFromCatalog, Locate: document.Locate, Modules: c.modules()}, nil
}

type calledKey struct {
	types *catalog.Catalog
	files string
}

// calledModules caches the modules that projects call, so that they are not read again for each keystroke.
// Its projects are never changed.
var calledModules = bytecache.New[calledKey, *model.Document](32 << 20)

// read reads the module from its folder, or else from the files that its schema was made of.
func (c caller) read(stored []model.ModuleFile) (*model.Document, error) {
	folder, key := c.folder, calledKey{types: c.types}
	if folder == nil {
		folder, key.files = tfconfig.Stored(stored), digestOf(stored, func(file model.ModuleFile) (string, string) { return file.Name, file.Text })
	} else if c.tree != "" {
		key.files = c.tree + folder.ID()
	}
	if document, isKnown := calledModules.Get(key); isKnown {
		return document, nil
	}
	document, err := importer.ReadCalled(c.types, folder)
	if err == nil && key.files != "" {
		files, _ := folder.Files() // they have just been read
		size := 0
		for _, file := range files {
			size += len(file.Data)
		}
		calledModules.Add(key, document, size*bytesOnceRead)
	}
	return document, err
}

func digestOf[File any](files []File, parts func(File) (name, text string)) string {
	digest := sha256.New()
	for _, file := range files {
		name, text := parts(file)
		_, _ = fmt.Fprintf(digest, "%q %d %s", name, len(text), text) // a digest takes all
	}
	return string(digest.Sum(nil))
}
