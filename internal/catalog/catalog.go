// Package catalog finds the schema of a type, among the built-in packages and those in a folder.
package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

// Catalog is safe for concurrent use, and sees what is added to its folder while it is open.
type Catalog struct {
	dir    string
	mu     sync.Mutex
	latest *snapshot
}

// Entry describes a type without loading it.
type Entry struct {
	Type       string `json:"type"`
	Token      string `json:"token"`
	Summary    string `json:"summary,omitempty"`
	Deprecated bool   `json:"deprecated,omitempty"`
}

// Listing describes a package without loading its types.
type Listing struct {
	Name        string  `json:"name"`
	DisplayName string  `json:"displayName,omitempty"`
	Version     string  `json:"version"`
	Entries     []Entry `json:"entries"`
}

// Open returns the catalog in dir, which need not exist. With no dir it has only the built-in packages.
func Open(dir string) *Catalog { return &Catalog{dir: dir} }

// Packages lists the packages by name.
func (c *Catalog) Packages() ([]*Listing, error) {
	current, err := c.current()
	if err != nil {
		return nil, err
	}
	var listings []*Listing
	for _, name := range slices.Sorted(maps.Keys(current.packages)) {
		opened, err := current.packages[name]()
		if err != nil {
			return nil, err
		}
		listings = append(listings, opened.Listing)
	}
	return listings, nil
}

// Lookup returns the schema of a type, with its rules, or nil when the catalog lacks the type.
// Schemas are shared, and nobody may change them.
func (c *Catalog) Lookup(typeName string) (*model.Schema, error) {
	current, err := c.current()
	if err != nil {
		return nil, err
	}
	return current.lookup(typeName)
}

// SchemasFor returns the schemas of the project's types, and suggestions for the unknown ones.
func (c *Catalog) SchemasFor(project *model.Project) (model.Schemas, error) {
	types := make([]string, len(project.Resources))
	for i, resource := range project.Resources {
		types[i] = resource.Type
	}
	return c.Schemas(types...)
}

// maxSuggestions bounds the searches that one call makes, as each goes through every type.
const maxSuggestions = 20

// Schemas returns the schemas of the types, and suggestions for the unknown ones.
func (c *Catalog) Schemas(types ...string) (model.Schemas, error) {
	schemas := model.Schemas{ByType: map[string]*model.Schema{}, Closest: map[string]string{}}
	current, err := c.current()
	if err != nil {
		return schemas, err
	}
	for _, typeName := range types {
		schema, err := current.lookup(typeName)
		if _, searched := schemas.Closest[typeName]; schema != nil {
			schemas.ByType[typeName] = schema
		} else if err == nil && !searched && len(schemas.Closest) < maxSuggestions {
			schemas.Closest[typeName], err = c.closest(typeName)
		}
		if err != nil {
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
		inReach := !strings.Contains(typeName, ":") || packageOf(typeName) == listing.Name
		for _, entry := range listing.Entries {
			all = append(all, entry.Type)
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
	name, _, _ := strings.Cut(typeName, ":")
	return name
}
