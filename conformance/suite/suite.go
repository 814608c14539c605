// Package suite gathers the projects that every target must get right, in batches that share SDKs.
package suite

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/conformance/expect"
	"formwork/conformance/sdk"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/model"
)

// The groups of cases, in the order of the report.
const (
	Awkward   = "awkward"
	Random    = "random"
	Examples  = "examples"
	Docs      = "docs"
	Own       = "own"
	Published = "published"
	Corpus    = "corpus"
	Lookups   = "lookups"
	Controls  = "controls"
)

// Groups lists every group.
var Groups = []string{Awkward, Random, Examples, Docs, Own, Published, Corpus, Lookups, Controls}

// Case is one project.
type Case struct {
	Group, Name string
	Scope       *model.Scope
	// Control is set when the case proves that a wrong program is caught.
	Control *Control
}

// ID names the case in flags and reports.
func (c Case) ID() string { return c.Group + "/" + c.Name }

// IsFromCorpus reports whether the case is on a resource of the corpus.
func (c Case) IsFromCorpus() bool { return c.Group == Corpus || c.Group == Lookups }

// Batch is cases that are judged together.
type Batch struct {
	Cases []Case
	// Only names the one target that the cases are for, if they are not for all.
	Only         string
	AsDownloaded bool
	sources      map[string]*sdk.Source
	// whole keeps the schemas unpruned, so that their SDKs are the same whichever cases are picked.
	whole bool
}

// With returns a batch of other cases on the same schemas.
func (b Batch) With(cases []Case) Batch {
	b.Cases = cases
	return b
}

// Packages returns the schemas that the cases need.
func (b Batch) Packages() ([]*sdk.Package, error) {
	used := b.used()
	var packages []*sdk.Package
	for _, name := range slices.Sorted(maps.Keys(b.sources)) {
		var pruned *sdk.Package
		var err error
		switch {
		case b.whole:
			pruned, err = b.sources[name].Whole()
		case used[name] != nil:
			pruned, err = b.sources[name].Prune(used[name])
		default:
			continue
		}
		if err != nil {
			return nil, err
		}
		packages = append(packages, pruned)
	}
	return packages, nil
}

// used lists the outputs that the cases read, by package and resource token.
func (b Batch) used() map[string]map[string][]string {
	used := map[string]map[string][]string{}
	for _, c := range b.Cases {
		for _, resource := range c.Scope.Project.Resources {
			schema := c.Scope.Schemas.ByType[resource.SchemaKey()]
			if used[schema.Package.Name] == nil {
				used[schema.Package.Name] = map[string][]string{}
			}
			outputs := used[schema.Package.Name][schema.Token]
			for _, path := range expect.ReadFrom(c.Scope, resource.Name) {
				outputs = append(outputs, path[1].Key)
			}
			used[schema.Package.Name][schema.Token] = outputs
		}
	}
	return used
}

// provider is one schema file, read twice: by the product, and by Pulumi's own types for its generators.
type provider struct {
	product *pulumi.Package
	source  *sdk.Source
}

func readProvider(path, version string) (*provider, error) {
	source, err := sdk.Load(path, version)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	product, err := pulumi.Read(file, version)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &provider{product: product, source: source}, nil
}

func loadSources(dir string) (map[string]*sdk.Source, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.json"))
	sources := map[string]*sdk.Source{}
	for _, path := range paths {
		source, err := sdk.Load(path, "")
		if err != nil {
			return nil, err
		}
		// The engine's own types are part of each runtime, and have no SDK.
		if source.Spec.Name != "pulumi" {
			sources[source.Spec.Name] = source
		}
	}
	return sources, err
}

func baseName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
