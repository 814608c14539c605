package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"formwork/examples"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/catalog/tfregistry"
	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/prose"
)

// The catalog lists all modules as one package, which their types' prefix names.
const (
	modulePackage   = "module"
	moduleExtension = ".json"
	moduleVersion   = 2
)

// storedModule is a module's file in the catalog. It holds text, so that a later release reads more from it.
type storedModule struct {
	Format  int    `json:"formworkModule"`
	Summary string `json:"summary"`
	model.Module
	// Version is a number, a Git ref, or "". Serial is higher for a version of the module that was added later.
	Version string `json:"version,omitempty"`
	Serial  int    `json:"serial,omitempty"`
	// Constraint, if set, is what calls ask a registry for instead of Version.
	Constraint string `json:"constraint,omitempty"`
	// path is empty for a built-in module.
	path string
}

// moduleFile is the name of the file for one version of a module.
func moduleFile(name, version string) string {
	if version != "" {
		name += model.VersionMark + url.QueryEscape(version)
	}
	return name + moduleExtension
}

// isUnpinned reports whether calls that name no version mean this one. Such calls were made while it had no version, or by
// a release that kept only one.
func (m *storedModule) isUnpinned() bool { return filepath.Base(m.path) == moduleFile(m.Name, "") }

// openModules lists the built-in modules, and those in the files at paths.
func openModules(paths []string) (*openPackage, error) {
	builtIn, err := builtinModules()
	if err != nil {
		return nil, err
	}
	byType, damaged := map[string][]*storedModule{}, map[string]Fault{}
	for _, path := range paths {
		stored, err := readStoredModule(path)
		if err != nil {
			name, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), moduleExtension), model.VersionMark)
			damaged[model.ModulePrefix+name] = Fault{path, fmt.Errorf("%w; add the module again, or delete the file", inFile(path, err))}
			continue
		}
		byType[model.ModulePrefix+stored.Name] = append(byType[model.ModulePrefix+stored.Name], stored)
	}
	for typeName, stored := range builtIn {
		if byType[typeName] == nil {
			byType[typeName] = []*storedModule{stored}
		}
	}
	// No other version stands in for one that is damaged.
	maps.DeleteFunc(byType, func(typeName string, _ []*storedModule) bool { return damaged[typeName].Err != nil })
	opened := &openPackage{Listing: &Listing{Name: modulePackage, DisplayName: model.ModulesDisplayName}, tokens: map[string]string{}, modules: map[string]*storedModule{}, damaged: damaged}
	versions := map[string][]string{}
	for _, typeName := range slices.Sorted(maps.Keys(byType)) {
		all := slices.SortedStableFunc(slices.Values(byType[typeName]), newestFirst)
		for _, stored := range all {
			token := versionToken(typeName, stored.Version)
			opened.modules[token], opened.tokens[token], versions[typeName] = stored, token, append(versions[typeName], stored.Version)
		}
		opened.tokens[typeName] = versionToken(typeName, all[0].Version)
		entry := Entry{Type: typeName, Token: typeName, Summary: all[0].Summary}
		if len(all) > 1 || all[0].Version != "" {
			entry.Versions = versions[typeName]
		}
		opened.Entries = append(opened.Entries, entry)
	}
	opened.slice = func(token string) (*model.Schema, error) {
		stored := opened.modules[token]
		schema, err := stored.schema()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(stored.path, token), err)
		}
		schema.TerraformModule.CatalogVersions = versions[schema.Type]
		return schema, nil
	}
	return opened, nil
}

// damagedModule returns why the module of that type cannot be read, or nil.
func (s *snapshot) damagedModule(typeName string) error {
	if !strings.HasPrefix(typeName, model.ModulePrefix) {
		return nil
	}
	modules, err := s.packages[modulePackage]()
	if err != nil {
		return err
	}
	return modules.damaged[model.TypeInKey(typeName)].Err
}

func (m *storedModule) schema() (*model.Schema, error) {
	schema, err := tfmodule.Read(model.Module{Name: m.Name, Files: m.Files})
	if err != nil {
		return nil, err
	}
	module := schema.TerraformModule
	if module.Source = m.Source; m.Source == "" || isOnThisMachine(m.Source) {
		module.Source = model.DefaultModuleSource(m.Name)
	}
	if module.Source, module.Version = atVersion(module.Source, m.Version); m.Constraint != "" && modulesource.IsRegistry(module.Source) {
		module.Version = m.Constraint
	}
	module.CatalogVersion, module.Bundled = m.Version, m.path == ""
	return schema, nil
}

// LocalSource returns the folder or the repository on this machine that a module of the catalog was added from, or "".
func (c *Catalog) LocalSource(schema *model.Schema) (string, error) {
	known, err := c.crossReferences()
	if err != nil {
		return "", err
	}
	return known.local[versionToken(schema.Type, schema.TerraformModule.CatalogVersion)], nil
}

