package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog/builtin"
	"formwork/internal/catalog/described"
	"formwork/internal/catalog/recipefile"
	"formwork/internal/catalog/rulefile"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// The folders of a catalog.
const (
	pulumiFolder    = "pulumi"
	terraformFolder = "terraform"
	rulesFolder     = "rules"
	modulesFolder   = "modules"
	recipesFolder   = "recipes"
)

// snapshot is the catalog as it was at one moment.
type snapshot struct {
	files            []fileStamp
	packages         map[string]func() (*openPackage, error)
	rules            []rulefile.Rule
	terraform        map[string]*model.TerraformMapping
	schemas          *schemaCache
	providerArchives map[string]withArchive
	// archives holds the key of the package or provider in each added archive, by its path.
	archives map[string]string
	// derived holds the packages that Formwork derived from SDKs or from a provider, also where an added one has taken their place.
	derived map[string]func() (*openPackage, error)

	teamRecipes    func() ([]*recipefile.File, []Fault)
	readRecipes    func() (*recipefile.File, error)
	pairs          func() []pair
	pairedListings func() (map[*Listing]*Listing, error)
}

type fileStamp struct {
	folder, name   string
	size, modified int64
}

// current returns the last snapshot, or a new one when a file in the folder has changed.
func (c *Catalog) current() (*snapshot, error) {
	files, err := c.listFiles()
	if err != nil {
		return nil, fmt.Errorf("reading the catalog: %w", err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest == nil || !slices.Equal(c.latest.files, files) {
		c.latest, err = newSnapshot(c.dir, files, c.givenRules)
	}
	return c.latest, err
}

func (c *Catalog) listFiles() ([]fileStamp, error) {
	if c.dir == "" {
		return nil, nil
	}
	if err := c.CheckFolder(); err != nil {
		return nil, err
	}
	var files []fileStamp
	for _, folder := range []string{pulumiFolder, terraformFolder, rulesFolder, modulesFolder, recipesFolder} {
		entries, err := os.ReadDir(filepath.Join(c.dir, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			// A file can vanish between the listing and this, as one that is being replaced does.
			if info, err := os.Stat(filepath.Join(c.dir, folder, entry.Name())); err == nil && !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, fileStamp{folder, entry.Name(), info.Size(), info.ModTime().UnixNano()})
			}
		}
	}
	return files, nil
}

func newSnapshot(dir string, files []fileStamp, givenRules []rulefile.Rule) (*snapshot, error) {
	data, err := builtin.Load()
	if err != nil {
		return nil, err
	}
	s := &snapshot{files: files, packages: map[string]func() (*openPackage, error){}, rules: slices.Concat(data.Rules, givenRules), terraform: data.Terraform}
	s.providerArchives = map[string]withArchive{}
	s.schemas, s.archives = newSchemaCache(), map[string]string{}
	s.pairs, s.pairedListings = sync.OnceValue(s.findPairs), sync.OnceValues(s.listPairs)
	for _, parsed := range data.Packages {
		s.packages[parsed.Info.Name] = sync.OnceValues(func() (*openPackage, error) { return openInMemory(parsed), nil })
	}
	for name, with := range builtinArchives(builtin.ProvidersFolder) {
		s.listProvider(name, with)
	}
	s.derived = map[string]func() (*openPackage, error){}
	for name, with := range builtinArchives(builtin.PackagesFolder) {
		s.derived[name] = sync.OnceValues(func() (*openPackage, error) { return openArchive(with) })
		s.packages[name] = s.derived[name]
	}
	var modules, recipes []string
	for _, file := range files {
		path, extension := filepath.Join(dir, file.folder, file.name), filepath.Ext(file.name)
		switch {
		case file.folder == pulumiFolder && extension == archiveExtension:
			s.archives[path] = strings.TrimSuffix(file.name, extension)
			s.packages[s.archives[path]] = sync.OnceValues(func() (*openPackage, error) { return openArchive(archiveOnDisk(path, "package")) })
		case file.folder == terraformFolder && extension == archiveExtension:
			s.archives[path] = providerKey + strings.TrimSuffix(file.name, extension)
			s.listProvider(strings.TrimSuffix(file.name, extension), archiveOnDisk(path, "provider"))
		case file.folder == modulesFolder && extension == moduleExtension:
			modules = append(modules, path)
		case file.folder == recipesFolder && slices.Contains(yamlExtensions, extension):
			recipes = append(recipes, path)
		case file.folder == rulesFolder && slices.Contains(yamlExtensions, extension):
			rules, err := readRules(path)
			if err != nil {
				return nil, &Damage{"The catalog's rule file " + file.name + " is damaged. Nothing is checked or written without it.", err}
			}
			s.rules = append(s.rules, rules...)
		}
	}
	s.packages[model.BackendPrefix] = sync.OnceValues(openBackends)
	s.teamRecipes = sync.OnceValues(func() ([]*recipefile.File, []Fault) { return readRecipes(recipes) })
	s.readRecipes = sync.OnceValues(s.allRecipes)
	s.listLocalPackages()
	s.listEditions()
	s.packages[modulePackage] = sync.OnceValues(func() (*openPackage, error) { return openModules(modules) })
	return s, nil
}

var yamlExtensions = []string{".yaml", ".yml", ".json"}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // callers name the file
	}
	defer func() { _ = file.Close() }()
	return textfile.ReadAll(file)
}

