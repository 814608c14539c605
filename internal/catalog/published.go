package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog/recipefile"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/model"
)

// A published catalog is plain files that hold every type ready for use, paired and with its rules.
// It serves a host that keeps nothing between requests, so each answer costs one small file.
// Only the release that wrote it reads it.
const (
	listingsFile        = "listings.json"
	crossReferencesFile = "references.json"
	recipesFile         = "recipes.json"
	// shardCount keeps a catalog of any size within a host's limit on files.
	shardCount = 8192
)

// publishedSchema adds what a schema's own JSON leaves out.
type publishedSchema struct {
	*model.Schema
	Twin   *model.Schema      `json:"twin,omitempty"`
	Advice string             `json:"advice,omitempty"`
	Files  []model.ModuleFile `json:"files,omitempty"`
}

// shardOf gives every spelling of a type the same file. A line there has the spellings, each
// between tabs, and then the schema.
func shardOf(typeName string) string {
	return fmt.Sprintf("types/%d.txt", crc32.ChecksumIEEE([]byte(packageOf(typeName)+model.TokenName(model.TypeInKey(typeName))))%shardCount)
}

// Publish returns the files of the catalog as it is now, by name. Given the names of packages, it has the schemas of only those.
func (c *Catalog) Publish(only ...string) (map[string][]byte, error) {
	current, err := c.current()
	if err != nil {
		return nil, err
	}
	if faults := current.faults(); len(faults) > 0 {
		return nil, faults[0].Err
	}
	files := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(current.packages)) {
		if len(only) > 0 && !slices.Contains(only, name) {
			continue
		}
		opened, err := current.packages[name]()
		if err != nil {
			return nil, err
		}
		spellings := map[string][]string{}
		for _, spelling := range slices.Sorted(maps.Keys(opened.tokens)) {
			spellings[opened.tokens[spelling]] = append(spellings[opened.tokens[spelling]], spelling)
		}
		for _, token := range slices.Sorted(maps.Keys(spellings)) {
			schema, err := current.lookup(token)
			if err != nil {
				return nil, err
			}
			whole := publishedSchema{Schema: schema, Twin: schema.Pulumi, Advice: schema.Unpaired}
			if module := schema.TerraformModule; module != nil && module.Bundled {
				whole.Files = module.Files
			} else if module != nil {
				if whole.Files, err = tfmodule.RedactedFiles(schema); err != nil {
					return nil, err
				}
			}
			line, err := json.Marshal(whole)
			if err != nil {
				return nil, err
			}
			shard := shardOf(token)
			files[shard] = fmt.Appendf(files[shard], "\t%s\t%s\n", strings.Join(spellings[token], "\t"), line)
		}
	}
	listings, err := current.listings()
	known, failed := current.crossReferences()
	if failed == nil {
		maps.DeleteFunc(known.Modules, func(source, _ string) bool { return isOnThisMachine(source) })
	}
	files[listingsFile], _ = json.Marshal(listings) // these hold only strings and booleans
	files[crossReferencesFile], _ = json.Marshal(known)
	recipes, unread := current.recipes()
	files[recipesFile], _ = json.Marshal(recipes)
	return files, errors.Join(err, failed, unread)
}

// OpenPublished returns a catalog that cannot be changed. For a file that is not there, read returns fs.ErrNotExist.
func OpenPublished(read func(name string) ([]byte, error)) *Catalog {
	c := Open("")
	c.published = &published{read: read, readListings: readOnce[[]*Listing](read, listingsFile), readReferences: readOnce[*crossReferences](read, crossReferencesFile)}
	c.published.readRecipes = readOnce[*recipefile.File](read, recipesFile)
	return c
}

func readOnce[T any](read func(string) ([]byte, error), name string) func() (T, error) {
	return sync.OnceValues(func() (content T, err error) {
		text, err := read(name)
		if err == nil {
			err = json.Unmarshal(text, &content)
		}
		return content, err
	})
}

type published struct {
	read           func(string) ([]byte, error)
	readListings   func() ([]*Listing, error)
	readReferences func() (*crossReferences, error)
	readRecipes    func() (*recipefile.File, error)
	schemas        sync.Map
}

func (p *published) listings() ([]*Listing, error) { return p.readListings() }

func (p *published) crossReferences() (*crossReferences, error) { return p.readReferences() }

func (p *published) recipes() (*recipefile.File, error) { return p.readRecipes() }

func (p *published) lookup(typeName string) (*model.Schema, error) {
	if schema, known := p.schemas.Load(typeName); known {
		return schema.(*model.Schema), nil
	}
	shard, err := p.read(shardOf(typeName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var whole publishedSchema
	for line := range bytes.Lines(shard) {
		end := bytes.LastIndexByte(line, '\t')
		if slices.Contains(strings.Split(string(line[1:end]), "\t"), typeName) {
			if err := json.Unmarshal(line[end:], &whole); err != nil {
				return nil, err
			}
			if whole.Pulumi, whole.Unpaired = whole.Twin, whole.Advice; whole.TerraformModule != nil {
				whole.TerraformModule.Files = whole.Files
			}
		}
	}
	p.schemas.Store(typeName, whole.Schema)
	return whole.Schema, nil
}