// addModuleReferences notes which type each source leads to.
func (known *crossReferences) addModuleReferences(modules map[string]*storedModule) {
	for _, token := range slices.Backward(slices.Sorted(maps.Keys(modules))) {
		stored, typeName := modules[token], model.TypeInKey(token)
		// Generated code calls a module that has no source from the download.
		source := cmp.Or(stored.Source, model.DefaultModuleSource(stored.Name))
		known.Modules[source], known.Modules[sourceIdentity(source)] = typeName, typeName
		if isOnThisMachine(stored.Source) {
			known.local[token] = stored.Source
		}
		if stored.isUnpinned() {
			known.Unpinned[typeName] = stored.Version
		}
	}
}

// moduleFrom prefers the very source, as two refs of a repository may have been added under two names.
func (known *crossReferences) moduleFrom(source string) string {
	return cmp.Or(known.Modules[source], known.Modules[sourceIdentity(source)])
}

func readStoredModule(path string) (*storedModule, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	stored := &storedModule{path: path}
	err = json.Unmarshal(text, stored)
	switch {
	case stored.Format > moduleVersion:
		return nil, fmt.Errorf("this release reads module files up to version %d, not %d", moduleVersion, stored.Format)
	case err != nil:
		return nil, err
	}
	if git, isGit := gitaddress.Parse(stored.Source); isGit && stored.Format == 1 {
		stored.Version = git.Ref
	}
	return stored, tfmodule.CheckName(stored.Name)
}

func builtinModules() (map[string]*storedModule, error) {
	folders, err := fs.Glob(examples.Modules, "modules/*")
	if err != nil {
		return nil, err
	}
	all := map[string]*storedModule{}
	for _, name := range folders {
		folder, err := fs.Sub(examples.Modules, name)
		if err != nil {
			return nil, err
		}
		stored, _, err := newStoredModule(folder, path.Base(name), callAddress{}, callAddress{})
		if err != nil {
			return nil, err
		}
		all[model.ModulePrefix+stored.Name] = stored
	}
	return all, nil
}

// newStoredModule reads the module in a folder. Its calls name what is given, or else what its own files say, or else its origin.
func newStoredModule(folder fs.FS, name string, origin, given callAddress) (*storedModule, *model.Schema, error) {
	files, err := tfmodule.Files(folder)
	if err != nil {
		return nil, nil, err
	}
	module := model.Module{Name: name, Files: files}
	schema, err := tfmodule.Read(module)
	if err != nil {
		return nil, nil, err
	}
	own, constraint := callAddress{version: schema.TerraformModule.Version}, ""
	if own.version != "" && tfregistry.Number(own.version) == nil {
		constraint, own.version = own.version, ""
	}
	// A registry's 1.0.0 may be the tag v1.0.0.
	if _, isGit := gitaddress.Parse(given.source); isGit {
		own.version = ""
	}
	if schema.TerraformModule.NamesSource {
		own.source = schema.TerraformModule.Source
	}
	address, err := origin.overriddenBy(own).overriddenBy(given).settled()
	if err != nil {
		return nil, nil, err
	}
	module.Source = address.source
	if i, _ := tfregistry.Select([]string{address.version}, constraint); given.version != "" || i != 0 && address.version != "" {
		constraint = ""
	}
	return &storedModule{Format: moduleVersion, Summary: prose.Summary(schema.Description), Module: module, Version: address.version, Constraint: constraint}, schema, nil
}

// cachedModuleBytes bounds the modules that came in projects.
const cachedModuleBytes = 16 << 20

// readModule is the outcome of reading a project's module.
type readModule struct {
	schema *model.Schema
	err    error
}

// projectModule reads a module once, though every keystroke sends it again.
func (c *Catalog) projectModule(module model.Module) (*model.Schema, error) {
	content, _ := json.Marshal(module) // it is only strings
	key := sha256.Sum256(content)
	read, cached := c.projectModules.Get(key)
	if !cached {
		read.schema, read.err = tfmodule.ReadCalled(module)
		c.projectModules.Add(key, read, len(content)+bytesOf(read.schema))
	}
	return read.schema, read.err
}

// bySource returns the schema of the catalog's module with that source for a call of a project's own type, or nil.
func (c *Catalog) bySource(call model.Resource, source string) (*model.Schema, error) {
	known, err := c.ModuleFrom(source)
	if known == "" {
		return nil, err
	}
	current, err := c.contents()
	if err != nil {
		return nil, err
	}
	schema, err := moduleFor(current, (&model.Resource{Type: known, Source: cmp.Or(call.Source, source), Version: call.Version}).SchemaKey())
	if schema == nil {
		return nil, err
	}
	renamed := *schema
	renamed.Type = call.Type
	return &renamed, nil
}

// addCall finds the schema of a module's call, unless it is known already.
func (c *Catalog) addCall(schemas model.Schemas, call model.Resource, own *model.Module) (err error) {
	key := call.SchemaKey()
	if schemas.ByType[key] != nil {
		return nil
	}
	var schema *model.Schema
	switch {
	case own == nil:
		var current contents
		if current, err = c.contents(); err == nil {
			schema, err = moduleFor(current, key)
		}
	case len(own.Files) == 0:
		schema, err = c.bySource(call, own.Source)
	default:
		schema = schemas.ByType[call.Type]
	}
	if schema != nil {
		schemas.ByType[key] = schema
	}
	return err
}
