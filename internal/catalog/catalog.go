// Package catalog finds the schema of a type, among the built-in packages and those in a folder.
package catalog

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"formwork/internal/bytecache"

	"formwork/internal/catalog/recipefile"
	"formwork/internal/catalog/rulefile"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

// Catalog is safe for concurrent use, and sees what is added to its folder while it is open.
type Catalog struct {
	dir string
	// mustExist is set for a folder that someone has named.
	mustExist bool
	// givenRules apply beside those in the folder.
	givenRules []rulefile.Rule
	// appliedToOwn holds the positions of the rules that a project's own module has got.
	appliedToOwn sync.Map
	mu           sync.Mutex
	latest       *snapshot
	// published, when set, stands in for the folder and all that is built in.
	published *published
	// projectModules is keyed by a digest of each module.
	projectModules *bytecache.Cache[[sha256.Size]byte, readModule]
}

// Entry describes a type without loading it.
type Entry struct {
	Type       string `json:"type"`
	Token      string `json:"token"`
	Summary    string `json:"summary,omitempty"`
	Deprecated bool   `json:"deprecated,omitempty"`
	Lookup     bool   `json:"lookup,omitempty"`
	// Kind is set for the types of a Terraform provider.
	Kind model.TerraformKind `json:"kind,omitempty"`
	// Alias is the type in the other ecosystem that this one is paired with, which has no entry of its own.
	Alias string `json:"alias,omitempty"`
	// Uses counts the upstream examples that have the type.
	Uses int `json:"uses,omitempty"`
	// Versions are a module's, newest first. One that has none is "".
	Versions []string `json:"versions,omitempty"`
}

// Listing describes a package without loading its types.
type Listing struct {
	Name        string  `json:"name"`
	DisplayName string  `json:"displayName,omitempty"`
	Version     string  `json:"version"`
	Entries     []Entry `json:"entries"`
	// Source is set for a Terraform provider, whose Name a Pulumi package may share.
	Source string `json:"source,omitempty"`
	// Bridges names the provider or package that the entries' aliases belong to.
	Bridges string `json:"bridges,omitempty"`
}

// Open returns the catalog in dir, which need not exist. With no dir it has only the built-in packages.
func Open(dir string) *Catalog {
	return &Catalog{dir: dir, projectModules: bytecache.New[[sha256.Size]byte, readModule](cachedModuleBytes)}
}

// OpenNamed is Open for a folder that someone has named. While that is missing every use fails, since none of its rules would apply.
func OpenNamed(dir string) *Catalog {
	c := Open(dir)
	c.mustExist = true
	return c
}

// Folder returns where what is added is kept.
func (c *Catalog) Folder() string { return c.dir }

// CheckFolder fails when the catalog's folder was named, and is not there.
func (c *Catalog) CheckFolder() error {
	if !c.mustExist {
		return nil
	}
	info, err := os.Stat(c.dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the catalog folder %s does not exist; correct its name, or create it", c.dir)
	case err == nil && !info.IsDir():
		return fmt.Errorf("the catalog %s is not a folder", c.dir)
	}
	return err
}

// contents is what a catalog holds at one moment.
type contents interface {
	listings() ([]*Listing, error)
	lookup(typeName string) (*model.Schema, error)
	crossReferences() (*crossReferences, error)
	recipes() (*recipefile.File, error)
	teamRules(typeNames []string) ([]rulefile.Rule, error)
}

// crossReferences lead from what Terraform code says to types.
type crossReferences struct {
	// Mapped holds the tokens that built-in mappings write as each Terraform type, and Modules the type of each source.
	Mapped  map[string][]string `json:"mapped"`
	Modules map[string]string   `json:"modules"`
	// Unpinned holds, by type, the version of a module for calls that name none, where that need not be the newest.
	Unpinned map[string]string `json:"unpinned"`
	// local holds the sources that are on this machine, by each version's token. It is not published.
	local map[string]string
}

func (c *Catalog) contents() (contents, error) {
	if c.published != nil {
		return c.published, nil
	}
	return c.current()
}

// Packages lists the Pulumi packages, the Terraform providers and the modules.
func (c *Catalog) Packages() ([]*Listing, error) {
	current, err := c.contents()
	if err != nil {
		return nil, err
	}
	return current.listings()
}

// Lookup returns the schema of a type, with its rules, or nil when the catalog lacks the type.
// For a module it gives the newest version, unless typeName is a SchemaKey that names another.
// Schemas are shared, and nobody may change them.
func (c *Catalog) Lookup(typeName string) (*model.Schema, error) {
	current, err := c.contents()
	if err != nil {
		return nil, err
	}
	return lookupIn(current, typeName)
}

func lookupIn(current contents, typeName string) (*model.Schema, error) {
	if model.TypeInKey(typeName) == typeName {
		return current.lookup(typeName)
	}
	schema, err := moduleFor(current, typeName)
	if schema == nil || schema.TerraformModule.Unmet != "" {
		return nil, err
	}
	return schema, nil
}