// inFile names the file that err is about, as `file:line:column: message` where it has a position.
func inFile(path string, err error) error {
	if _, ok := errors.AsType[*model.SyntaxError](err); ok {
		return fmt.Errorf("%s:%w", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (s *snapshot) listings() ([]*Listing, error) {
	paired, err := s.pairedListings()
	if err != nil {
		return nil, err
	}
	var listings []*Listing
	for _, name := range slices.Sorted(maps.Keys(s.packages)) {
		opened, err := s.packages[name]()
		if err != nil {
			continue // Faults names it
		}
		// All of a package's types can be listed under its provider.
		if listing := cmp.Or(paired[opened.Listing], opened.Listing); len(listing.Entries) > 0 || s.derived[name] == nil {
			listings = append(listings, listing)
		}
	}
	return listings, nil
}

func (s *snapshot) crossReferences() (*crossReferences, error) {
	modules, err := s.packages[modulePackage]()
	if err != nil {
		return nil, err
	}
	known := &crossReferences{Mapped: map[string][]string{}, Modules: map[string]string{}, Unpinned: map[string]string{}, local: map[string]string{}}
	for _, token := range slices.Sorted(maps.Keys(s.terraform)) {
		known.Mapped[s.terraform[token].Type] = append(known.Mapped[s.terraform[token].Type], token)
	}
	known.addModuleReferences(modules.modules)
	return known, nil
}

func (s *snapshot) lookup(typeName string) (*model.Schema, error) {
	opened, err := s.packageWith(typeName)
	if opened == nil {
		return nil, missingType(typeName, cmp.Or(err, s.damagedModule(typeName)))
	}
	token := opened.tokens[typeName]
	if schema := s.schemas.get(token); schema != nil {
		return schema, nil
	}
	schema, err := s.load(opened, token)
	if err == nil {
		err = s.addPulumiRules(opened, schema, "")
	}
	if err == nil {
		schema, err = s.paired(opened, schema)
	}
	if err != nil {
		return nil, missingType(typeName, err)
	}
	s.addMappedRules(schema)
	schema.Rules = slices.Concat(schema.Rules, described.Rules(schema))
	if err := s.addKnowledge(schema); err != nil {
		return nil, err
	}
	s.schemas.add(token, schema)
	return schema, nil
}

// load returns a schema with its rules, as it is before pairing.
func (s *snapshot) load(opened *openPackage, token string) (*model.Schema, error) {
	schema, err := opened.slice(token)
	if err != nil {
		return nil, err
	}
	schema.Rules = slices.Concat(schema.Rules, slices.DeleteFunc(s.rulesNaming(opened, token), func(rule model.Rule) bool { return schema.MissingPath(&rule) != nil }))
	for _, rule := range s.rules {
		if schema.TerraformKind != "" && rule.Type == model.ProviderPrefix+schema.Package.Name {
			requireBlock(&schema.Terraform.Provider, &rule.Rule)
		}
	}
	schema.Terraform = cmp.Or(schema.Terraform, s.terraform[token])
	return schema, nil
}

// requireBlock has generated code write a block that a rule requires of the provider's settings, where the rule's example is one empty block.
func requireBlock(provider *model.TerraformProvider, rule *model.Rule) {
	only := rule.Example.Nth(0)
	isEmptyBlock := rule.Example.Len() == 1 && only.Is(model.Map) && only.Len() == 0
	if rule.Required && !rule.IsConditional() && len(rule.At) == 1 && isEmptyBlock && !slices.Contains(provider.Blocks, rule.At[0].Key) {
		provider.Blocks = append(slices.Clip(provider.Blocks), rule.At[0].Key)
	}
}