// SchemasFor returns the schemas of the project's types, and suggestions for the unknown ones.
// They include the project's own modules; one that cannot be read is no error, but listed as Unreadable.
func (c *Catalog) SchemasFor(project *model.Project) (model.Schemas, error) {
	own := map[string]*model.Module{}
	for _, module := range slices.Backward(project.Modules) {
		own[model.ModulePrefix+module.Name] = &module
	}
	calls := model.Schemas{ByType: map[string]*model.Schema{}, Unreadable: map[string]string{}}
	var failed error
	for typeName, module := range own {
		if len(module.Files) == 0 {
			continue
		} else if schema, unread := c.projectModule(*module); unread != nil {
			calls.Unreadable[typeName] = "The project's " + typeName + " cannot be read: " + unread.Error()
		} else if failed == nil {
			calls.ByType[typeName], failed = c.withTeamRules(*module, schema)
		}
	}
	var types []string
	for _, resource := range project.Resources {
		if resource.IsModule() && failed == nil {
			failed = noteDamage(calls, resource.Type, c.addCall(calls, resource, own[resource.Type]))
		}
		if own[resource.Type] == nil && calls.ByType[resource.SchemaKey()] == nil {
			types = append(types, resource.Type)
		}
	}
	// Neighbours by name share a shard, of which only the last is kept decoded.
	slices.SortFunc(types, func(a, b string) int {
		return cmp.Compare(strings.TrimPrefix(a, model.DataPrefix), strings.TrimPrefix(b, model.DataPrefix))
	})
	schemas, err := c.Schemas(types...)
	if err == nil {
		err = c.addDataSources(schemas, project)
	}
	maps.Copy(schemas.ByType, calls.ByType)
	maps.Copy(schemas.Unreadable, calls.Unreadable)
	return schemas, cmp.Or(failed, err)
}

// addDataSources adds those that Terraform may read the project's existing resources with.
func (c *Catalog) addDataSources(schemas model.Schemas, project *model.Project) error {
	for _, resource := range project.Resources {
		if schema := schemas.ByType[resource.Type]; resource.IsExisting() && schema != nil && schema.Terraform != nil {
			dataSource, err := c.Lookup(model.DataPrefix + schema.Terraform.Type)
			if err != nil {
				return err
			} else if dataSource != nil {
				schemas.ByType[dataSource.Type] = dataSource
			}
		}
	}
	return nil
}

// MappedTo returns the Pulumi types that a built-in mapping writes as that Terraform type.
func (c *Catalog) MappedTo(terraformType string) ([]*model.Schema, error) {
	known, err := c.crossReferences()
	if err != nil {
		return nil, err
	}
	var schemas []*model.Schema
	for _, token := range known.Mapped[terraformType] {
		if schema, err := c.Lookup(token); err != nil {
			return nil, err
		} else if schema != nil && schema.Terraform != nil {
			schemas = append(schemas, schema)
		}
	}
	return schemas, nil
}

// ModuleFrom returns the type of the module that has that source at some version, or "".
func (c *Catalog) ModuleFrom(source string) (string, error) {
	known, err := c.crossReferences()
	if err != nil {
		return "", err
	}
	return known.moduleFrom(source), nil
}

func (c *Catalog) crossReferences() (*crossReferences, error) {
	current, err := c.contents()
	if err != nil {
		return nil, err
	}
	return current.crossReferences()
}

// maxSuggestions bounds the searches that one call makes, as each goes through every type.
const maxSuggestions = 20

// Schemas returns the schemas of the types, and suggestions for the unknown ones.
func (c *Catalog) Schemas(types ...string) (model.Schemas, error) {
	schemas := model.Schemas{ByType: map[string]*model.Schema{}, Closest: map[string]string{}, Unreadable: map[string]string{}}
	current, err := c.contents()
	if err != nil {
		return schemas, err
	}
	for _, typeName := range types {
		schema, err := lookupIn(current, typeName)
		if _, searched := schemas.Closest[typeName]; schema != nil {
			schemas.ByType[typeName] = schema
		} else if err == nil && !searched && len(schemas.Closest) < maxSuggestions {
			schemas.Closest[typeName], err = c.closest(typeName)
		}
		if err := noteDamage(schemas, typeName, err); err != nil {
			return schemas, err
		}
	}
	return schemas, nil
}

// closest finds a slip of the keys, or else the right name under a wrong or missing module.
func (c *Catalog) closest(typeName string) (string, error) {
	listings, err := c.Packages()
	var all []string
	sameName := ""
	for _, listing := range listings {
		inReach := !strings.Contains(typeName, ":") || packageOf(typeName) == listing.Name && listing.Source == ""
		for _, entry := range listing.Entries {
			if all = append(all, entry.Type); entry.Alias != "" {
				all = append(all, entry.Alias)
			}
			if sameName == "" && inReach && strings.EqualFold(model.TokenName(entry.Type), model.TokenName(typeName)) {
				sameName = entry.Type
			}
		}
	}
	if slip := suggest.Closest(typeName, all); slip != "" {
		return slip, err
	}
	return sameName, err
}

func packageOf(typeName string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(typeName, model.PulumiProviderPrefix), ":")
	return name
}
